import re
import shutil
from pathlib import Path

import pypdf
import pytest
from PIL import Image
from test_books import texts

import hedgerow

EXAMPLES = Path(__file__).parents[2] / "examples"
BOOK = """
title = "Mine"
subtitle = "A second line"
author = "By me"
copyright = "All mine"
rules = "Go on."
blank-backs = true
labels = { maze = "Puzzle" }

[[sections]]
title = "First"
count = 1
level = "Beginner"
start_icon = "me.png"

[[sections]]
recipes = ["9x9_prim_seed-2", "5x5_wilson_seed-1_endpoints-corners"]
captions = ["One, two", "Three"]
"""


def test_a_book_is_a_file(run):
    Path("books").mkdir()
    Path("books/mine.toml").write_text("\ufeff" + BOOK, newline="\r\n")
    Image.new("RGB", (9, 9), "red").save("books/me.png")
    run("book", "books/mine.toml", "--title", "Ours")
    pages = texts("books/mine.pdf")
    assert re.fullmatch("Ours A second line .* By me", pages[0]) and pages[1] == "All mine"
    assert "Go on. The answers begin on page 13." in pages[2] and pages[4].startswith("First")
    assert all(pages[6 + 2 * n].startswith(f"Puzzle {n + 1}") for n in range(3))
    assert pages[7:12:2] == [""] * 3 and "One, two" in pages[8] and "Three" in pages[10]
    assert pypdf.PdfReader("books/mine.pdf").pages[6].images
    made = hedgerow.make_book("b.pdf", source="books/mine.toml")
    assert hedgerow.from_recipe(made["puzzles"][1]["recipe"]).passages().tolist() == (
        hedgerow.generate(9, algorithm="prim", seed=2).passages().tolist()
    )


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("subtitle", "subtitel", "key subtitel.*did you mean subtitle"),
        ('"Beginner"', '"tricky"', "section 1, key level"),
        ("count = 1", 'page = "a5"', "section 1, key page.*whole book"),
        ("9x9_prim", "9x9_prm", "section 2, key"),
        ('"Mine"', "“Mine”", "line 2.*straight quotes"),
        ("subtitle", "cover = true\nsubtitle", 'cover takes .* "cover.pdf"'),
        ("maze =", "mace =", "key labels.*'mace'"),
        pytest.param('"Mine"', "[" * 5000 + "]" * 5000, "nested too deeply", id="deep list"),
        pytest.param("author", "a." * 50_000 + "a", "nested too deeply", id="deep key"),
        pytest.param("count = 1", "count = " + "9" * 5000, "too many digits", id="long number"),
        pytest.param('"Mine"', f"[0x{'f' * 5000}]", "a huge number", id="long hex number"),
    ],
)
def test_a_mistake_names_its_key(old, new, message):
    Path("b.toml").write_text(BOOK.replace(old, new).replace("me.png", "🐭"))
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.make_book(source="b.toml")


@pytest.mark.parametrize(
    "name, trim, page, kinds",
    [
        ("little-explorers", (8.5, 11), 0.002252, "weave reveal contour keys treasures hazards"),
        ("the-long-way", (7, 10), 0.0025, "weave reveal organic expert polar floors"),
    ],
)
@pytest.mark.thorough
def test_an_example_and_its_cover(name, trim, page, kinds):
    made = hedgerow.make_book(source=shutil.copy(EXAMPLES / f"{name}.toml", "."), cover="c.pdf")
    recipes = " ".join(puzzle["recipe"] for puzzle in made["puzzles"])
    assert all(kind in recipes for kind in kinds.split())
    leaves = -(-len(pypdf.PdfReader(f"{name}.pdf").pages) // 2)
    (cover,) = pypdf.PdfReader("c.pdf").pages
    inches = (2 * trim[0] + 2 * leaves * page + 0.25, trim[1] + 0.25)
    assert [float(side) / 72 for side in cover.mediabox[2:]] == pytest.approx(inches, abs=1e-3)
    assert made["title"] in texts("c.pdf")[0]


@pytest.mark.thorough
def test_the_page_limit_depends_on_the_trim(run):
    small = ("--count", 480, "--width", 4, "--grid", "square", "--shape", "rectangle")
    assert "590" in run("book", *small, "--page", "letter", "-o", "b.pdf").stderr
