"""What a book has besides its puzzles: its typeface, keepsakes, dividers and the user's pages."""

from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from test_books import page_picture, texts
from test_lessons import PLAIN

import hedgerow
from hedgerow.book import binding
from hedgerow.support import fonts

EASY = {"count": 1, "level": "easy", "grid": "square", "shape": "rectangle", "seed": 1}


def type_on(path, number):
    """Each piece of a page's text, with its font's name and its size."""
    found = []

    def note(text, _, __, font, size):
        if text.strip():
            found.append((text.strip(), font["/BaseFont"].partition("+")[2], size))

    pypdf.PdfReader(path).pages[number - 1].extract_text(visitor_text=note)
    return found


@pytest.mark.parametrize(
    "options, is_for_children",
    [
        (EASY, True),
        (PLAIN | {"trail": "CAT"}, True),
        ({"count": 1, "theme": "sea"}, True),
        (EASY | {"level": "easy-medium"}, False),
        (PLAIN, False),
    ],
)
def test_children_get_their_own_typeface_and_pages(options, is_for_children):
    hedgerow.make_book("b.pdf", title="Příliš žluťoučký œuf, Größe, ¿niño? ’n wêreld", **options)
    (family,) = {font.partition("-")[0] for _, font, _ in type_on("b.pdf", 1) if "Bold" in font}
    assert family == ("HedgerowPrimer" if is_for_children else "DejaVuSans")
    written = texts("b.pdf")
    assert "Příliš žluťoučký œuf" in written[0]
    assert ("This book belongs to" in written[1]) == is_for_children
    assert written[-1].startswith("Certificate") == is_for_children
    assert len(written) % 2 or not is_for_children  # the certificate is a right-hand page


def test_the_primer_does_not_use_a_reserved_name():
    for path in (fonts.PRIMER, fonts.PRIMER_BOLD):
        names = [str(one) for one in TTFont(path)["name"].names if one.nameID not in (0, 13, 14)]
        assert names and not any("Andika" in name or "SIL" in name for name in names)


def test_other_scripts_fall_back_as_real_text_and_an_own_font_wins():
    hedgerow.make_book("b.pdf", title="Nino ნინო", **EASY)
    assert [font for _, font, _ in type_on("b.pdf", 1)[:2]] == [
        "HedgerowPrimer-Bold",
        "DejaVuSans-Bold",
    ]
    hedgerow.make_book("own.pdf", font=fonts.BOLD, **EASY)
    assert b"Primer" not in Path("own.pdf").read_bytes()


@pytest.mark.parametrize("page, per_page", [("5x8in", 1), ("6x9in", 2), ("letter", 4)])
def test_a_child_reads_nothing_under_14_points(page, per_page):
    caption = "Help the little hedgehog find the way home before it gets dark and cold"
    section = PLAIN | {"title": "Go", "note": "Off we go", "width": 5, "trail": "2,4,6"}
    sections = [section | {"captions": caption}, PLAIN | {"width": 5, "keys": 2, "treasures": 2}]
    made = hedgerow.make_book("b.pdf", sections=sections, page=page, per_page=per_page, seed=1)
    pieces = [one for n in range(2, made["puzzles"][-1]["page"] + 1) for one in type_on("b.pdf", n)]
    worded = [(text, size) for text, _, size in pieces if any(map(str.islower, text))]
    small = [text for text, size in worded if size < 14]
    assert len(worded) > 15
    assert all(text.startswith("Maze") or text.endswith(("Beginner", "Easy")) for text in small)


@pytest.mark.parametrize(
    "options, blanks",
    [
        ({}, [6]),
        ({"dividers": "next"}, []),
        ({"blank_backs": True}, [4, 6, 8, 10, 12, 14, 16]),
        ({"blank_backs": True, "dividers": "next"}, [4, 6, 8, 10, 12, 14]),
    ],
)
def test_dividers_can_go_without_blank_pages(options, blanks):
    sections = [PLAIN | {"title": "One", "count": 2}, PLAIN | {"title": "Two"}]
    hedgerow.make_book("b.pdf", sections=sections, **options)
    found = [number for number, text in enumerate(texts("b.pdf"), 1) if not text]
    assert found == [one for one in blanks if one <= len(texts("b.pdf"))]


@pytest.mark.parametrize("show_level", [None, True])
def test_a_worksheet_shows_its_level_only_if_asked(show_level):
    hedgerow.make_book("s.pdf", layout="worksheet", show_level=show_level, **EASY)
    (text,) = texts("s.pdf")
    assert ("Easy" in text, "★" in text) == (bool(show_level),) * 2


def write_own_files(folder):
    """A square picture, and a PDF of two pages that are dark on the left and on the right."""
    Image.new("RGB", (50, 50), "#a00000").save(folder / "red.png")
    canvas = Canvas(str(folder / "own.pdf"), (200, 300))
    for left in (0, 100):
        canvas.rect(left, 0, 100, 300, stroke=0, fill=1)
        canvas.showPage()
    canvas.save()


def test_own_pages_go_where_they_are_asked_for_and_fit_the_trim():
    write_own_files(Path())
    Path("b.toml").write_text(
        'page = "6x9in"\ncount = 1\nwidth = 6\nfront_pages = "red.png"\nback_pages = ["red.png"]\n'
        '[[sections]]\n[[sections]]\npages = ["own.pdf"]\n[[sections]]\n'
    )
    made = hedgerow.make_book("b.pdf", source="b.toml", seed=1)
    assert [one["page"] for one in made["puzzles"]] == [4, 7] and made["pages"] == 9
    for number, dark_half in ((5, np.s_[:, :210]), (6, np.s_[:, 222:])):
        ink = np.asarray(page_picture("b.pdf", number, 1)) < 128
        assert ink[dark_half].all() and ink.mean() == pytest.approx(0.5, abs=0.01)
    for number in (2, 9):
        page = np.asarray(pypdfium2.PdfDocument("b.pdf")[number - 1].render().to_pil())
        rows, columns = np.nonzero(page[..., 0] < 250)
        assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=2) and columns.min() >= 35
        assert np.ptp(columns) > 345 and not np.ptp(page[..., :3], axis=2).any()  # it is grey


@pytest.mark.thorough
def test_several_own_pages_may_be_typed_with_commas_and_spaces():
    write_own_files(Path())
    Path("b.toml").write_text('count = 1\nwidth = 6\nfront_pages = "red.png, own.pdf"')
    typed = {"count": 1, "width": 6, "front_pages": "red.png, own.pdf"}
    for options in ({"source": "b.toml"}, typed):
        assert hedgerow.make_book("b.pdf", **options)["puzzles"][0]["page"] == 6


@pytest.mark.parametrize(
    "line",
    [
        'front_pages = "../red.png"',
        'back_pages = ["../own.pdf"]',
        'cover_art = "../red.png"',
        '[[sections]]\npages = ["../own.pdf"]\n[[sections]]',
    ],
)
def test_a_book_s_file_takes_pages_only_from_its_folder(line):
    write_own_files(Path())
    Path("in").mkdir()
    Path("in/b.toml").write_text(line)
    with pytest.raises(hedgerow.MazeError, match="outside the book's folder"):
        hedgerow.make_book("b.pdf", source="in/b.toml")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"front_pages": b"no picture"}, "not a picture"),
        ({"front_pages": b"%PDF-1.4 cut short"}, "damaged"),
        ({"sections": [{"pages": "red.png", "count": 2}]}, "not an option of a section of your"),
        ({"sections": [{"pages": "red.png"}]}, "needs a section of puzzles"),
        ({"sections": [{"pages": "own.pdf"}, PLAIN], "path": "own.pdf"}, "own.pdf"),
        ({"layout": "worksheet", "certificate": True}, "worksheets have no page"),
        ({"fold": True}, "only with layout=worksheet"),
    ],
)
def test_refusals(options, message):
    write_own_files(Path())
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.make_book(**{"path": "b.pdf"} | options)


@pytest.mark.parametrize(
    "inches, white, cream",
    [((6, 9), 828, 776), ((8.27, 11.69), 780, 730), ((8.5, 11), 590, 550)],
)
def test_the_most_pages_depend_on_the_trim_and_the_paper(inches, white, cream):
    size = (72 * inches[0], 72 * inches[1])
    for paper, most in (("white", white), ("cream", cream)):
        assert not binding.faults(size, most, paper) and binding.faults(size, most + 1, paper)


@pytest.mark.parametrize("page, fault", [("a6", "6 to 11.69 in high"), ("9x9in", "8.5 in wide")])
def test_the_command_names_a_trim_that_cannot_be_bound(run, page, fault):
    done = run("book", "--count", 1, "--width", 5, "--page", page, "-o", "b.pdf")
    assert fault in done.stderr + done.stdout
