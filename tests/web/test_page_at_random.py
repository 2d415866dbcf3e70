"""After any run of changes, what is drawn, played, printed and downloaded is one maze."""

import io
from pathlib import Path
from random import Random

import numpy as np
import pytest
import resvg_py
from PIL import Image
from playwright.sync_api import expect
from scipy.spatial import KDTree
from test_hands import on_screen
from test_page import pixels, press, state
from test_page_clashes import choose
from test_page_keeps import UNSEEDED, downloaded, give, walls_of

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.web.queries import MAZE_OPTIONS
from tools.browsing import serving, settle

CHANGES = 40  # for each seed
CHOICES = {
    "width": ["5", "8", "9", "0"],
    "grid": ["square", "hex", "triangle"],
    "algorithm": ["hunt-and-kill", "kruskal", "eller", "own"],
    "shape": ["", "", "circle"],
    "difficulty": ["", "hard", "expert"],
    "reveal": ["", "", "I"],
    "endpoints": ["", "corners", "longest"],
    "start": ["", "1,1", "99,99"],
    "prune": ["0", "40"],
    "loops": ["0", "50"],
}
FILES = [b"hello", b"\x89PNG\r\n\x1a\n", b"Sbb\naab\naaE", b"6x5_prim_seed-2"]
_PRINTED = """() => {
    dispatchEvent(new Event("beforeprint"));
    const sheet = document.querySelector("#paper svg");
    for (const side of ["width", "height"])
        sheet.setAttribute(side, 24 * sheet.viewBox.baseVal[side]);
    const text = new XMLSerializer().serializeToString(sheet);
    dispatchEvent(new Event("afterprint"));
    return [text, sheet.getAttribute("viewBox")];
}"""


def sides_of(maze):
    """The middle of each side between two cells, and whether it has a wall."""
    cells = np.unique(maze.passages())
    centres = maze.centres()[cells]
    pitch = np.hypot(*np.subtract(*maze.centres()[maze.passages()[0]]))
    pairs = KDTree(centres).query_pairs(1.05 * pitch, output_type="ndarray")
    passages = set(map(tuple, walls_of(maze)))
    has_wall = [tuple(pair) not in passages for pair in cells[pairs].tolist()]
    return centres[pairs].mean(axis=1), has_wall


def walls_at(picture, points):
    x, y = points.astype(int).T
    near = [picture[y + down, x + across].max(axis=1) for across, down in np.ndindex(2, 2)]
    return (np.min(near, axis=0) < 120).tolist()


def assert_drawn_and_printed(page, maze):
    middles, has_wall = sides_of(maze)
    box = page.locator("#maze").bounding_box()
    if state(page).get("view") != "play":  # where the dot hides a little, and the walk tells
        places = on_screen(page, middles) - (box["x"], box["y"]) - 0.5
        assert walls_at(pixels(page), places) == has_wall
    sheet, view_box = page.evaluate(_PRINTED)
    left, top, *_ = map(float, view_box.split())
    data = resvg_py.svg_to_bytes(svg_string=sheet, background="white")
    paper = np.asarray(Image.open(io.BytesIO(bytes(data))).convert("RGB"))
    assert walls_at(paper, 24 * (middles - (left, top)) - 0.5) == has_wall


def assert_played(page, maze):
    press(page, "Start over")
    first, *others = on_screen(page, maze.centres()[data_of(maze).path()]).tolist()
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point)
    page.mouse.up()
    expect(page.locator("#won")).to_contain_text("That is the shortest way")
    page.keyboard.press("Escape")


def assert_names_a_control(page):
    if not page.locator("#panel .error:visible").count():
        labels = page.locator("#panel label:visible").all_inner_texts()
        assert any(label in page.locator("#notice").inner_text() for label in labels)


def change_at_random(page, random, maze):
    """Make one change, and return whether it must leave the walls as they are."""
    view, kind = state(page).get("view"), random.random()
    if kind < 0.1 and page.evaluate("navigation.currentEntry.index") > 1:
        page.go_back()
    elif kind < 0.18:
        page.reload()
        return True
    elif kind < 0.28:
        other = str(hedgerow.generate(6, 4, seed=random.randrange(99), endpoints="border"))
        content = random.choice([*FILES, other.encode()])
        give(page, content)
        return content in FILES[:3]
    elif kind < 0.43:
        page.locator(f"[data-view={random.choice(['make', 'make', 'play', 'watch'])}]").click()
        return True
    elif kind < 0.53 and maze and not view:
        for cell in random.sample(np.unique(maze.passages()).tolist(), 2):
            with page.expect_response("**/cell?*"):
                page.mouse.click(*on_screen(page, maze.centres()[cell]) + random.random())
        expect(page.locator("#status")).to_contain_text("from start to finish")
        return True
    elif kind < 0.6 and not view:
        page.get_by_role("switch", name="Solution").click()
        return True
    elif kind < 0.65 or "maze" in state(page):
        press(page, "New maze")
    else:
        name = random.choice(list(CHOICES))
        choose(page, name, random.choice(CHOICES[name]))
    return False


@pytest.mark.thorough
@pytest.mark.chromium
@pytest.mark.parametrize("seed", range(4))
def test_one_maze_after_every_change(visit, seed):
    Path("mine.py").write_text(UNSEEDED)
    random, parameters = Random(seed), {option.name for option in MAZE_OPTIONS}
    with serving("--algorithm", "mine.py:mine") as address:
        page = visit("?width=8&height=6&seed=1", at=address)
        page.add_init_script("let drawn = 0; Math.random = () => (++drawn * 0.618) % 1;")
        page.reload()
        maze, compared = downloaded(page), 0
        for _ in range(CHANGES):
            keeps_the_walls = change_at_random(page, random, maze)
            settle(page)
            before, maze = maze, None
            if "stale" in (page.locator("#stage").get_attribute("class") or ""):
                assert_names_a_control(page)
                continue
            if state(page).get("view") == "watch":
                press(page, "Go to the end")
            maze, compared = downloaded(page), compared + 1
            assert not (keeps_the_walls and before) or walls_of(maze) == walls_of(before), page.url
            assert_drawn_and_printed(page, maze)
            if state(page).get("view") == "play":
                assert_played(page, maze)
            linked = {name: value for name, value in state(page).items() if name in parameters}
            if "maze" not in linked and linked.get("algorithm") != "own":
                assert walls_of(hedgerow.generate(**linked)) == walls_of(maze), page.url
        assert compared > CHANGES / 2
