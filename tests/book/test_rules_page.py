import pytest
from test_books import texts

import hedgerow

RULES = {
    "dot": "Begin at the dot",
    "icons": "Follow the arrows from one picture to the other",
    "picture": "Shade in your path to see a picture.",
    "trail": "The letters or numbers show the way.",
    "weave": "Paths cross over and under each other.",
    "wrap": "A path that leaves by one edge comes in at the other.",
    "stairs": "A stair leads to the one with the same letter or number.",
    "stars": "More stars mean a harder maze.",
}
PLAIN = {"count": 1, "width": 8, "grid": "square", "shape": "rectangle"}


def rules_in(sections):
    """The names of the rules that the book prints, and whether its puzzles have several levels."""
    made = hedgerow.make_book("b.pdf", sections=sections, seed=1)
    page = texts("b.pdf")[1]
    assert page.startswith("How to play")
    printed = {name for name, rule in RULES.items() if rule in page}
    return printed, len({puzzle["level"] for puzzle in made["puzzles"]}) > 1


@pytest.mark.parametrize(
    "section, rules",
    [
        (PLAIN, {"dot"}),
        (PLAIN | {"start_icon": "🐭"}, {"icons"}),
        (PLAIN | {"finish_icon": "🧀"}, {"icons"}),
        ({"reveal": "L"}, {"dot", "picture"}),
        (PLAIN | {"trail": "CAT"}, {"dot", "trail"}),
        (PLAIN | {"weave": 1}, {"dot", "weave"}),
        (PLAIN | {"wrap": "cylinder"}, {"dot", "wrap"}),
        (PLAIN | {"floors": 2}, {"dot", "stairs"}),
    ],
)
def test_a_rule_is_printed_only_if_a_puzzle_needs_it(section, rules):
    assert rules_in([section])[0] == rules
    among_plain_ones, has_levels = rules_in([PLAIN, section, PLAIN])
    assert among_plain_ones - {"stars"} == rules | {"dot"}
    assert ("stars" in among_plain_ones) == has_levels


@pytest.mark.parametrize("level, rules", [("easy", {"dot"}), ("beginner-easy", {"dot", "stars"})])
def test_the_stars_are_explained_only_if_they_differ(level, rules):
    section = {"count": 2, "level": level, "grid": "square", "shape": "rectangle"}
    assert rules_in([section])[0] == rules
