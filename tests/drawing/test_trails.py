"""Trails, read back from the pictures' own text."""

import re
from xml.etree import ElementTree

import numpy as np
import oracles
import pypdf
import pytest

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.drawing import trails

CELL, WALL = 40, 4
SVG = "{http://www.w3.org/2000/svg}"


def labels(maze, trail):
    root = ElementTree.fromstring(maze.render("svg", trail=trail, cell_size=CELL, wall_width=WALL))
    places = sorted(oracles.members(maze))
    centres = np.array([oracles.centre(maze, place) for place in places]) * CELL + CELL + WALL / 2
    found = {}
    for text in root.find(f"{SVG}g[@id='labels']").iter(f"{SVG}text"):
        size = float(text.get("font-size"))
        middle = float(text.get("x")) + 0.3 * size * len(text.text), float(text.get("y")) - size / 3
        found[places[np.hypot(*(centres - middle).T).argmin()]] = text.text
    return found


@pytest.mark.parametrize("grid", oracles.GRIDS)
@pytest.mark.parametrize(
    "trail, items",
    [("BUTTERFLY", list("BUTTERFLY")), (" 3, 6,9,12,15,", ["3", "6", "9", "12", "15"])],
)
def test_the_trail_shows_the_way(grid, trail, items):
    for seed in range(4):
        maze = hedgerow.generate(6 if grid == "polar" else 11, grid=grid, seed=seed)
        laid, path, ways = (
            labels(maze, trail),
            list(map(tuple, maze.solve().tolist())),
            oracles.ways(maze),
        )
        assert [laid[place] for place in path if place in laid] == items
        assert path[0] not in laid and path[-1] not in laid
        off_the_path = {place: ways[place] - set(path) for place in ways}
        wrong, wanted = [], list(items)
        for place in path:
            wanted = wanted[place in laid :]
            branches = oracles.distances(off_the_path, place).keys() - {place}
            wrong += (found := [laid[one] for one in branches if one in laid])
            assert not set(found) & set(wanted[:1])
        assert len(wrong) >= 3
        assert all(re.fullmatch(r"[A-Z]" if trail.isalpha() else r"1?\d", one) for one in wrong)
        assert trail.isalpha() or not set(wrong) & set(items)


@pytest.mark.parametrize(
    "trail, items",
    [
        ("2 4 6", "2|4|6"),
        (range(1, 4), "1|2|3"),
        ("1;2;3", "1|2|3"),
        ("ku\u030an\u030c a", "k|ů|ň|a"),
        ("<,&,]]>", "<|&|]]>"),
        ("a b, c", "a b|c"),
        ("8-12", "8|9|10|11|12"),
        ("2 – -1", "2|1|0|-1"),
        ("1 to 3", "1|2|3"),
        ("A-D", "A|B|C|D"),
        ("X-RAY", "X|-|R|A|Y"),
        ("atoz", "a|t|o|z"),
        ("5, 10, ..., 25", "5|10|15|20|25"),
        ("9,7…1", "9|7|5|3|1"),
        ("3 6 ... 12", "3|6|9|12"),
        ("a,c,...,g", "a|c|e|g"),
    ],
)
def test_as_people_type_it(trail, items):
    maze = hedgerow.generate(len(items.split("|")) + 2, 1)
    assert "|".join(text for _, text in sorted(labels(maze, trail).items())) == items


@pytest.mark.parametrize(
    "options", [{}, {"grid": "polar"}, {"shape": "heart", "algorithm": "prim"}], ids=str
)
def test_a_long_trail_is_refused_with_a_size_that_would_do(options):
    with pytest.raises(hedgerow.MazeError, match="40 items") as refusal:
        hedgerow.generate(4, seed=1, **options).render("png", trail=range(40))
    size = map(int, re.search(r"a size of (\d+)x(\d+)", str(refusal.value)).groups())
    assert hedgerow.generate(*size, seed=1, **options).render("svg", trail=range(40))


@pytest.mark.parametrize(
    "format, look, message",
    [
        ("png", {"trail": "AB", "cell_size": 6}, "too small to read.*at least"),
        ("pdf", {"trail": "January,February"}, "too small to read"),
        ("svg", {"trail": "日本"}, "the font has no"),
        ("svg", {"trail": " , "}, "must be a word"),
        ("json", {"trail": "AB"}, "not an option"),
    ],
)
def test_refusals(format, look, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(30).render(format, **look)


@pytest.mark.parametrize(
    "trail",
    ["2,4,...", "2,4,...,9", "1,2,4,...,8", "2,2,...,4", "a-Z", "1-999999999999", "ab,...,z"],
)
def test_dots_that_stand_for_no_clear_run_are_refused(trail):
    with pytest.raises(hedgerow.MazeError, match="such as 1-20"):
        hedgerow.generate(30, 1).render("svg", trail=trail)


def test_in_a_book():
    long = ",".join(map(str, range(1, 31)))
    made = hedgerow.make_book("a.pdf", count=4, trail=f"CAT|{long}", level="beginner", seed=1)
    pages = pypdf.PdfReader("a.pdf").pages
    assert sorted(len(one["trail"]) for one in made["puzzles"]) == [3, 3, 30, 30]
    for one in made["puzzles"]:
        text = pages[one["page"] - 1].extract_text()
        assert re.search("letters of CAT|Count from 1 to 30", text)
        assert all(item in text.split("\n", 1)[1] for item in one["trail"])


@pytest.mark.parametrize("kind", [{"floors": 2}, {"weave": 1}], ids=str)
def test_no_item_stands_on_a_stair_or_a_bridge(kind):
    for seed in range(8):
        maze = hedgerow.generate(8, seed=seed, endpoints="longest", **kind)
        taken = set()
        for one, other in maze.passages().tolist():
            if abs(one - other) == 64:
                taken |= {one, other}
            elif abs(one - other) in (2, 16):
                taken.add((one + other) // 2)
        path = [x + 8 * y + 64 * sum(floor) for x, y, *floor in maze.solve().tolist()]
        free = [cell for cell in path[1:-1] if cell not in taken]
        for count in (len(free), 5):  # right items in every cell they can be, and then a few
            items = tuple(str(10 * n) for n in range(1, count + 1))
            laid = trails.lay(data_of(maze).plan, items, None)
            assert taken and not taken & laid.keys()
            assert tuple(laid[cell] for cell in path if cell in laid) == items


def test_a_book_keeps_its_words_in_order_and_gives_short_ones_easier_mazes():
    words = ["ELEPHANTS", "OX", "BUTTERFLY", "CAT"]
    puzzles = hedgerow.make_book("a.pdf", count=4, trail=words, seed=1)["puzzles"]
    assert ["".join(one["trail"]) for one in puzzles] == words
    hardness = [one["difficulty"] for one in puzzles]
    assert max(hardness[1::2]) < min(hardness[::2])


@pytest.mark.parametrize("figure", [{}, {"text": "Maximilian"}], ids=str)
def test_a_key_shows_the_items(figure):
    hedgerow.make_book("a.pdf", layout="worksheet", count=1, trail="7,14,21,28", seed=1, **figure)
    assert "Count in sevens." in pypdf.PdfReader("a.pdf").pages[0].extract_text()
    key = pypdf.PdfReader("a-key.pdf").pages[0].extract_text()
    assert set(re.findall(r"\d+", key)) == {"1", "7", "14", "21", "28"}
