"""Our own files after other programs have had them, and small files that ask for much."""

import io
import json
import struct
import tracemalloc
import zlib
from pathlib import Path

import pytest
from PIL import Image

import hedgerow

MAZE = hedgerow.generate(5, grid="hex", seed=1, endpoints="border")


def load(data):
    return hedgerow.load(io.BytesIO(data))


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def with_recipe(text):
    """A 2x1 maze's file, with the checksum that would go with this recipe."""
    check = zlib.crc32(bytes([2, 8]), zlib.crc32(f"'{text} square 2 None None'".encode()))
    document = json.loads(hedgerow.generate(2, 1).render("json"))
    return json.dumps(document | {"recipe": text, "recipe_check": f"{check:08x}"}).encode()


def png_holding(text):
    file = io.BytesIO()
    Image.new("L", (9, 9)).save(file, "PNG")
    return file.getvalue()[:33] + chunk(b"hdGW", zlib.compress(text)) + file.getvalue()[33:]


def test_the_maze_s_chunk_may_stand_anywhere():
    png = MAZE.render("png")
    end = 45 + int.from_bytes(png[33:37])
    head, ours, pixels, tail = png[:33], png[33:end], png[end:-12], png[-12:]
    other = chunk(b"tEXt", b"Comment\0hdGW")
    for parts in ((head, other, ours, pixels, tail), (head, pixels, other, ours, tail)):
        assert load(b"".join(parts)).recipe == MAZE.recipe


@pytest.mark.parametrize(
    "text, kept",
    [
        ("2x1_prim_seed-1", True),
        ("2x1_origin-shift_seed-1", False),
        ("2x1_prim_seed-1_sparkle-2", False),
        ("2x1_prim_seed-1_shape-dragon", False),
    ],
)
def test_json_opens_from_its_walls_whatever_its_recipe(text, kept):
    maze = load(with_recipe(text))
    assert (maze.passages().tolist(), maze.recipe) == ([[0, 1]], text if kept else None)


HEAD = b'{"format": "hedgerow-maze", "version": 1, "grid": "square", "width": %d, "height": 2, '


@pytest.mark.parametrize(
    "make, outcome",
    [
        (lambda: with_recipe("9000x9000_prim_seed-1_shape-heart"), None),
        (lambda: png_holding(b"[" + b"[]," * 10**7 + b"[]]"), "damaged"),
        (lambda: png_holding(HEAD % 2 + b" " * 10**8 + b'"a": 1}'), "damaged"),
        (lambda: png_holding(HEAD % 10**7 + b'"a": [' + b"[]," * 5 * 10**6 + b"1]}"), "damaged"),
        (lambda: b"#" * 11_000 + b"\n#" * 11_000, "layout is not|far longer"),
        (lambda: b"#." * 6000 + b"\n#.#" * 11_000, "line 1, .*far longer"),
        (lambda: b"#\r" * 6_000_000, "too many lines"),
        (lambda: "#\u2028".encode() * 6_000_000, "too many lines"),
    ],
)
def test_a_small_file_takes_little_memory(make, outcome):
    Path("file").write_bytes(make())
    tracemalloc.start()
    try:
        if outcome:
            with pytest.raises(hedgerow.MazeError, match=outcome):
                hedgerow.load("file")
        else:
            assert hedgerow.load("file").cell_count == 2
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("size", [(3000, 3000), (1, 400_000)])
def test_a_maze_that_packs_very_well_still_opens(size):
    maze = hedgerow.generate(*size, algorithm="growing-tree", seed=1)
    assert load(maze.render("png", cell_size=2)).recipe == maze.recipe


def weave_of(cells):
    document = json.loads(hedgerow.generate(3, 3, weave=1, seed=1).render("json"))
    return json.dumps(document | {"cells": cells}).encode()


def test_an_underpass_with_a_straight_bridge_opens():
    maze = load(weave_of(["000400", "200580", "000100"]))
    assert sorted(maze.passages().tolist()) == [[1, 4], [3, 5], [4, 7]]


@pytest.mark.parametrize(
    "cells",
    [
        ["000000", "200080", "000000"],
        ["000400", "200180", "000000"],
        ["000400", "220d80", "000100"],
        ["004000", "020800", "001000"],
    ],
    ids=["no bridge", "half a bridge", "a junction", "half a bridge, lying"],
)
def test_an_underpass_without_a_straight_bridge_is_refused(cells):
    with pytest.raises(hedgerow.MazeError, match="a passage runs under 1,1"):
        load(weave_of(cells))


@pytest.mark.parametrize(
    "fields, fault",
    [
        ({"start": 1}, '1 in "start" is not a position'),
        ({"doors": [["a", 0, 3]]}, "['a', 0] in \"doors\" is not a position"),
        ({"doors": [[0, 0, 1]]}, "a door is not in the outer wall"),
        ({"doors": [[0, 0, 9]]}, "a field is wrong"),
        ({"rooms": [{}]}, "'x' is missing"),
        ({"cells": ["2z"]}, '"cells" must be a list of strings of hex digits'),
        ({"cells": ["2"]}, "the cells do not fill a 2x1 square grid"),
    ],
)
def test_a_damaged_field_is_named(fields, fault):
    document = json.loads(hedgerow.generate(2, 1, seed=1).render("json"))
    with pytest.raises(hedgerow.MazeError) as caught:
        load(json.dumps(document | fields).encode())
    assert str(caught.value) == f"this maze file is damaged: {fault}"
