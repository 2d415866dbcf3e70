"""Every stored recipe still gives its maze. Run as a script, it needs no test library."""

import hashlib
import json
import platform
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hedgerow

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())


def digest(maze):
    facts = [maze.start, maze.finish, sorted(maze.passages().tolist())]
    facts += [[item.kind, item.position, item.label] for item in maze.items]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def stored(release, name):
    return json.loads((release / "expected.json").read_bytes())[name]


def changed(expected):
    with ThreadPoolExecutor(4) as pool:
        made = pool.map(lambda text: digest(hedgerow.from_recipe(text)), expected)
        return [text for text, found in zip(expected, made, strict=True) if found != expected[text]]


if __name__ == "__main__":
    recipes = {text: one for r in RELEASES for text, one in stored(r, "recipes").items()}
    assert not (faults := changed(recipes)), faults
    print(f"{len(recipes)} recipes give their mazes on {platform.machine()}")
