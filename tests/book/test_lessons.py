import re

import numpy as np
import pytest
from test_books import page_picture, texts

import hedgerow
from hedgerow.book import lessons

RULES = {
    "plain": "Begin at the dot",
    "icons": "Follow the arrows from one picture to the other",
    "reveal": "Shade in your path to see a picture.",
    "trail": "The letters or numbers show the way.",
    "quiz": "Questions (Maze",
    "weave": "Paths cross over and under each other.",
    "wrap": "A path that leaves by one edge comes in at the other.",
    "floors": "A stair leads to the one with the same letter or number.",
    "keys": "Keys and locks (Maze",
    "treasures": "Collect every treasure",
    "hazards": "Dangers (Maze",
    "starts": "False starts (Maze",
}
PLAIN = {"count": 1, "width": 7, "grid": "square", "shape": "rectangle"}
KINDS = {
    "icons": PLAIN | {"start_icon": "🐭"},
    "reveal": {"reveal": "L"},
    "trail": PLAIN | {"trail": "CAT"},
    "quiz": PLAIN | {"quiz": "add:10", "width": 5},
    "weave": PLAIN | {"weave": 1},
    "wrap": PLAIN | {"wrap": "cylinder"},
    "floors": PLAIN | {"floors": 2},
    "keys": PLAIN | {"keys": 2},
    "treasures": PLAIN | {"treasures": 2},
    "hazards": PLAIN | {"hazards": 2},
    "starts": PLAIN | {"starts": 2},
}


def pages_with(rule):
    return [number for number, text in enumerate(texts("b.pdf"), 1) if rule in text]


@pytest.mark.thorough
@pytest.mark.parametrize("titled", [False, True])
def test_each_kind_is_explained_once_just_before_it_appears(titled):
    title = {"title": "Next"} if titled else {}
    sections = [PLAIN, *(section | title for section in KINDS.values()), KINDS["weave"]]
    made = hedgerow.make_book("b.pdf", sections=sections, seed=1)
    written = texts("b.pdf")
    for rule, puzzle in zip(RULES.values(), made["puzzles"], strict=False):
        assert [n for n, text in enumerate(written, 1) if rule in text] == [puzzle["page"] - 1]
        assert written[puzzle["page"] - 1].startswith(f"Maze {puzzle['number']}")
    (key,) = [n for n, text in enumerate(written, 1) if text.startswith("Answers Maze 1 ")]
    assert pages_with(f"The answers begin on page {key}.") and made["pages"] == len(written)


def test_lessons_that_do_not_fit_a_divider_get_a_page():
    section = PLAIN | {
        "title": "All",
        "width": 5,
        "height": 4,
        "keys": 1,
        "treasures": 1,
        "weave": 1,
        "start_icon": "🐭",
    }
    made = hedgerow.make_book("b.pdf", sections=[PLAIN, section], page="9x6in", seed=1)
    pages = [pages_with(RULES[name]) for name in ("icons", "weave", "keys", "treasures")]
    assert pages == [[5], [5], [6], [6]] and made["puzzles"][1]["page"] == 7


def test_an_example_is_drawn_beside_its_rule():
    hedgerow.make_book("b.pdf", **PLAIN)
    grey = np.asarray(page_picture("b.pdf", 2))
    assert (grey == 110).sum() > 5000 and (grey == 0).sum() > 10_000  # walls, and a route


@pytest.mark.parametrize("name", ["weave", "wrap", "floors"])
def test_an_example_s_route_uses_what_it_explains(name):
    route = hedgerow.from_recipe(str(lessons._maze_for(name).recipe)).solve()
    steps = np.abs(np.diff(route, axis=0))
    assert steps[:, 2].any() if name == "floors" else steps.max() > 1


@pytest.mark.parametrize("page", ["5x8in", "6x9in", "letter"])
def test_the_quiz_s_example_keeps_its_question_on_a_full_page(page):
    section = KINDS["quiz"] | {"title": "Sums", "width": 3, "start_icon": "🐭", "wrap": "cylinder"}
    hedgerow.make_book("b.pdf", sections=[PLAIN, section], page=page, seed=1)
    (number,) = pages_with(RULES["quiz"])
    assert re.search(r"\d\+\d", texts("b.pdf")[number - 1])


def test_the_user_s_rules_replace_all_the_lessons():
    hedgerow.make_book("b.pdf", sections=[PLAIN, KINDS["weave"]], rules="Have fun.")
    assert pages_with("Have fun.") == [2] and not any(map(pages_with, RULES.values()))


@pytest.mark.parametrize("level, is_explained", [("easy", False), ("beginner-easy", True)])
def test_the_stars_are_explained_only_if_they_differ(level, is_explained):
    hedgerow.make_book("b.pdf", count=2, level=level, grid="square", shape="rectangle", seed=1)
    assert bool(pages_with("More stars mean a harder maze.")) == is_explained
