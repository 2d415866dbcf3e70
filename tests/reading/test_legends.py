"""Text and tables with a symbol a tile, in other people's symbols and layouts."""

import io
import json
import re
import shlex
import zipfile
from contextlib import suppress
from random import Random

import drawn
import numpy as np
import oracles
import pytest

import hedgerow


def load(text, **options):
    return hedgerow.load(io.BytesIO(text.encode() if isinstance(text, str) else text), **options)


def moves(text, **options):
    return load(text.replace("/", "\n"), **options).solve_in_source()["steps"]


LATTICE = "#####/#A  #/### #/#B  #/#####"


@pytest.mark.parametrize(
    "text, expected",
    [
        ("xSxx/x**x/xx*x/xE*x", 5),
        ("#####/#o.*#/#...#/#.#.#", 2),
        ("0,0,0,0,0/0,2,1,1,0/0,0,0,1,0/0,3,1,1,0/0,0,0,0,0", 6),
        (LATTICE, 6),
        (LATTICE.translate(str.maketrans("#AB", "%P.")), 6),
        (LATTICE.translate(str.maketrans("#AB", "XSE")), 6),
        (LATTICE.translate(str.maketrans("#AB ", "🧱🐭🧀⬜")), 6),
        ("# s # #/# - - #/# # g #", 3),
        ("S,0,1/1,0,1/1,0,F", 4),
        ("3 4/1 0 1 1/1 0 0 1/1 1 0 1", 3),
        ("[[1,0,1,1],[1,0,0,1],[1,1,0,1]]", 3),
        ("int[][] maze = {/  {1,0,1,1},/  {1,0,0,1},/  {1,1,0,1}/};", 3),
        ('maze = [/  "#S##",/  "#  #",/  "##E#",/]', 3),
        ('{"grid": [[0,0,0],[1,1,0],[0,0,0],[0,1,1]], "start": [0, 1], "end": [3, 0]}', 6),
        ("..#./#.../..#./.##.", 6),
    ],
)
def test_the_legend_is_worked_out(text, expected):
    assert moves(text) == expected


def test_the_legend_is_said_and_can_be_given(run):
    text = "Sbb\naab\naaE\n"
    refusal = run("solve", "-", input=text, status=2).stderr
    assert "wall:a,floor:b" in refusal and "wall:b,floor:a" in refusal
    done = run(
        "solve",
        "-",
        "--json",
        "--legend",
        "wall:#,floor:space,start:b",
        input=LATTICE.replace("/", "\n"),
    )
    assert "Legend: wall:#,floor:space,start:B,finish:A" in done.stderr
    tiles = [[1, 3], [2, 3], [3, 3], [3, 2], [3, 1], [2, 1], [1, 1]]
    assert json.loads(done.stdout) == {
        "steps": 3,
        "path": [[0, 1], [1, 1], [1, 0], [0, 0]],
        "source": {"unit": "tiles", "steps": 6, "path": tiles},
    }
    assert (
        "counted in cells, or 6 in the file's tiles"
        in run("solve", "-", input=LATTICE.replace("/", "\n")).stderr
    )


def test_lists_and_arrays():
    rows = [[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]]
    assert (
        hedgerow.load(rows)
        == hedgerow.load(np.array(rows))
        == hedgerow.load(["#.##", "#..#", "##.#"])
    )
    assert hedgerow.load(1 - np.array(rows), legend={"wall": 0}) == hedgerow.load(rows)
    assert hedgerow.load([list(" ## "), list(" #  ")]).cell_count == 5
    lines = hedgerow.load(["+---+", "|S..|", "|--.|", "|E..|", "+---+"])
    assert lines.solve_in_source()["steps"] == 6
    assert hedgerow.load(["S-|--", "--|-|", "|---E"]).solve_in_source()["steps"] == 6
    assert hedgerow.load(np.pad([[1]], 2)).cell_count == 24  # in an array, 1 is always a wall


def tile_maze(random):
    """Rows of 0 floor, 1 wall, 2 start and 3 finish, and the moves between those two."""
    width, height = random.randint(3, 12), random.randint(3, 9)
    rows = [[1] * (2 * width + 1) for _ in range(2 * height + 1)]
    for (x1, y1), (x2, y2) in drawn.spanning_tree(
        oracles.touching("square", width, height), random
    ):
        for x, y in ((2 * x1, 2 * y1), (x1 + x2, y1 + y2), (2 * x2, 2 * y2)):
            rows[y + 1][x + 1] = 0
    if random.random() < 0.4:  # off the lattice
        rows.insert(y := random.randrange(1, len(rows) - 1), list(rows[y]))
    at_doors, has_marks = random.choice([(True, True), (True, False), (False, True)])
    ends = [(1, 1 - at_doors), (2 * width - 1, len(rows) - 2 + at_doors)]
    for (x, y), mark in zip(ends, (2, 3), strict=True):
        rows[y][x] = mark * has_marks
    floor = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != 1}
    ways = {(x, y): {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & floor for x, y in floor}
    return rows, oracles.distances(ways, ends[0])[ends[1]]


LEGENDS = [
    " #SE",
    ".#AB",
    "0123",
    "10SG",
    "-#sg",
    "*xse",
    "OXAB",
    " %P.",
    ".*o$",
    "0189",
    "pwSF",
    " █MC",
    "⬜⬛🐭🧀",
    "_|@!",
]
LAYOUTS = [
    lambda rows: "\n".join(map("".join, rows)),
    lambda rows: "\n".join(map(" ".join, rows)),
    lambda rows: "\n".join(map(",".join, rows)),
    lambda rows: "\n".join("; ".join(f'"{tile}"' for tile in row) for row in rows),
    lambda rows: "\n".join(map("\t".join, rows)),
    lambda rows: json.dumps({"name": "Level 1", "maze": rows}, indent=1, ensure_ascii=False),
    lambda rows: "maze = [\n" + "".join(f"    {row},\n" for row in rows) + "]",
    lambda rows: "String[] maze = {\n" + "".join(f'  "{"".join(row)}",\n' for row in rows) + "};",
]
HABITS = [
    lambda text, rows: text,
    lambda text, rows: f"{len(rows)} {len(rows[0])}\n{text}",
    lambda text, rows: f"My first maze\n*************\n{text}\n\nMade for the class of 2026",
    lambda text, rows: f"Level 12\n########\n\n{text}\n########",
    lambda text, rows: f"A maze\n{'#' * len(rows[0])}\n{text}",
    lambda text, rows: text.replace("\n", "\r\n    "),
]


@pytest.mark.thorough
def test_a_disturbed_maze_is_read_right_and_seldom_refused():
    random, refused = Random(1), []
    for _ in range(600):
        rows, expected = tile_maze(random)
        legend = random.choice(LEGENDS)
        rows = [[legend[tile] for tile in row] for row in rows]
        text = random.choice(HABITS)(random.choice(LAYOUTS)(rows), rows)
        try:
            found = load(text).solve_in_source()
        except hedgerow.MazeError as error:
            refused.append((str(error), text))
        else:
            assert found and found["steps"] == expected, text
    assert len(refused) <= 12, refused[:3]


def blocked(rows, random):
    """The rows with a wall across every way between the ends, at a random distance from one."""
    floor = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile != 1}
    ways = {(x, y): {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & floor for x, y in floor}
    marks = sorted((rows[y][x], (x, y)) for x, y in floor if rows[y][x] > 1)
    start, finish = [place for _, place in marks] or (
        min(floor, key=lambda at: at[::-1]),
        max(floor, key=lambda at: at[::-1]),
    )
    there, back = oracles.distances(ways, start), oracles.distances(ways, finish)
    cut = random.randrange(1, there[finish])
    wall = {at for at in there if there[at] == cut and back[at] <= there[finish] - cut + 2} - {
        finish
    }
    return [
        [1 if (x, y) in wall else tile for x, tile in enumerate(row)] for y, row in enumerate(rows)
    ]


def without_outer_wall(rows):
    inner = [row[1:-1] for row in rows[1:-1]]
    inner[0][0], inner[-1][-1] = 2, 3
    return inner


@pytest.mark.thorough
@pytest.mark.parametrize("outline", [list, without_outer_wall])
def test_a_blocked_maze_has_no_path_or_is_asked_about(outline):
    random, asked = Random(2), 0
    # Only an outer wall can show that 0 is wall.
    legends = [legend for legend in LEGENDS if outline is list or legend != "10SG"]
    for _ in range(300):
        legend = random.choice(legends)
        rows = blocked(outline(tile_maze(random)[0]), random)
        rows = [[legend[tile] for tile in row] for row in rows]
        text = random.choice(LAYOUTS)(rows)
        with pytest.raises(hedgerow.MazeError) as refusal:
            load(text).solve()
            pytest.fail(text)
        asked += not isinstance(refusal.value, hedgerow.NoPathError)
    assert asked <= (6 if outline is list else 40)


@pytest.mark.parametrize(
    "text",
    [
        "0,0,1,3,0/0,1,2,1,1/0,0,1,0,0/0,0,0,0,0",
        "2 0 1 0/1 1 1 0/0 0 1 3",
        "0 0 1 0/0 1 0 0/1 0 0 0/0 0 0 0",
        "S.#./.#../#..E",
    ],
)
def test_a_maze_with_no_path_keeps_the_usual_meanings(text):
    with pytest.raises(hedgerow.NoPathError):
        moves(text)


@pytest.mark.parametrize(
    "text, steps",
    [
        ("1 0 0 0/1 1 0 1/0 1 0 0/1 1 1 1", 6),
        ("4/1 1 1 0/1 1 0 1/1 0 1 1/1 1 1 1", 6),
        ("0,1,0,0,0/0,1,0,1,0/0,0,0,1,F/S,1,1,1,0/0,0,0,0,0", 7),
        ("#######/#S ?  #/##### #/#E ;; #/#######", 10),
        ("S??/!!?/!!E", 4),
    ],
)
def test_a_question_offers_legends_that_can_be_typed(text, steps):
    with pytest.raises(hedgerow.MazeError) as refusal:
        moves(text)
    found = set()
    for offer in re.findall(r"--legend (\S+?)[,;]? ", str(refusal.value)):
        with suppress(hedgerow.NoPathError):
            found.add(moves(text, legend=shlex.split(offer)[0]))
    assert steps in found


@pytest.mark.parametrize(
    "text, is_guess",
    [
        ("#S###/#   #/###E#", False),
        ("#A###/#   #/###B#", False),
        ("# ###/#   #/### #", True),
        ("#E###/#   #/### #", True),
        ("#o###/#   #/###*#", True),
        ("+  +--+/|     |/+--+  +", True),
        ("+--+--+/|S   G|/+--+--+", False),
    ],
)
def test_a_guessed_direction_is_said(text, is_guess):
    notes = load(text.replace("/", "\n")).notes
    assert ("Which end is the start is a guess." in notes) == is_guess


@pytest.mark.parametrize(
    "top", ["#.S###/#....#", "#S.###/#....#", "#..###/#.S..#", "##.###/#.S..#"]
)
@pytest.mark.parametrize("mark", "SG")
def test_the_other_end_is_at_another_door(top, mark):
    maze = load(f"{top}/####.#/#....#/#.####".replace("S", mark).replace("/", "\n"))
    assert (maze.finish if mark == "S" else maze.start) == (1, 4)


@pytest.mark.parametrize("layout", [LAYOUTS[0], LAYOUTS[2], LAYOUTS[6], LAYOUTS[7]])
@pytest.mark.parametrize(
    "text, steps",
    [
        ("S#  #/ # # /     /## #E", 7),
        ("S#  #/ # #E/     ", 7),
        ("S   #/# # #/     /  # E", 7),
        ("     /S# # /## #E", 7),
        ("######/#S## #/      /# ##E#/######", 5),
    ],
)
def test_a_row_of_spaces_is_floor(layout, text, steps):
    assert moves(layout([list(row) for row in text.split("/")])) == steps


@pytest.mark.parametrize(
    "text, steps",
    [
        ("S#./.#.//..E", 4),
        ("######/#S  ##//###  #/###E##/######", 4),
    ],
)
def test_an_empty_line_changes_nothing_where_the_shape_shows_it(text, steps):
    assert moves(text) == moves(text.replace("//", "/").replace("/", "//")) == steps


def test_a_lone_mark_with_no_other_door_gets_no_other_end():
    maze = load("#####\n#S  #\n### #\n#   #\n#####")
    assert (maze.start, maze.finish) == ((0, 0), None)


def test_own_json_in_a_markdown_fence():
    maze = hedgerow.generate(4, 3, seed=1, endpoints="border")
    text = f"Here it is:\n```json\n{maze.render('json').decode()}```\nEnjoy!"
    assert load(text) == maze
    with pytest.raises(hedgerow.MazeError, match="line 5,"):
        load(text.replace('"version"', "version"))


OPEN = "[[0,0,1,0],[1,0,0,0],[0,0,1,0]]"
DRAWN = ["#####", "#A  #", "### #", "#B  #", "#####"]


@pytest.mark.parametrize(
    "text, start, finish, steps",
    [
        ("0 0 1 0 0 0\n1 0 0 0 1 0\n0 1 1 0 1 0\n1 1 0 0 1 0\n0 0 0 1 1 0", [0, 0], [5, 4], 11),
        ("m = [0 0 1 0;\n     1 0 0 0;\n     0 0 1 0];", [0, 0], [3, 2], 5),
        (f"m = {OPEN}\n# start = (0, 0)\nstart = (2, 0)\nend = (0, 3)", [0, 2], [3, 0], 5),
        (f"m = {OPEN}\nstart = (1, 0)  # (x, y)\nend = (1, 2)", [1, 0], [1, 2], 2),
        (
            f'{{"m": {OPEN}, "start": {{"x": 1, "y": 0}}, "goal": {{"y": 2, "x": 0}}}}',
            [1, 0],
            [0, 2],
            3,
        ),
        (f"m = {OPEN}\nint startRow = 2, startCol = 0, endRow = 0, endCol = 1;", [0, 2], [1, 0], 3),
        ("m = [[1,1,0,1],[0,1,1,1],[1,1,0,0]]\nsource = {0, 3}\ndest = {2, 0}", [3, 0], [0, 2], 5),
        ("3 5\n2 0\n0 3\n0 0 1 0 1\n1 0 0 0 1\n0 0 1 0 0", [0, 2], [3, 0], 5),
        ("3 5\n0 0 1 0 1\n1 0 0 0 1\n0 0 1 0 0\n2 0\n0 3", [0, 2], [3, 0], 5),
        ("[[0,0,0],[0,0,0],[1,0,0]]", [0, 0], [2, 2], 4),
        (
            ",0,1,2,3,4\n" + "".join(f"{n},{','.join(row)}\n" for n, row in enumerate(DRAWN)),
            [1, 1],
            [1, 3],
            6,
        ),
        ("00 00\n0   0\n000 0\n00  0\n00 00", [2, 0], [2, 4], 6),
        ("Level 1 path\n1,0,1,1\n1,0,0,1\n1,1,0,1", [1, 0], [2, 2], 3),
        ("S..\n.#.\n..G", [0, 0], [2, 2], 4),
        ("R . # .\n# . . .\nC . # .", [0, 0], [0, 2], 4),
        ("#######\n#o...o#\n#.###.#\n#*#...#\n#######", [1, 1], [1, 3], 2),
        ("2 1\n..#.\n#...\n..#.", [0, 0], [3, 2], 5),
        ("# ####\n#    #\n#### #\n#### #\n      \n      ", [1, 0], [4, 3], 6),
        ("\n".join(DRAWN) + "\nMade by Ann Novak\n#####", [1, 1], [1, 3], 6),
        (
            "X XXXXX\nX   X X\nX   X X\nX X X X\nX X X X\nX XXX X\nX     X\nXXXXX X",
            [1, 0],
            [5, 7],
            11,
        ),
        ("Key: B = start, A = goal\n" + "\n".join(DRAWN), [1, 3], [1, 1], 6),
        ("Maze 3: for Anna\n----------------\n#####\n S+E \n#####", [1, 1], [3, 1], 2),
        ("#####\n#++S \n#+###\n#++E \n#####", [3, 1], [3, 3], 6),
        ("1  W\nWW W\n   W\n W 2", [0, 0], [3, 3], 6),
        ("XXX XXX X\nX S X E X\nX X X X X\nX       X\nXXXXXXXXX", [2, 1], [6, 1], 8),
        (
            "0 1 2 3 4\n0 2 0 1 0 0\n1 1 0 1 0 1\n2 0 0 0 0 0\n3 0 1 1 1 0\n4 0 0 0 1 3",
            [0, 0],
            [4, 4],
            8,
        ),
        ("| S | # | E |\n|---|---|---|\n| . | # | . |\n| . | . | . |", [0, 0], [2, 0], 6),
        (
            json.dumps([[{"#": "wall", " ": "path"}.get(t, t) for t in row] for row in DRAWN]),
            [1, 1],
            [1, 3],
            6,
        ),
        ("In this maze, a = wall\nSbbbb\naaaab\nbbbbb\nbaaaa\nbbbbE", [0, 0], [4, 4], 16),
        (
            "int start = 0, end = 1;\n"
            "[[1,0,1,1,1],[1,0,0,0,1],[1,1,1,0,1],[1,0,0,0,1],[1,0,1,1,1],[1,0,1,1,1]]",
            [1, 0],
            [1, 5],
            9,
        ),
        ("#.####\n#....#\n#.##.#\n#.##G#\n#.####\n#.####\n#.####", [1, 0], [4, 3], 6),
        ("#######\n#S#   #\n# # # #\n\n# ### #\n#   #E#\n#######", [1, 1], [5, 5], 8),
        ("4 5/0 3/1 1 1 E 1/1 0 0 0 1/1 0 1 1 1/1 0 1 1 1".replace("/", "\n"), [3, 0], [1, 3], 5),
        ("EDEEEE\nEWWWWE\nEEEWAE\nWWEEEW\nEEEEEE", [1, 0], [4, 2], 7),
        ("00  0\n0   0\n000  \n0000 ", [2, 0], [4, 3], 5),
        ("1 1 1 0 0 0\n1 0 0 0 0 1\n1 1 1 0 S 1\n0 0 0 0 1 0\n0 G 1 1 0 0", [4, 2], [1, 4], 5),
        (
            "#####.###\n#.....#.#\n#.#####.#\n#.#.....#\n#.#.###.#\n#.#.#.#.#\n#S....#.#\n"
            + "#" * 9,
            [1, 6],
            [5, 0],
            10,
        ),
        ("#### ##\n#     #\n  #S# #\n#####  \n#######", [3, 2], [4, 0], 3),
        ("Key: # wall, B entrance, A exit\n\n" + "\n".join(DRAWN), [1, 3], [1, 1], 6),
        ('maze = """' + "\n".join(DRAWN) + '"""', [1, 1], [1, 3], 6),
        (json.dumps({"maze": "\n".join(DRAWN)}), [1, 1], [1, 3], 6),
        ("".join(f"“{row}”,\n" for row in DRAWN), [1, 1], [1, 3], 6),
        (
            "    01234\n" + "".join(f"{n:2}  {row}\n" for n, row in enumerate(DRAWN, 1)),
            [1, 1],
            [1, 3],
            6,
        ),
        ("| | | |\n|---|---|---|\n| S | # | E |\n| . | # | . |\n| . | . | . |", [0, 0], [2, 0], 6),
        (
            "\n".join(DRAWN).translate(
                str.maketrans({"#": "🌲", " ": "🟫", "A": "🏃🏽‍♂️", "B": "🏁"})
            ),
            [1, 1],
            [1, 3],
            6,
        ),
    ],
)
def test_wrappers_and_words_beside_the_maze(text, start, finish, steps):
    path = load(text).solve_in_source()["path"].tolist()
    assert (path[0], path[-1], len(path) - 1) == (start, finish, steps)


@pytest.mark.parametrize("legend", ["Wall=x; path=*; end=e", "wall:x floor:* goal:e,"])
def test_a_legend_as_people_type_it(legend):
    maze = hedgerow.load(["xsxx", "x**x", "xx*x", "xe*x"], legend=legend)
    assert maze.notes[0] == "Legend: wall:x,floor:*,start:s,finish:e"


@pytest.mark.parametrize("row_of", ["".join, list])
def test_a_list_of_emoji_reads_as_its_file_does(row_of):
    emoji = {"#": "⬛\ufe0f", " ": "⬜\ufe0f", "A": "🐭", "B": "🧀"}
    maze = hedgerow.load([row_of(emoji[tile] for tile in row) for row in DRAWN])
    assert maze.notes == ("Legend: wall:⬛,floor:⬜,start:🐭,finish:🧀",)
    assert maze.solve_in_source()["steps"] == 6


PATH = [[0, 0], [0, 1], [1, 1], [1, 0], [2, 0], [2, 1]]
CELLS = [
    "(1, 1),0,0,0,1",
    "(2, 1),1,0,1,0",
    "(1, 2),1,0,0,1",
    "(2, 2),0,1,1,0",
    "(1, 3),0,1,0,1",
    "(2, 3),0,0,1,0",
]


@pytest.mark.parametrize(
    "text, ends",
    [
        ("╷ ┌───┐\n│ ╵ ╷ │\n└───┘ ╵", ((0, 0), (2, 1))),
        ("╷  ┌─────┐\n│  ╵  ╷  │\n└─────┘  ╵", ((0, 0), (2, 1))),
        ("┌┬─┐\n│╵╷│\n└─┴┘", (None, None)),
        ("┌ ┬───┐\n│ ╵ ╷ │\n└───┴ ┘", ((0, 0), (2, 1))),
        ("3,2\nB93\nC6E\n0,0\n2,1", ((0, 0), (2, 1))),
        ("+--+--+--+\n|O |     |\n+  +  +  +\n|     |X |\n+--+--+--+", ((0, 0), (2, 1))),
        ("+--+--+--+\n|p |     |\n+  +  +  +\n|     |g |\n+--+--+--+", ((0, 0), (2, 1))),
        ("+--+--+--+\n|A |     |\n+  +  +  +\n|     |B |\n+--+--+--+", ((0, 0), (2, 1))),
        ("+ v+--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+ v+", ((0, 0), (2, 1))),
        (
            "+--+--+--+\n   |> |     |\n   +  +  +  +\n   |     |X |\n   +--+--+--+",
            ((0, 0), (2, 1)),
        ),
        (
            "      +––+––+––+\nIN ->    |     |\n      +  +  +  +\n"
            "      |     |  -> OUT\n      +––+––+––+",
            ((0, 0), (2, 1)),
        ),
        ("2 3\n - - -\n|S|. .|\n\n|. .|F|\n - - -", ((0, 0), (2, 1))),
        (
            "      ________\nStart|  |     |\n     |  |     |\n     |     |  |\n     |_____|__|End",
            ((0, 0), (2, 1)),
        ),
        (
            "  cell  ,E,W,N,S\n" + "\n".join(f'"{cell[:6]}"{cell[6:]}' for cell in CELLS),
            ((2, 1), (0, 0)),
        ),
        (
            "S;N;W;E;cell\n" + "\n".join(f"{c[:6:-1].replace(',', '.0;')};{c[:6]}" for c in CELLS),
            ((2, 1), (0, 0)),
        ),
    ],
)
def test_other_drawings_of_walls(text, ends):
    maze = load(text)
    assert (maze.width, maze.height, (maze.start, maze.finish)) == (3, 2, ends)
    assert maze.solve((0, 0), (2, 1)).tolist() == PATH


def zipped():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("maze.txt", LATTICE)
    return file.getvalue()


NAMES = ["Ann", "Ben", "Cai", "Dee", "Eva", "Flo"]


@pytest.mark.parametrize(
    "data, cause",
    [
        ("7", "layout is not one"),
        ("2026", "layout is not one"),
        ("Dear class,\nplease bring a pencil on Monday.\nThank you", "layout is not one"),
        (
            "Name,Mon,Tue,Wed\n" + "".join(f"{name},1,{n % 2},1\n" for n, name in enumerate(NAMES)),
            "layout is not one",
        ),
        (zipped(), "zip"),
        ("X O X\nO X O\nO X X", "could be read as"),
        ("[[1,0,1,1],[1,null,0,1],[1,1,0,1]]", "'null' means is unclear"),
        ("\n".join(CELLS).replace("0,1,1,0", "0,1,?,0"), "line 4.*0 or 1"),
        (b"\x7fELF\x02\x01\x01\x00\x00\xff", "binary"),
        ("1,1,1,1,\n1,2,0,0,\n1,1,1,0,\n1,3,0,0,\n1,1,1,1,", "last column is blank"),
        ("1,1,1,1,1\n1,2,0,0,1\n1,1,,0,1\n1,3,0,0,1\n1,1,1,1,1", "line 3.*blank"),
        (f"One/{LATTICE}/Another/{LATTICE}".replace("/", "\n"), "one at a time"),
        (f"{LATTICE}//{LATTICE}".replace("/", "\n"), "one at a time"),
        (json.dumps({f"({n}, 0)": {"open": [True, False] * 2} for n in range(9)}), "layout is not"),
        ("S #\n  # #\n\n# #\n  # E", "line 3.*empty"),
        ("#######\n#S ?  #\n##### #\n#  ?  #\n#######", "'\\?' means is unclear"),
        ("\n".join(CELLS).replace("0,1,1,0", "0,1"), "line 4.*0 or 1"),
        ("\n".join(CELLS[1:]), "each of its cells once"),
        ("########\n#S.....#\n#abcde.#\n#E.....#\n########", "layout is not"),
        ("########\n#S.....#\n######.#\n#E.....#\n#########", "line 5.*not as long"),
        (
            "2,0,0,1\n" + "1,1,0,1\n" * 2 + "1,1\n" + "1,1,0,1\n" * 2 + "1,1,0,3",
            "line 4.*not as long",
        ),
        ("🌳🌳🌳🌳\n🌳🐭⬜🌳\n🌳⬜⬜🌲\n🌳🌳🌳🌳", "'🌲' means is unclear"),
        (f"m = {OPEN}\nstart = (0, 0)\nend = (7, 7)", "in a wall, or outside"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
    ],
)
def test_what_is_not_a_maze_is_refused_with_its_cause(data, cause):
    with pytest.raises(hedgerow.MazeError, match=cause):
        load(data)


TWO_WAYS = "0 0 0 1\n0 1 0 1\n0 0 0 0\n1 1 0 0"  # 0,2 and 2,3 are floor in either order


@pytest.mark.parametrize(
    "text, start, finish",
    [
        (f"{TWO_WAYS}\nstart = (0, 2)\nend = (2, 3)", None, None),
        (f"{TWO_WAYS}\n0 2\n2 3", None, None),
        ("#.###\n#....\n....#\n###.#\n1 2\n2 1", None, None),
        (f"{TWO_WAYS}\nstart = (0, 2)  # row, col\nend = (2, 3)", (2, 0), (3, 2)),
        (f"x,y\n0 2\n2 3\n{TWO_WAYS}", (0, 2), (2, 3)),
        (f"{TWO_WAYS}\nstart = (2, 2)\nend = (0, 0)", (2, 2), (0, 0)),
        ("....\n.##.\nS...\n.#..\nstart = (0, 2)\nend = (2, 3)", (0, 2), (2, 3)),
        ("5 3\n0 2\n2 0\n.....\n.#.#.\n...#.", (0, 2), (2, 0)),
    ],
)
def test_the_order_of_a_place_s_numbers_is_never_guessed(text, start, finish):
    maze = load(text)
    assert (maze.start, maze.finish) == (start, finish)
    assert any("may be (row, column) or (x, y)" in note for note in maze.notes) == (start is None)


@pytest.mark.parametrize(
    "text, legend, is_assumed",
    [
        ("2 0 1 0/0 0 1 0/1 0 0 3", None, True),
        ("2 0 1 0/0 0 1 0/1 0 0 3", "wall:1", False),
        ("1 1 1 1/1 2 0 1/1 0 3 1/1 1 1 1", None, False),
    ],
)
def test_a_wall_that_only_custom_decides_is_said(text, legend, is_assumed):
    notes = load(text.replace("/", "\n"), legend=legend).notes
    assert any("No outer wall" in note for note in notes) == is_assumed


@pytest.mark.parametrize("legend", ["0123", ".#SE"])
@pytest.mark.parametrize("before, after", [("", ","), ("", ",,"), (",,", "")])
def test_stray_commas_change_nothing_without_an_outer_wall(legend, before, after):
    rows = ["200000", "011011", "010000", "000103", "000000"]
    rows = [",".join(legend[int(tile)] for tile in row) for row in rows]
    assert moves("/".join(before + row + after for row in rows)) == moves("/".join(rows)) == 8


def test_six_columns_of_tiles_are_no_list_of_cells():
    assert moves("0,1,0,0,0,0/0,0,0,0,1,0/S,1,0,0,1,G") == 9
    assert moves("2,0,0,0,0,0/0,1,1,0,1,1/0,0,0,0,0,3/0,0,1,0,0,0") == 7


def test_a_route_to_a_chosen_door_goes_through_it():
    maze = load("# ### #\n#     #\n# ### #\n# #   #\n### ###")
    route = maze.with_endpoints(start=(2, 0), finish=(1, 1)).solve_in_source()["path"].tolist()
    assert (route[0], route[-1]) == ([5, 0], [3, 4])


@pytest.mark.thorough
@pytest.mark.parametrize(
    "text, flags",
    [
        ("#####/#S  #/### #/#   #/#####", ["--finish", "0,1"]),
        ("#F###/#   #/### #/#   #/#####", ["--start", "0,1"]),
        ("+--+--+/|S    |/+--+  +/|     |/+--+--+", ["--finish", "0,1"]),
        (f"{TWO_WAYS}/0 2/2 3", ["--start", "0,2", "--finish", "2,3"]),
    ],
)
def test_an_end_that_a_text_leaves_unclear_is_asked_for(run, text, flags):
    text = text.replace("/", "\n")
    question = run("solve", "-", input=text, status=2).stderr
    assert "give " + " ".join(f"{flag} X,Y" for flag in flags[::2]) in question
    assert json.loads(run("solve", "-", "--json", *flags, input=text).stdout)["steps"] == 3
    run("stats", "-", input=text)
