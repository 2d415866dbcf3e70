"""A seeded sample of algorithm × grid × outline × endpoints × format, through every interface."""

import random
import sys
from pathlib import Path

import httpx
import oracles
import pytest

import hedgerow
from hedgerow import cli
from hedgerow.formats import FORMATS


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
        look = {"frames": 3} if format.name == "gif" else {}
        look |= pick([{}, {}, {"solution": True}])
        yield {name: value for name, value in options.items() if value is not None}, format, look


def by_library(options, format, look):
    try:
        return hedgerow.generate(**options).render(format.name, **look)
    except hedgerow.MazeError:
        return None


def by_command(options, format, look, monkeypatch):
    flags = [
        f"--{name}" if value is True else f"--{name}={value}"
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


def test_all_interfaces_give_the_same_file_or_all_refuse(address, monkeypatch):
    made = set()
    with httpx.Client(base_url=f"{address}api", trust_env=False) as api:
        for options, format, look in sample(10 * len(FORMATS)):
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
