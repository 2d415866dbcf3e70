import json
import os
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import hedgerow
from hedgerow import formats
from hedgerow.formats import native
from hedgerow.generation.options import OPTIONS


@pytest.mark.parametrize(
    "options, message",
    [
        ({"width": 0}, "width must be a whole number from 1"),
        ({"height": -3}, "height must be"),
        ({"width": 2.5}, "width must be"),
        ({"width": True}, "width must be"),
        ({"width": 10**5000}, "a huge number"),
        ({"width": 100_000}, "too many cells.*250,000,000"),
        ({"width": 9000, "height": 3, "grid": "polar"}, "one size"),
        ({"seed": -1}, "seed must be"),
        ({"algorithm": "dfs"}, "one of hunt-and-kill, growing-tree"),
        ({"colour": "red"}, "'colour' is not an option"),
        ({"hunt_chance": float("nan")}, "from 0 to 1"),
        ({"pick": "newest"}, "option of growing-tree, not hunt-and-kill"),
        ({"algorithm": "growing-tree", "pick": "newest:-1,random:2"}, "none negative"),
        ({"algorithm": "growing-tree", "pick": "newest:0"}, "not all 0"),
        ({"algorithm": "growing-tree", "pick": "newest:nan"}, "pick must be"),
        ({"algorithm": "growing-tree", "pick": "middle"}, "newest, oldest, random"),
        ({"grid": "polar", "scan": "columns"}, "no columns"),
        ({"start": (20, 0)}, "20,0 is outside this 20x20"),
        ({"start": (-1, 0)}, "outside"),
        ({"start": (0, 0), "shape": "circle"}, "outside the maze's outline"),
        ({"start": (1, 1), "endpoints": "corners"}, "not both"),
        ({"room_size": 3}, "only with rooms"),
        ({"mask": "nowhere.png"}, "cannot read nowhere.png"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_generate(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(**options)


ODD_VALUES = st.sampled_from(
    [0, 1, -1, 3, 0.5, 2**64, float("inf"), float("nan"), True, "", "3", "1,2", "x", "\0", "\ud800",
     b"x", (), (1, 2), (1.5, 2), [[1]], {}, {"a": 1}, object(), np.int8(3), np.zeros((2, 2)), 1j]
)  # fmt: skip


@settings(max_examples=400)
@given(st.dictionaries(st.sampled_from([o.name for o in OPTIONS]), ODD_VALUES, max_size=2))
def test_any_options_give_a_maze_or_a_refusal(options):
    try:
        maze = hedgerow.generate(**options)
    except hedgerow.MazeError as error:
        assert len(str(error)) < 400
    else:
        assert hedgerow.from_recipe(maze.recipe) == maze


@settings(max_examples=200)
@given(st.sampled_from(list(formats.FORMATS.values())), ODD_VALUES, st.data())
def test_any_format_options_give_a_file_or_a_refusal(format, value, data):
    name = data.draw(st.sampled_from([option.name for option in format.options] or ["shade"]))
    try:
        assert hedgerow.generate(2, seed=1).render(format.name, **{name: value})
    except hedgerow.MazeError as error:
        assert len(str(error)) < 400


@pytest.mark.parametrize(
    "text",
    [
        "",
        "30x20",
        "30x20_wilson_grid-hex",
        "3x3_wilson_seed-1_mask-photo.png",
        "3x3_wilson_seed-1_braid-1",
        "3x3_wilson_seed-1_mask-bits~3~3~AAz",
        None,
    ],
)
def test_recipes(text):
    with pytest.raises(hedgerow.MazeError, match=r"recipe|code"):
        hedgerow.from_recipe(text)


@pytest.mark.parametrize(
    "change, message",
    [
        ({"version": 4}, "version 4.*newer Hedgerow"),
        ({"format": "other"}, "not a Hedgerow maze"),
        ({"width": 4}, "do not fill"),
        ({"cells": ["fff"] * 3}, "disagrees"),
        ({"cells": ["xyz"] * 3}, "hex digits"),
        ({"start": [9, 9]}, "outside"),
        ({"doors": [[1, 1, 0]]}, "outer wall"),
        ({"doors": 7}, "damaged"),
    ],
)
def test_damaged_json(change, message):
    Path("maze.json").write_text(
        json.dumps(json.loads(hedgerow.generate(3).render("json")) | change)
    )
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.load("maze.json")


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("maze.doc", {}, r"\.svg, \.png"),
        ("nowhere/maze.svg", {}, "cannot write"),
        ("maze.txt", {"cell_size": 9}, "not an option of the box format"),
        ("maze.svg", {"wall_color": '"/><script>'}, "wall_color must be"),
        ("maze.svg", {"cell_size": 8, "wall_width": 8}, "no corridor"),
        ("maze.png", {"cell_size": 1000}, "too many pixels"),
        ("maze.tmx", {"corridor_tiles": 0}, "corridor_tiles must be"),
    ],
)
def test_a_refused_save_leaves_no_file(name, options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(20).save(name, **options)
    assert not list(Path().iterdir())


def test_a_failed_write_keeps_the_old_file(monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    Path("maze.svg").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(hedgerow.MazeError, match="No space left"):
        hedgerow.generate(5).save("maze.svg")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("maze.svg", "old")]


def test_a_format_that_cannot_hold_a_grid_says_so():
    with pytest.raises(hedgerow.MazeError, match=r"only .*square cells.*svg, png"):
        hedgerow.generate(5, grid="hex").save("maze.tmx")


@pytest.mark.parametrize("trail", ["\0", "A\0B", "\N{ZERO WIDTH JOINER}"])
def test_a_trail_that_cannot_be_seen(trail):
    with pytest.raises(hedgerow.MazeError, match=r"trail must be|font has no"):
        hedgerow.generate(9, seed=1).render("html", trail=trail)


@pytest.mark.parametrize("format", ["plotter", "svg", "png", "pdf", "html", "gif"])
def test_a_maze_with_no_wall_at_all(format):
    assert hedgerow.generate(3, wrap="torus", rooms=1, seed=1).render(format)


@pytest.mark.parametrize("packed", [False, True])
def test_a_grid_that_is_only_claimed_is_not_laid_out(monkeypatch, packed):
    claim = {"grid": "organic", "width": 316, "height": 316, "cells": ["00"] * 316}
    data = json.dumps(json.loads(hedgerow.generate(3).render("json")) | claim)
    monkeypatch.setattr("hedgerow.grids.organic.lay_out", None)
    with pytest.raises(hedgerow.MazeError, match="do not fill"):
        native.unpack(zlib.compress(data.encode())) if packed else native.read(data)


def test_a_tiff_in_lab_colour():
    maze = hedgerow.generate(5, seed=1, endpoints="across")
    grey = Image.fromarray(255 - 255 * maze.to_array().repeat(9, 0).repeat(9, 1))
    neutral = Image.new("L", grey.size, 128)
    Image.merge("LAB", (grey, neutral, neutral)).save("lab.tif")
    assert hedgerow.load("lab.tif").passages().tolist() == maze.passages().tolist()
