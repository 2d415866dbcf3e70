"""Text in any script, and emoji and pictures at the ends."""

import io
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from conftest import outside_program
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image
from scipy import ndimage

import hedgerow

CHEESE = (255, 179, 0)


def ink_of(title, **options):
    pdf = hedgerow.generate(3, seed=1).render("pdf", title=title, **options)
    ink = (
        np.asarray(pypdfium2.PdfDocument(pdf)[0].render(scale=4).to_pil().convert("L"))[:300] < 128
    )
    return ink[ndimage.find_objects(ink.astype(int))[0]]


def test_hebrew_runs_from_right_to_left():
    ink = ink_of("לםםם")  # only the lamed rises above the line
    assert np.flatnonzero(ink[0]).min() > 0.7 * ink.shape[1]
    maze = hedgerow.generate(text="לםםם", endpoints="across", seed=1)
    tops = maze.centres()[maze.passages().ravel()]
    assert tops[tops[:, 1].argmin(), 0] > 0.7 * maze.width and maze.start[0] > maze.finish[0]


@pytest.mark.parametrize("brackets", ["()", "[]"])
def test_brackets_stay_round_their_word(brackets):
    latin = "Level 1 {}Easy{}".format(*brackets)
    alone, mixed = ink_of(latin), ink_of(f"םם {latin}")
    assert (mixed[:, : alone.shape[1]] == alone).mean() > 0.9


def test_arabic_letters_join():
    assert ndimage.label(ink_of("محمد"))[1] == 1


@pytest.fixture
def japanese():
    """A font whose one letter is a bar, four times as wide as it is high."""
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 200), (800, 200), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "bar"])
    builder.setupCharacterMap({ord("迷"): "bar"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "bar": (1000, 0)})
    builder.setupHorizontalHeader()
    builder.save("bar.ttf")
    return "bar.ttf"


def test_the_font_sets_titles_and_they_stay_searchable(japanese):
    ink = ink_of("迷", font=japanese)
    assert ink.mean() > 0.95 and ink.shape[1] / len(ink) == pytest.approx(4, abs=0.3)
    hedgerow.make_book("b.pdf", count=1, title="迷 and שלום", author="محمد", font=japanese)
    found = outside_program("pdftotext", "b.pdf", "-")
    assert all(word in found for word in ("迷", "and", "שלום", "محمد"))


def test_thin_accents_stay_in_an_organic_name():
    maze = hedgerow.generate(18, text="Štěp\nánka", grid="organic")
    ink = np.asarray(Image.open(io.BytesIO(maze.render("png"))).convert("L")) < 250
    ink = ink[ndimage.find_objects(ink.astype(int))[0]]
    assert ink[:8, : ink.shape[1] // 4].any()  # the highest thing is the hook over the S


def picture_of(maze, format, **options):
    data = maze.render(format, **options)
    if format == "pdf":
        return np.asarray(pypdfium2.PdfDocument(data)[0].render().to_pil().convert("RGB"), int)
    if format == "svg":
        import resvg_py

        data = bytes(resvg_py.svg_to_bytes(svg_string=data.decode()))
    picture = Image.open(io.BytesIO(data))
    picture.seek(getattr(picture, "n_frames", 1) - 1)
    return np.asarray(picture.convert("RGB"), int)


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "gif"])
def test_icons_stand_outside_the_doors(format):
    Image.new("RGB", (40, 20), (200, 0, 200)).save("me.png")
    maze = hedgerow.generate(5, 7, seed=1)
    picture = picture_of(maze, format, start_icon="me.png", finish_icon="🧀")
    own, cheese, walls = (
        np.nonzero(np.abs(picture - colour).max(axis=2) < 40)
        for colour in ((200, 0, 200), CHEESE, (27, 31, 36))
    )
    cell = np.ptp(walls[1]) / 5
    assert own[0].max() < walls[0].min() and np.ptp(own[1]) / np.ptp(own[0]) > 1.7
    assert cheese[0].max() > walls[0].max() + 1.4 * cell


def test_an_icon_in_a_pdf_has_no_white_box():
    maze = hedgerow.generate(3, seed=1, start=(1, 1), finish=(2, 2))
    plain, with_icon = (
        (picture_of(maze, "pdf", floor_color="lime", **icon).min(axis=2) > 250).sum()
        for icon in ({}, {"start_icon": "🍓"})
    )
    assert with_icon < plain + 100


def test_a_small_icon_is_smooth():
    Image.fromarray(np.indices((500, 500)).sum(axis=0) % 2 == 0).save("checks.png")
    picture = picture_of(hedgerow.generate(3, seed=1), "png", start_icon="checks.png", cell_size=50)
    assert (np.abs(picture[:40] - 128).max(axis=2) < 10).sum() > 1000


def test_a_white_icon_has_a_dark_edge():
    maze = hedgerow.generate(3, seed=1)
    grey = picture_of(maze, "png", start_icon="☁️", cell_size=300).mean(axis=2)
    is_dark = grey[:300] < 100  # above the arrow
    assert ndimage.binary_fill_holes(is_dark).sum() > 5 * is_dark.sum() > 0


def test_an_icon_in_grey_ink_is_an_outline():
    maze = hedgerow.generate(5, seed=1)
    assert b"<image" not in maze.render("svg", start_icon="🐭", start_color="black")
    assert len(maze.render("svg", start_icon="🐭")) < len(maze.render("svg")) + 15_000


@pytest.mark.thorough
def test_a_book_has_colour_icons_only_on_its_cover():
    hedgerow.make_book("b.pdf", count=2, theme="sea", seed=1, cover="c.pdf")
    assert b"/DeviceRGB" not in Path("b.pdf").read_bytes()
    assert b"/DeviceRGB" in Path("c.pdf").read_bytes()


@pytest.mark.thorough
@pytest.mark.parametrize("emoji", ["🐙", "🐳", "🦖"])
def test_an_icon_does_not_cover_its_figure(emoji):
    Image.new("RGB", (9, 9), (200, 0, 200)).save("me.png")
    for seed in range(3):
        maze = hedgerow.generate(12, shape=emoji, grid="organic", seed=seed, endpoints="across")
        plain, with_icons = (
            (picture_of(maze, "png", floor_color="lime", **icons) == (0, 255, 0)).all(axis=2).sum()
            for icons in (
                {"start_icon": "✔", "finish_icon": "✔"},
                dict.fromkeys(("start_icon", "finish_icon"), "me.png"),
            )
        )
        assert with_icons > 0.998 * plain


def test_an_emoji_is_a_solid_outline_whose_recipe_needs_no_font():
    maze = hedgerow.generate(30, shape="🥚", seed=1)
    assert maze.cell_count / maze.width / maze.height == pytest.approx(np.pi / 4, abs=0.04)
    assert maze.recipe.isascii() and hedgerow.from_recipe(maze.recipe) == maze
    with pytest.raises(hedgerow.MazeError, match="neither one emoji"):
        maze.render("svg", start_icon="mouse")
