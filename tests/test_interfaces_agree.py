"""A seeded sample of every kind of option against every other, through every interface."""

import random
import sys
from pathlib import Path

import httpx
import oracles
import pytest

import hedgerow
from hedgerow import cli
from hedgerow.formats import FORMATS

MORE = [
    *({"weave": 1}, {"wrap": "cylinder"}, {"wrap": "torus"}, {"floors": 2}, {"prune": 0.6}),
    *({"difficulty": "expert"}, {"difficulty": "hard"}, {"rooms": 1, "width": 9}),
    *({"reveal": "L", "width": 22}, {"shape": "🐟", "width": 12}, {"endpoints": "across"}),
    {"text": "Jo", "width": 26},
]
LOOKS = [
    *({"style": "inset"}, {"start_icon": "🐭"}, {"trail": "1,2"}, {"shade": True}, {"page": "a5"}),
    *({"ball_mm": 6}, {"center_lines": True}, {"solver": "a-star"}, {"language": "ka"}),
]


def sample(count):
    pick = random.Random(8).choice
    for index in range(count):
        format = list(FORMATS.values())[index % len(FORMATS)]
        options = {
            "width": pick([1, 2, 5, 8]),
            "seed": index,
            "algorithm": pick(oracles.ALGORITHMS),
            "grid": pick(["square", "square", *oracles.GRIDS]),
            "shape": pick([None] * 8 + list(oracles.SHAPES)),
            "endpoints": pick([None, "border", "corners", "center", "longest", "random"]),
            "loops": pick([None, None, 0.5]),
        }
        options |= pick([{}] * 9 + MORE) | pick([{}] * 20 + MORE)
        look = {"frames": 3} if format.name == "gif" else {}
        look |= pick([{}, {}, {"solution": True}])
        look |= pick(
            [{}, {}, *(one for one in LOOKS if one.keys() <= {o.name for o in format.options})]
        )
        yield {name: value for name, value in options.items() if value is not None}, format, look


def by_library(options, format, look):
    try:
        return hedgerow.generate(**options).render(format.name, **look)
    except hedgerow.MazeError:
        return None


def by_command(options, format, look, monkeypatch):
    flags = [
        f"--{name.replace('_', '-')}" + f"={value}" * (value is not True)
        for name, value in (options | look).items()
    ]
    target = Path(f"maze.{format.extension}")
    monkeypatch.setattr(
        sys, "argv", ["hedgerow", "generate", *flags, "--format", format.name, "-o", str(target)]
    )
    with pytest.raises(SystemExit) as ending:
        cli.main()
    assert ending.value.code in (0, 2)
    return None if ending.value.code else target.read_bytes()


@pytest.mark.thorough
def test_all_interfaces_give_the_same_file_or_all_refuse(address, monkeypatch):
    made = set()
    with httpx.Client(base_url=f"{address}api", trust_env=False) as api:
        for options, format, look in sample(25 * len(FORMATS)):
            reply = api.get(
                f"maze.{format.extension}", params=options | look | {"format": format.name}
            )
            assert reply.is_success or (reply.status_code == 400 and reply.json()["detail"])
            results = [
                reply.content if reply.is_success else None,
                by_library(options, format, look),
            ]
            results.append(by_command(options, format, look, monkeypatch))
            assert len(set(results)) == 1, (options, format.name, look)
            made |= {format.name} if reply.is_success else set()
    assert made == set(FORMATS)
