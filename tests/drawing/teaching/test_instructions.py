"""Instructions, read back from the files' own text."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pypdf
import pytest
from PIL import Image

import hedgerow

SVG = "{http://www.w3.org/2000/svg}"
MAZE = hedgerow.generate(9, seed=1, endpoints="across")


def layer(name, maze=MAZE, **look):
    return ElementTree.fromstring(maze.render("svg", **look)).find(f"{SVG}g[@id='{name}']")


def said(**look):
    found = layer("instruction", **look)
    return "" if found is None else " ".join(one.text for one in found.iter(f"{SVG}text"))


def in_pdf(page):
    """Each line of a page, with its size and its height on the page."""
    lines = []
    page.extract_text(visitor_text=lambda text, _, at, __, size: lines.append((text, size, at[5])))
    return [(text.strip(), size, height) for text, size, height in lines if text.strip()]


@pytest.mark.parametrize(
    "look, text",
    [
        ({}, ""),
        ({"trail": "7,14,21,28"}, "Count in sevens."),
        ({"trail": "3,8,13"}, "Count in fives. Begin at 3."),
        ({"trail": "25,50,75"}, "Count in steps of 25."),
        ({"trail": "30,27,24,21"}, "Count back in threes from 30."),
        ({"trail": "11,0,-11"}, "Count back in steps of 11 from 11."),
        ({"trail": "4,5,6,7"}, "Count from 4 to 7."),
        ({"trail": "1,4,9,16,25"}, "Follow 1, 4, 9, …"),
        ({"trail": "red,blue"}, "Follow red, blue"),
        ({"trail": "CAT"}, "Follow the letters of CAT."),
        ({"trail": "CAT", "instruction": "None"}, ""),
        ({"instruction": "<b>{x} & {@y}"}, "<b>{x} & {@y}"),
    ],
)
def test_what_is_said(look, text):
    assert said(**look) == text


def test_in_another_language():
    assert said(trail="1,4,9,16", language="de") not in ("", said(trail="1,4,9,16"))


@pytest.mark.parametrize(
    "instruction, blanks",
    [("Find the word.", 3), ("Locate it.", 3), ("Spell “cat”!", 0), ("none", 0), (None, 0)],
)
def test_a_hidden_word_has_a_blank_for_each_letter(instruction, blanks):
    look = {"trail": "CAT", "instruction": instruction}
    lines = layer("instruction.blanks", **look)
    assert (0 if lines is None else lines[0].get("d").count("M")) == blanks
    assert layer("instruction.word", **look) is None
    if blanks:
        filled = layer("instruction.word", solution=True, **look)
        assert [one.text for one in filled.iter(f"{SVG}text")] == list("CAT")


@pytest.mark.parametrize(
    "maze", [MAZE, hedgerow.generate(1, 3), hedgerow.generate(4, grid="polar")]
)
def test_a_picture_s_maze_stays_where_it_was(maze):
    plain, worded = (
        np.asarray(Image.open(io.BytesIO(maze.render("png", **look))))
        for look in ({}, {"instruction": "Help the mouse to find its way home."})
    )
    assert np.array_equal(worded[: len(plain) - 1, : plain.shape[1] - 1], plain[:-1, :-1])
    below = worded[len(plain) :, :, :3].min(axis=2) < 128
    assert below.any() and not below[-1].any() and not below[:, [0, -1]].any()


@pytest.mark.parametrize("page, least", [("a4", 16), ("a5", 14), ("3x4in", 7)])
def test_a_page_has_it_whole_above_the_maze(page, least):
    text = "Help the little mouse to find its way home before it gets dark, and then colour it in."
    file = MAZE.render("pdf", trail="1,2,3", instruction=text, page=page)
    lines = in_pdf(pypdf.PdfReader(io.BytesIO(file)).pages[0])
    words = [line for line in lines if re.search("[a-z]", line[0])]
    assert " ".join(line for line, _, _ in words) == text
    assert min(size for _, size, _ in words) >= least
    assert min(at for *_, at in words) > max(line[2] for line in lines if line not in words)


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "html"])
@pytest.mark.parametrize("task", [{"trail": "CAT"}, {"quiz": b"How many legs has a cat?,4,2,3"}])
def test_the_file_reads_back(format, task):
    MAZE.save(f"a.{format}", instruction="Find the word.", **task)
    assert hedgerow.load(f"a.{format}") == MAZE


def test_a_saved_page_takes_no_words_for_markup():
    page = MAZE.render("html", instruction="<i>Go</i>", quiz=b"Is <b> a tag or not?,yes,no")
    assert b"<i>Go" not in page and b"Is <b>" not in page


def test_where_there_is_none():
    torus = hedgerow.generate(8, wrap="torus", seed=1)
    assert layer("instruction", torus, trail="AB", seamless=True) is None
    for format in ("gif", "laser"):
        with pytest.raises(hedgerow.MazeError, match="not an option"):
            MAZE.render(format, instruction="Go.")
