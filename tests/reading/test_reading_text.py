import io
import json
import re
from contextlib import suppress
from random import Random

import numpy as np
import oracles
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hedgerow
from hedgerow.generation.picture_ends import UnclearEndsError

AS_PEOPLE_SAVE = {
    "as written": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "stripped": lambda text: re.sub(r" +$", "", text, flags=re.M).rstrip(),
    "indented": lambda text: re.sub(r"^", "\t", text, flags=re.M),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "Maze 3: for Anna\n----------------\n" + text,
    "lower case": str.lower,
}
# One 3x2 maze, whose path from 0,0 to 2,1 goes down, right, up, right and down.
PATH = [[0, 0], [0, 1], [1, 1], [1, 0], [2, 0], [2, 1]]
FOREIGN = {
    "posts": "+--+--+--+\n|S |     |\n+  +  +  +\n|     |E |\n+--+--+--+\n",
    "micromouse": "o---o---o---o\n| S |       |\no   o   o   o\n|       | G |\no---o---o---o\n",
    "wide": "+----+----+----+\n| S  |         |\n+    +    +    +\n"
    "|         |  E |\n+----+----+----+\n",
    "doors": "+  +--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+  +\n",
    "box": "╻ ┏━━━┓\n┃ ┃   ┃\n┃ ╹ ╻ ┃\n┃   ┃ ┃\n┗━━━┛ ╹\n",
    "blocks": "#######\n#S#   #\n# # # #\n#   #E#\n#######\n",
    "stars": "*******\n*P*...*\n*.*.*.*\n*...*G*\n*******\n",
    "spaced": "# # # # # # #\n# S # . . . #\n# . # . # . #\n# . . . # E #\n# # # # # # #\n",
    "doubled": "##############\n##S ##      ##\n##  ##  ##  ##\n##      ##E ##\n##############\n",
    "drawn path": "#S#####\n#+#+++#\n#+#+#+#\n#+++#+#\n#####E#\n",
    "underscores": " _____ \n| |   |\n|___|_|\n",
    "hex": "B93\nC6E\n\n0,0\n2,1\nSENES\n",
    "mms": "0 0 0 0 1 1\n0 1 1 1 0 1\n1 0 0 1 1 0\n1 1 1 0 0 1\n2 0 0 1 1 1\n2 1 1 1 0 0\n",
    "csv": "1;1;1;1;1;1;1\n1;2;1;0;0;0;1\n1;0;1;0;1;0;1\n1;0;0;0;1;3;1\n1;1;1;1;1;1;1\n",
}
MOVING_AI = "type octile\nheight 3\nwidth 4\nmap\n.@GS\n.T.W\n....\n"


def load(text):
    return hedgerow.load(io.BytesIO(text.encode() if isinstance(text, str) else text))


@st.composite
def square_mazes(draw):
    width, height, seed = (
        draw(st.integers(1, 9)),
        draw(st.integers(1, 9)),
        draw(st.integers(0, 999)),
    )
    mask = np.random.default_rng(seed).random((height, width)) < 0.7
    shaping = [
        {},
        {},
        {"mask": mask},
        {"loops": 1},
        {"rooms": 1, "room_size": 3},
        {"shape": "star"},
    ]
    ends = draw(st.sampled_from([None, "border", "longest", "random"]))
    try:
        return hedgerow.generate(
            width, height, seed=seed, endpoints=ends, **draw(st.sampled_from(shaping))
        )
    except hedgerow.MazeError:
        assume(False)


@pytest.mark.parametrize("format", ["box", "ascii", "blocks", "csv", "micromouse", "hex-digits"])
@settings(max_examples=100)
@given(square_mazes(), st.booleans())
def test_what_is_written_reads_back(format, maze, solved):
    plain = format in ("micromouse", "hex-digits")
    assume(not plain or maze.cell_count == maze.width * maze.height)
    text = maze.render(
        format, **({"solution": True} if solved and maze.start and not plain else {})
    )
    for name, change in AS_PEOPLE_SAVE.items():
        assert load(change(text.decode())) == maze, name


@pytest.mark.parametrize("format", ["json", "png"])
@pytest.mark.parametrize("grid", oracles.GRIDS)
@pytest.mark.parametrize(
    "options", [{}, {"text": "Jo", "endpoints": "random", "loops": 0.2}], ids=str
)
def test_own_files_keep_everything(format, grid, options):
    maze = hedgerow.generate(grid=grid, **options)
    maze.save(f"maze.{format}")
    loaded = hedgerow.load(f"maze.{format}")
    assert (loaded, loaded.recipe, loaded.render("svg")) == (maze, maze.recipe, maze.render("svg"))


@pytest.mark.parametrize("format", ["npy", "csv", "blocks", "box", "ascii", "json", "png"])
@settings(max_examples=60)
@given(square_mazes())
def test_whatever_reads_back_gives_the_same_route(format, maze):
    assert load(maze.render(format)).solve().tolist() == maze.solve().tolist()


@pytest.mark.parametrize("shape", oracles.SHAPES)
def test_an_outline_s_bare_tiles_give_the_same_route(shape):
    for seed in range(10):
        maze = hedgerow.generate(16, seed=seed, shape=shape, endpoints="border")
        assert hedgerow.load(maze.to_array()) == maze


def test_an_array_edited_in_place_is_read_as_it_is():
    hedgerow.generate(3, 1, start=(1, 0), finish=(2, 0)).save("maze.npy")
    np.load("maze.npy", mmap_mode="r+")[1, 2] = 1
    assert hedgerow.load("maze.npy").stats().regions == 2


def test_json_holds_the_walls_themselves():
    document = json.loads(hedgerow.generate(3, 2, seed=1).render("json"))
    edited = load(json.dumps(document | {"cells": ["46c", "391"]}))
    assert (edited.solve((0, 0), (2, 1)).tolist(), edited.recipe) == (PATH, None)


def test_arrays():
    maze = hedgerow.generate(7, 4, seed=1, endpoints="corners")
    assert load(maze.render("npy")) == hedgerow.load(maze.to_array() == 1) == maze
    np.savetxt("maze.txt", maze.to_array())
    assert hedgerow.load("maze.txt") == maze
    with pytest.raises(hedgerow.MazeError, match="2-D array"):
        hedgerow.load(np.zeros(5))


@pytest.mark.parametrize("corridor, wall", [(2, 1), (3, 1), (2, 3), (1, 2)])
def test_wide_tiles(corridor, wall):
    maze = hedgerow.generate(6, 5, seed=1, endpoints="border")
    text = maze.render("csv", corridor_tiles=corridor, wall_tiles=wall)
    assert np.loadtxt(io.BytesIO(text), delimiter=",").shape == (
        5 * corridor + 6 * wall,
        6 * corridor + 7 * wall,
    )
    assert load(text) == maze


@pytest.mark.parametrize("style", FOREIGN)
@pytest.mark.parametrize("change", AS_PEOPLE_SAVE)
def test_other_people_s_text(style, change):
    maze = load(AS_PEOPLE_SAVE[change](FOREIGN[style]))
    assert (maze.width, maze.height, maze.recipe) == (3, 2, None)
    assert (maze.start, maze.finish) == (
        (None, None) if style in ("underscores", "mms") else ((0, 0), (2, 1))
    )
    assert maze.solve((0, 0), (2, 1)).tolist() == PATH


@pytest.mark.parametrize(
    "style, old, new",
    [
        ("posts", "|     |E", "|  |  |E"),
        ("micromouse", "|       | G", "|   |   | G"),
        ("doors", "|     |  |", "|  |  |  |"),
        ("box", "┃ ╹ ╻ ┃\n┃   ┃ ┃\n┗━━", "┃ ┃ ╻ ┃\n┃ ┃ ┃ ┃\n┗━┻"),
        ("blocks", "#   #E", "# # #E"),
        ("stars", "*...*G", "*.*.*G"),
        ("spaced", "# . . . # E", "# . # . # E"),
        ("doubled", "##      ##E", "##  ##  ##E"),
        ("drawn path", "#+++#+", "#+#+#+"),
        ("hex", "C6E", "EEE"),
        ("csv", "1;0;0;0;1;3", "1;0;1;0;1;3"),
    ],
)
def test_other_people_s_text_with_its_route_blocked(style, old, new):
    with pytest.raises(hedgerow.NoPathError):
        load(FOREIGN[style].replace(old, new)).solve()


@pytest.mark.parametrize("change", AS_PEOPLE_SAVE)
def test_moving_ai(change):
    maze = load(AS_PEOPLE_SAVE[change](MOVING_AI))
    assert (maze.width, maze.height, maze.cell_count, maze.start) == (4, 3, 9, None)
    assert len(maze.solve((0, 0), (3, 0))) == 8
    with pytest.raises(hedgerow.MazeError, match="in a wall"):
        maze.solve((1, 0), (0, 0))


@pytest.mark.parametrize(
    "old, new, place",
    [
        ("height 3", "height 4", "line 7.*header says 4x4"),
        ("width 4\n", "", 'line 3.*"width"'),
        (".T.W", ".T.", "line 6.*length of 3"),
        (".T.W", ".T W", "line 6, column 3.*blank"),
    ],
)
def test_damage_in_a_moving_ai_map_is_located(old, new, place):
    with pytest.raises(hedgerow.MazeError, match=place):
        load(MOVING_AI.replace(old, new))


def test_the_smallest_mms_files():
    maze = load("0 0 1 0 1 1\n1 0 0 1 1 0\n0 1 1 0 1 1\n1 1 1 1 0 0")
    assert maze.solve((0, 0), (0, 1)).tolist() == [[0, 0], [1, 0], [1, 1], [0, 1]]


def test_blocks_off_the_lattice_are_a_tile_map():
    maze = load("######\n#S   #\n## # #\n#E # #\n######")
    assert maze.solve().tolist() == [[1, 1], [2, 1], [2, 2], [2, 3], [1, 3]]


@pytest.mark.parametrize(
    "text", ["S#E\n.#.\n...", "Level 1\nS....\n.###.\n...#E", "S\n ###\n   #E"]
)
def test_blocks_with_no_outer_wall(text):
    assert len(load(text).solve()) == 7


def test_a_lost_character_or_line_in_blocks_is_located():
    rows = (
        hedgerow.generate(12, 9, seed=3, endpoints="corners").render("blocks").decode().split("\n")
    )
    for row in range(2, 17):
        for edited in ([rows[row][:6] + rows[row][7:]], [rows[row][:6] + rows[row][5:]], []):
            with pytest.raises(hedgerow.MazeError, match=f"line ({row + 1}|{row + 2}),"):
                load("\n".join(rows[:row] + edited + rows[row + 1 :]))


def test_the_nearest_goal_counts():
    maze = load("o---o---o---o---o---o\n| G       S   G | G |\no---o---o---o---o---o")
    assert maze.finish == (3, 0)
    assert maze.solve(start=(1, 0)).tolist() == [[1, 0], [0, 0]]
    assert load(maze.render("json")).solve(start=(1, 0))[-1].tolist() == [0, 0]


@pytest.mark.parametrize(
    "style, old, new, place",
    [
        ("posts", "|     |E", "|  ?  |E", "line 4, column 4"),
        ("posts", "|S |  ", "|S  | ", "line 2, column 5"),
        ("posts", "E |\n+--+--+--+", "E |", "line 3.*cut short"),
        ("posts", "|S |     |\n", "", "a row may be missing"),
        ("posts", "E |\n", "E | x\n", "line 4.*past the outer wall"),
        ("micromouse", "o---o---o---o\n| S", "o- -o---o---o\n| S", "line 1, column 3"),
        ("underscores", "| |   |", "|  |  |", "line 2, column 4"),
        ("underscores", "|___|_|", "|   | |", "line 3.*cut short"),
        ("hex", "2,1\n", "", "line 4.*two positions"),
        ("blocks", "# # # #", "# #%# #", "line 3, column 4"),
        ("hex", "C6E", "C6", "line 2, column 3"),
        ("hex", "C6E", "C4E", "line 2, column 2"),
        ("hex", "2,1", "7,1", "line 5"),
        ("mms", "1 1 1 0 0 1", "1 1 1 0 7 1", "line 4,"),
        ("mms", "1 1 1 0 0 1\n", "", "line 5.*each of its cells"),
        ("csv", "1;0;1;0;1;0;1", "1;0;1;9;1;0;1", "line 3, column 7"),
    ],
)
def test_damage_is_located(style, old, new, place):
    with pytest.raises(hedgerow.MazeError, match=place):
        load(FOREIGN[style].replace(old, new))


SMALL = hedgerow.generate(4, 3, seed=1, endpoints="border")
SPECIMENS = [text.encode() for text in (*FOREIGN.values(), MOVING_AI)]
SPECIMENS += [SMALL.render(format) for format in ("json", "npy", "png", "gif", "box")]


def reads_or_refuses(data):
    try:
        maze = load(data)
    except hedgerow.MazeError:
        return
    if "traced" not in repr(maze):
        assert load(maze.render("json")) == maze
        assert maze.stats().cells == maze.cell_count
    with suppress(hedgerow.NoPathError, UnclearEndsError):
        maze.render("svg", solution=True)


@pytest.mark.kernels
@settings(max_examples=500)
@given(st.binary(max_size=80) | st.text("+-|#_ \n\nSEG01,.o┌─│", max_size=60).map(str.encode))
def test_any_bytes(data):
    reads_or_refuses(data)


@pytest.mark.kernels
@settings(max_examples=1200)
@given(st.sampled_from(SPECIMENS), st.integers(0, 2**32).map(Random), st.integers(1, 4))
@pytest.mark.thorough
def test_any_damage(specimen, random, edits):
    data = bytearray(specimen)
    for _ in range(edits):
        place = random.randrange(len(data) + 1)
        data[place : place + random.choice([0, 1, 1, 8])] = random.choices(
            specimen, k=random.choice([0, 1, 1, 3])
        )
    reads_or_refuses(bytes(data))


@pytest.mark.parametrize(
    "before, after",
    [
        ("", "start = (2, 2)\nend = (6, 6)"),
        ("", "2 2\n6 6"),
        ("9 9\n", "2 2\n6 6"),
        ("7 7\n", "1 1\n5 5"),  # this size leaves the margin out, and so do the places
    ],
)
def test_named_places_count_a_margin(before, after):
    rows = ["1111111", "1000001", "1111101", "1000001", "1011111", "1000001", "1111111"]
    table = "\n".join(",".join(row) for row in ["0" * 9, *(f"0{one}0" for one in rows), "0" * 9])
    maze = load(f"{before}{table}\n{after}\n")
    assert (maze.start, maze.finish) == ((0, 0), (2, 2))
