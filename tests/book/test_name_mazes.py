import name_oracle
import numpy as np
import pypdf
import pypdfium2
import pytest

import hedgerow
from hedgerow.book import line_breaks, syllables
from hedgerow.grids import organic

ONE_LINE = [
    *("Anna", "Muhammad", "Jiří", "Lilli", "Zoë", "Ali", "Li", "Christopher", "Anne-Marie"),
    *(
        "Mary Jane",
        "O'Brien",
        "Nguyễn",
        "Tomáš",
        "Björn",
        "Þórdís",
        "Łucja",
        "Çağrı",
        "Taj",
        "WILL",
    ),
    *("Александра", "Юрий", "Ελένη", "ნინო", "ალექსანდრე", "Անի", "שרה", "יהונתן כהן"),
]
SEVERAL_LINES = [
    *("Kristýna\nKratochvílová", "Magdaléna\nKřivohlávková", "Jean-Baptiste\nVilleneuve"),
    *("Anne-\nMarie", "ana\nJürgen\nLi", "Jo\n\nMaximilian", "Анна\nКаренина", "דוד\nבן גוריון"),
]
JOINED = ["محمد", "فاطمة", "سارة", "محمد\nعلي", "عبد\nالرحمن"]


def assert_passes_every_letter(maze, text):
    picture, count = name_oracle.letter_picture(text, is_joined=text in JOINED)
    assert name_oracle.letters_passed(maze, picture) == list(range(1, count + 1))


@pytest.mark.parametrize("text", ONE_LINE + SEVERAL_LINES + JOINED)
@pytest.mark.parametrize(
    "grid",
    [
        "square",
        *(
            pytest.param(name, marks=pytest.mark.thorough)
            for name in ("hex", "triangle", "octagon", "organic", "contour")
        ),
    ],
)
def test_the_route_passes_every_letter_in_order(text, grid):
    maze = hedgerow.generate(text=text, grid=grid, seed=len(text), endpoints="across")
    assert_passes_every_letter(maze, text)
    assert name_oracle.false_branches(maze) >= len(text) / 2


@pytest.mark.parametrize("text", ["שרה", "محمد"])
def test_a_right_to_left_name_begins_on_the_right(text):
    maze = hedgerow.generate(text=text, seed=1, endpoints="across")
    assert maze.start[0] > 0.9 * maze.width and maze.finish[0] < 0.1 * maze.width


def test_a_combining_accent_stays_with_its_letter():
    assert name_oracle.letter_picture("Ọlá\N{COMBINING DOT BELOW}x\u0301", is_joined=True)[1] == 4


@pytest.mark.thorough
@pytest.mark.parametrize("options", [{}, {"layout": "book", "page": "A4"}])
def test_a_whole_class(options):
    """Each name is on as few lines as it can be, and few grids are laid out in vain."""
    texts = ONE_LINE + SEVERAL_LINES[:3]
    names = [" ".join(text.split()) for text in texts]
    before = organic._layout.cache_info().misses
    made = hedgerow.make_book("s.pdf", text=names, seed=1, **{"layout": "worksheet"} | options)
    assert organic._layout.cache_info().misses - before <= 2.5 * len(names)
    assert [puzzle["text"] for puzzle in made["puzzles"]] == names
    for puzzle, text in zip(made["puzzles"], texts, strict=True):
        maze = hedgerow.from_recipe(puzzle["recipe"])
        assert_passes_every_letter(maze, text)
        assert name_oracle.false_branches(maze) >= 5


@pytest.mark.parametrize("page", [None, "A4"])
def test_each_sheet_is_turned_as_its_name_needs(page):
    names = ["Eva", "Kristýna Kratochvílová", "Magdaléna Křivohlávková", "Max"]
    hedgerow.make_book("s.pdf", layout="worksheet", text=names, page=page, seed=1)
    sheets = pypdf.PdfReader("s.pdf").pages
    assert [sheet.mediabox.width // 1 for sheet in sheets] == [595, 841, 841, 595]
    assert pypdf.PdfReader("s-key.pdf").pages[0].mediabox.width // 1 == 595
    for name, sheet in zip(names, pypdfium2.PdfDocument("s.pdf"), strict=True):
        assert name in sheet.get_textpage().get_text_bounded()
        rows, columns = np.nonzero(np.asarray(sheet.render().to_pil().convert("L")) < 128)
        margins = columns.min(), sheet.get_width() - columns.max(), sheet.get_height() - rows.max()
        assert all(30 < margin < 45 for margin in margins)


def test_a_turned_sheet_can_be_read_back():
    made = hedgerow.make_book("s.pdf", layout="worksheet", text="Muhammad,Eva", seed=1)
    writer = pypdf.PdfWriter()
    writer.add_page(pypdf.PdfReader("s.pdf").pages[0])
    writer.write("one.pdf")
    assert hedgerow.load("one.pdf").recipe == made["puzzles"][0]["recipe"]


def test_a_bound_book_keeps_its_page():
    hedgerow.make_book("b.pdf", text="Eva,Muhammad", page="A4", seed=1)
    assert {page.mediabox.width // 1 for page in pypdf.PdfReader("b.pdf").pages} == {595}


@pytest.mark.parametrize("grid", ["organic", "square"])
def test_only_the_letters_are_tinted(grid):
    """The lane between two lines is the longest stretch of a sheet without any."""
    hedgerow.make_book("s.pdf", layout="worksheet", text="Eva\\nMax", grid=grid, seed=1)
    grey = np.asarray(pypdfium2.PdfDocument("s.pdf")[0].render(scale=2).to_pil().convert("L"))
    tinted_rows = np.flatnonzero((grey == 0xE4).sum(axis=1) > 60)
    assert (np.diff(tinted_rows) > 20).sum() == 1


@pytest.mark.parametrize("page", ["A4", "fit"])
def test_only_the_letters_are_tinted_in_a_single_pdf(page):
    pdf = hedgerow.generate(40, text="Eva\nMax", seed=1).render("pdf", page=page)
    colours = np.asarray(pypdfium2.PdfDocument(pdf)[0].render(scale=2).to_pil().convert("RGB"))
    tinted_rows = np.flatnonzero((colours == (0xEE, 0xE2, 0xC0)).all(axis=2).any(axis=1))
    assert (np.diff(tinted_rows) > 20).sum() == 1


def test_a_long_name_s_answer_is_as_wide_as_the_key():
    hedgerow.make_book("s.pdf", layout="worksheet", text="Muhammad", grid="square", seed=1)
    grey = np.asarray(pypdfium2.PdfDocument("s-key.pdf")[0].render().to_pil().convert("L"))
    assert np.ptp(np.flatnonzero((grey < 128).any(axis=0))) > 0.75 * grey.shape[1]


@pytest.mark.parametrize(
    "options, advice",
    [
        ({"text": "Mary Jane", "grid": "hex"}, "grid=organic"),
        ({"text": "Christopher Robinson", "grid": "organic", "fold": True}, "page=A3"),
    ],
)
def test_the_advice_for_a_name_that_does_not_fit(options, advice):
    with pytest.raises(hedgerow.MazeError, match=f"what would fit: {advice}"):
        hedgerow.make_book("s.pdf", layout="worksheet", seed=1, **options)


@pytest.mark.parametrize(
    "text, ems, lines",
    [
        ("Muhammad", 7, "Muhammad"),
        ("Muhammad", 5.5, "Muham-|mad"),
        ("Mary Jane", 7, "Mary Jane"),
        ("Mary Jane", 5, "Mary|Jane"),
        ("Anne-Marie", 5, "Anne-|Marie"),
        ("Christopher", 6, "Chris-|topher"),
        ("Eva Kratochvílová", 6, "Eva|Kratoch-|vílová"),
        ("Александра", 6, "Алек-|сандра"),
    ],
)
def test_line_breaks(text, ems, lines):
    assert "|".join(line_breaks.within(text, None, ems).lines) == lines


@pytest.mark.parametrize(
    "name", ["Mu-ham-mad", "Mat-thew", "Alek-san-dra", "Mi-chael", "Та-тья-на", "Δη-μή-τρης", "Eva"]
)
def test_syllables(name):
    assert "-".join(syllables.of(name.replace("-", ""))) == name


def test_a_name_is_hyphenated_only_where_it_must_be():
    (puzzle,) = hedgerow.make_book("b.pdf", text="Muhammad", page="A5", seed=1)["puzzles"]
    assert_passes_every_letter(hedgerow.from_recipe(puzzle["recipe"]), "Muham-\nmad")
    (puzzle,) = hedgerow.make_book("b.pdf", text="Muhammad", level="medium", seed=1)["puzzles"]
    assert_passes_every_letter(hedgerow.from_recipe(puzzle["recipe"]), "Muhammad")


@pytest.mark.thorough
def test_a_refusal_names_the_name_as_it_was_typed():
    with pytest.raises(hedgerow.MazeError, match="'Anne-Marie Kratochvílová' will not fit"):
        hedgerow.make_book("b.pdf", text="Anne-Marie Kratochvílová", page="4x5in")


@pytest.mark.thorough
def test_a_quiz_that_has_no_room_in_a_name_is_given_as_the_cause():
    options = {
        "layout": "worksheet",
        "quiz": "add:20",
        "level": "beginner",
        "page": "A3",
        "seed": 1,
    }
    assert hedgerow.make_book("s.pdf", text="Anna", **options)["puzzles"][0]["answers"]
    with pytest.raises(hedgerow.MazeError, match=r"quiz needs larger.*'Muhammad'") as refusal:
        hedgerow.make_book("s.pdf", text="Muhammad", **options)
    assert "easier" not in str(refusal.value)
