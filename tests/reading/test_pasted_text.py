"""Mazes with something beside their rows, or with another table after them."""

import io
import json

import numpy as np
import pytest

import hedgerow

ROWS = ["#########", "#S  #   #", "### # # #", "#   # # #", "# ### # #", "#     #E#", "#########"]
TEXT, STEPS = "\n".join(ROWS), 22
WALLS = [[int(tile == "#") for tile in row] for row in ROWS]
WALLS[0][1] = WALLS[6][7] = 0


def steps_in(text):
    return hedgerow.load(io.StringIO(text)).solve_in_source()["steps"]


def remarked(remarks):
    return "\n".join(row + remarks.get(y, "") for y, row in enumerate(ROWS))


@pytest.mark.parametrize(
    "text",
    [
        remarked({1: "  <- start", 5: "  <- end"}),
        remarked({5: " exit"}),
        remarked({0: "  // top wall", 3: "  // middle row"}),
        remarked({1: "    S = start", 2: "    E = end", 3: "    # = wall"}),
        "\n".join(("go -> " if "S" in row else "      ") + row for row in ROWS),
        "\n".join(f"// {row}" for row in ROWS),
        TEXT.replace("S", "\x1b[32mS\x1b[0m").replace("E", "\x1b[1;31mE\x1b[0m"),
        repr(TEXT),
    ],
)
def test_what_stands_beside_a_row_does_not_cut_the_maze_short(text):
    assert steps_in(text) == STEPS


def test_a_row_with_a_word_in_it_is_not_dropped_as_a_footer():
    rows = hedgerow.generate(9, 8, seed=1).render("blocks").decode().splitlines()
    rows[-2] = rows[-2][:-8] + " FINISH#  <- here"
    with pytest.raises(hedgerow.MazeError, match=r"line 16, .* words in it"):
        steps_in("\n".join(rows))


def test_a_table_in_numpy_s_long_numbers():
    np.savetxt(file := io.StringIO(), WALLS, delimiter=",")
    assert steps_in(file.getvalue()) == STEPS + 2


@pytest.mark.parametrize(
    "source",
    [
        io.StringIO(json.dumps([WALLS, WALLS])),
        io.StringIO(json.dumps({"maze": WALLS, "visited": [[0] * 9] * 7})),
        [WALLS, WALLS],
        np.array([WALLS] * 3),
    ],
)
def test_several_tables_are_not_stacked_into_one_maze(source):
    with pytest.raises(hedgerow.MazeError, match="several tables"):
        hedgerow.load(source)
