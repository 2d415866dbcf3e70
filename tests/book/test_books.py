import json
import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from conftest import outside_program
from PIL import Image
from scipy import ndimage

import hedgerow

TITLE = "Bludiště pro ნინო <b> & (co)"


def texts(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def page_picture(path, number, scale=2):
    return pypdfium2.PdfDocument(path)[number - 1].render(scale=scale).to_pil().convert("L")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    return path, hedgerow.make_book(path, count=40, page="6x9in", title=TITLE, seed=3)


@pytest.mark.thorough
def test_puzzles_vary_and_rise(book):
    puzzles = book[1]["puzzles"]
    mazes = [hedgerow.from_recipe(puzzle["recipe"]) for puzzle in puzzles]
    assert len(set(mazes)) == 40 and len({maze.grid for maze in mazes}) == 4
    assert len({puzzle["recipe"].split("_")[1] for puzzle in puzzles}) >= 4
    assert [maze.stats().difficulty for maze in mazes] == [p["difficulty"] for p in puzzles]
    assert all(one["difficulty"] <= other["difficulty"] for one, other in pairwise(puzzles))
    assert (puzzles[0]["level"], puzzles[-1]["level"]) == ("easy", "hard")


def test_pages_and_text(book):
    path, manifest = book
    pages, written = pypdf.PdfReader(path).pages, texts(path)
    assert len(pages) == manifest["pages"] == 52
    assert all(tuple(page.mediabox) == (0, 0, 432, 648) and not page.annotations for page in pages)
    assert TITLE in written[0]
    for puzzle in manifest["puzzles"]:
        assert re.fullmatch(
            rf"Maze {puzzle['number']} ?[★☆]{{5}} \w+ {puzzle['page']}", written[puzzle["page"] - 1]
        )
    assert re.findall(r"Maze (\d+)", " ".join(written[42:])) == [str(n) for n in range(1, 41)]


def test_lines_and_type_are_thick_enough(book):
    code = b" ".join(page.get_contents().get_data() for page in pypdf.PdfReader(book[0]).pages)
    assert min(map(float, re.findall(rb"([\d.]+) w\s", code))) >= 0.75
    assert min(map(float, re.findall(rb"([\d.]+) Tf", code))) >= 7
    assert not re.search(rb" (rg|RG|gs)\s", code)  # no colour, and no transparency


def test_fonts_are_embedded(book):
    fonts = outside_program("pdffonts", book[0]).splitlines()[2:]
    assert fonts and all("DejaVu" in font and font.split()[-5] == "yes" for font in fonts)


def test_nothing_is_in_the_margins(book):
    outside_program("pdftoppm", "-gray", "-r", 48, book[0], "page")
    for number, path in enumerate(sorted(Path().glob("page-*")), 1):
        y, x = np.nonzero(np.asarray(Image.open(path)) < 250)
        left, right = x.min() / 48, 6 - x.max() / 48
        inside, outside = (left, right) if number % 2 else (right, left)
        assert inside >= 0.6 and min(outside, y.min() / 48, 9 - y.max() / 48) >= 0.45
    assert number == 52


def test_each_answer_belongs_to_its_puzzle():
    manifest = hedgerow.make_book(
        "b.pdf", count=4, grid="square", shape="rectangle", level="easy", seed=1
    )
    key = page_picture("b.pdf", manifest["puzzles"][-1]["page"] + 1, 3)
    width, height = key.size
    for index, puzzle in enumerate(manifest["puzzles"]):
        maze = hedgerow.from_recipe(puzzle["recipe"])
        page = page_picture("b.pdf", puzzle["page"], 3)
        left, top = index % 2 * width // 2, index // 2 * height // 2
        answer = np.asarray(key.crop((left, top, left + width // 2, top + height // 2)))
        for walls, grey in (
            (np.asarray(page) < 40, None),
            (abs(answer.astype(int) - 140) < 8, answer),
        ):
            rows, columns = (
                np.flatnonzero(c > 0.5 * c.max()) for c in (walls.sum(1), walls.sum(0))
            )
            y = np.linspace(rows[0] + 2, rows[-1] - 2, 2 * maze.height + 1).astype(int)
            x = np.linspace(columns[0] + 2, columns[-1] - 2, 2 * maze.width + 1).astype(int)
            tiles = walls[np.ix_(y, x)]
            tiles[1::2, 1::2] = False  # the marks are ink too
            assert np.array_equal(tiles, maze.to_array())
            if grey is not None:
                crossed = np.argwhere(grey[np.ix_(y, x)][1:-1, 1:-1] < 60)[:, ::-1]
                moves = maze.solve()[:-1] + maze.solve()[1:]
                assert sorted(crossed[crossed.sum(1) % 2 == 1].tolist()) == sorted(moves.tolist())


@pytest.mark.thorough
@pytest.mark.parametrize("count, inches", [(118, 0.625), (119, 0.75), (239, 0.875)])
def test_the_gutter_grows_with_the_pages(count, inches):
    """These books have 150, 151 and 301 pages. A page's number is centred between its margins."""
    hedgerow.make_book(
        "b.pdf", count=count, width=4, grid="square", shape="rectangle", page="5x8in"
    )
    foot = np.asarray(page_picture("b.pdf", 3, 4))[-4 * 50 :]
    middle = np.ptp(inked := np.nonzero(foot < 128)[1]) / 2 + inked.min()
    assert 2 * middle / 4 / 72 - 4.5 == pytest.approx(inches, abs=0.02)


def test_the_same_seed_gives_the_same_book(run):
    run("book", "--count", 5, "--per-page", 4, "--seed", 1, "-o", "a.pdf", "--manifest", "a.json")
    manifest = hedgerow.make_book("b.pdf", count=5, per_page=4, seed=1)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert json.loads(Path("a.json").read_text()) == manifest


def test_worksheets_have_a_name_line_and_a_separate_key():
    hedgerow.make_book(
        "sheets.pdf", layout="worksheet", count=6, per_page=2, answers_per_page=6, page="letter"
    )
    assert [("Name" in text and "Date" in text) for text in texts("sheets.pdf")] == [True] * 3
    assert [text.count("Maze ") for text in texts("sheets-key.pdf")] == [6]


def test_own_choices():
    manifest = hedgerow.make_book("b.pdf", count=4, text="Eva,Max", grid="hex", algorithm="prim")
    assert all(re.match(r"\w+_prim_.*grid-hex.*mask-", p["recipe"]) for p in manifest["puzzles"])
    manifest = hedgerow.make_book("b.pdf", count=10, level="beginner-expert", seed=1)
    assert len({puzzle["level"] for puzzle in manifest["puzzles"]}) == 5


def test_a_book_of_octagons():
    manifest = hedgerow.make_book("b.pdf", count=6, grid="octagon", seed=1)
    assert {hedgerow.from_recipe(p["recipe"]).grid for p in manifest["puzzles"]} == {"octagon"}


def test_long_words_turn_the_default_page():
    hedgerow.make_book("book.pdf", count=2, text="Eva,Charlotte", title="Two\\nlines")
    hedgerow.generate(text="Anna").save("maze.pdf")
    assert [
        pypdf.PdfReader(name).pages[0].mediabox.width // 1 for name in ("book.pdf", "maze.pdf")
    ] == [841] * 2
    assert texts("book.pdf")[0].startswith("Two lines")


@pytest.mark.parametrize(
    "options, message",
    [
        ({"text": "Eva,Charlotte", "page": "3x3in"}, "'Charlotte' will not fit.*page=A4"),
        ({"page": "5x8in", "per_page": 6, "level": "expert"}, "nearest is .*fit: per_page=1"),
        ({"text": "Jo", "level": "expert", "page": "a5"}, "'Jo' cannot be made expert"),
        ({"layout": "worksheet", "author": "A"}, "author: worksheets have no page"),
        ({"blurb": "B"}, "only with cover"),
        ({"count": 3, "captions": ["a", "b"]}, "2 captions for 3"),
        ({"width": 200}, "room for a pencil"),
        ({"width": 2, "height": 2, "grid": "square", "shape": "rectangle"}, "only 4 different"),
        ({"title": "迷路"}, "the font has no"),
        ({"per_page": 3}, "one of 1, 2, 4, 6"),
    ],
)
@pytest.mark.thorough
def test_refusals(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.make_book("book.pdf", **options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("page", [None, "a4"])
@pytest.mark.thorough
def test_a_class_gets_a_sheet_each_in_order_at_one_level(page):
    names = ["Zoë", "Muhammad", "Christopher", "Wolfeschlegelsteinha", "ალექსანდრე", "Al"]
    made = hedgerow.make_book(
        "s.pdf", layout="worksheet", text=names, page=page, title="3B", seed=1
    )
    assert all(name in text for name, text in zip(names, texts("s.pdf"), strict=True))
    assert len({puzzle["level"] for puzzle in made["puzzles"]}) == 1
    assert all(text.startswith("3B") for text in texts("s-key.pdf"))
    assert [one.mediabox.width // 1 for one in pypdf.PdfReader("s.pdf").pages[:2]] == [595, 841]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë\nAl\n",
        "\ufeffClass 3B\r\n\r\n1. Zoë\r\n2. Al\r\n\r\n",
        "Surname;First name;Age\nA;Zoë;7\nB;Al;8\n;Total;15\n",
        "Zoë, Al",
    ],
)
def test_a_file_of_names(content):
    Path("class.csv").write_text(content, newline="")
    made = hedgerow.make_book("s.pdf", layout="worksheet", names="class.csv", grid="square")
    assert [puzzle["text"] for puzzle in made["puzzles"]] == ["Zoë", "Al"]


@pytest.mark.parametrize("content", [b"Name\nAl\nSmith, Tom\n", b"Al\nSmith, Tom\nEva\n"])
def test_no_part_of_a_name_is_dropped_unsaid(content):
    with pytest.raises(hedgerow.MazeError, match="several columns, as in 'Smith, Tom'"):
        hedgerow.make_book("s.pdf", layout="worksheet", names=content)


@pytest.mark.parametrize(
    "name, points_wide", [("Oluwaseun Adebayo", 841), ("Maximilian Schwarzkopf", 841), ("Eva", 595)]
)
def test_a_long_name_gets_the_page_on_which_it_is_smooth(name, points_wide):
    (puzzle,) = hedgerow.make_book("s.pdf", layout="worksheet", text=name, seed=1)["puzzles"]
    assert "grid-organic" in puzzle["recipe"]
    assert pypdf.PdfReader("s.pdf").pages[0].mediabox.width // 1 == points_wide


@pytest.mark.parametrize(
    "options, message",
    [
        ({"grid": "hex,square", "weave": 0.5}, "weave"),
        ({"grid": "polar,square", "shape": "heart,star"}, "polar"),
        ({"grid": "hex", "algorithm": "eller,wilson"}, "eller does not go with grid=hex"),
        ({"layout": "worksheet", "text": "Al,Bo,Cy"}, "3 names need a sheet each"),
    ],
)
def test_nothing_in_a_list_is_left_out_unsaid(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.make_book("b.pdf", count=2, seed=1, **options)


@pytest.mark.parametrize(
    "options, in_recipes",
    [
        ({"count": 3, "hunt_chance": 0.3}, ["hunt-chance-0.3"] * 3),
        ({"text": "Al", "shape": "star", "grid": "square"}, ["mask-", "shape-star"]),
        ({"count": 2, "theme": "sea", "grid": "polar"}, ["grid-polar"] * 2),
    ],
)
def test_every_option_reaches_a_puzzle(options, in_recipes):
    puzzles = hedgerow.make_book("b.pdf", seed=1, **options)["puzzles"]
    assert all(part in one["recipe"] for part, one in zip(in_recipes, puzzles, strict=True))


@pytest.mark.parametrize(
    "options",
    [{"text": "Anna", "level": "hard", "page": "a3"}, {"shape": "star", "level": "beginner"}],
)
def test_the_level_is_the_one_asked_for(options):
    made = hedgerow.make_book("b.pdf", count=2, seed=1, **options)
    least, most = (60, 140) if options["level"] == "hard" else (0, 8)
    for puzzle in made["puzzles"]:
        assert least <= hedgerow.from_recipe(puzzle["recipe"]).stats().difficulty < most


@pytest.mark.thorough
@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar"])
def test_a_pencil_reaches_everywhere_in_the_finest_maze(grid):
    """The paper that a 2.7 mm disc's centre can be on is one piece."""
    for width in range(64, 3, -5):
        with suppress(hedgerow.MazeError):
            options = {"grid": grid, "shape": "rectangle", "width": width, "height": width}
            hedgerow.make_book("b.pdf", count=1, page="a5", seed=1, **options)
            break
    assert width < 64
    paper = np.asarray(page_picture("b.pdf", 3, 8 * 25.4 / 72))[200:-200] > 127
    pieces = ndimage.label(ndimage.distance_transform_edt(paper) > 8 * 1.35)[0]
    assert (np.bincount(pieces.ravel())[1:] > 30).sum() <= 3  # the marks part the outside from it


@pytest.mark.parametrize("tint, greys", [(None, {228}), (False, set())])
def test_a_tint_is_a_tenth_of_black_or_absent(tint, greys):
    hedgerow.make_book("b.pdf", count=1, shape="heart", level="beginner", tint=tint)
    counts = np.bincount(np.asarray(page_picture("b.pdf", 4)).ravel())
    assert set(np.flatnonzero(counts > 20_000)) - {0, 255} == greys


@pytest.mark.thorough
def test_a_theme_leaves_out_the_figures_that_do_not_fit():
    assert hedgerow.make_book("b.pdf", count=6, theme="sea", page="a5-landscape", seed=1)


@pytest.mark.thorough
def test_a_theme_gives_outlines_icons_and_captions():
    made = hedgerow.make_book("b.pdf", count=3, theme="animals", seed=1)
    assert "Help the mouse find the cheese" in " ".join(texts("b.pdf"))
    assert len({puzzle["recipe"].split("mask-")[1] for puzzle in made["puzzles"]}) == 3


@pytest.mark.thorough
def test_a_folder_of_pictures(run):
    for format in ("png", "svg"):
        run("book", "--count", 2, "--seed", 1, "-o", "out/", "--format", format, "--manifest", "m")
    names = [f"{kind}-00{n}" for kind in ("puzzle", "solution") for n in (1, 2)]
    assert sorted(path.name for path in Path("out").iterdir()) == [
        f"{n}.{end}" for n in names for end in ("png", "svg")
    ]
    picture = Image.open("out/puzzle-002.png")
    assert round(picture.info["dpi"][0]) == 300 and 5 * 300 < picture.width < 7.5 * 300
    recipe = json.loads(Path("m").read_text())["puzzles"][1]["recipe"]
    assert hedgerow.load("out/solution-002.svg") == hedgerow.from_recipe(recipe)
    assert (
        "another book" in run("book", "--count", 1, "-o", "out", "--format", "png", status=2).stderr
    )


def test_one_maze_as_pdf():
    title = "A long title that will not fit on one line " * 3
    hedgerow.generate(9, seed=1).save("maze.pdf", page="letter", title=title, solution=True)
    pages = pypdf.PdfReader("maze.pdf").pages
    assert [tuple(page.mediabox) for page in pages] == [(0, 0, 612, 792)] * 2
    assert texts("maze.pdf") == [title.strip(), title + "Solution"]
    assert not pages[0].images
    assert np.asarray(page_picture("maze.pdf", 1))[:, :70].min() == 255


@pytest.mark.parametrize("page, side_by_side", [("a4", False), ("a4-landscape", True)])
def test_two_puzzles_share_the_longer_side_of_a_page(page, side_by_side):
    manifest = hedgerow.make_book("b.pdf", count=2, per_page=2, level="easy", page=page, seed=1)
    picture = page_picture("b.pdf", manifest["puzzles"][0]["page"])
    ink = ndimage.maximum_filter(np.asarray(picture) < 128, 5)
    pieces = ndimage.find_objects(ndimage.label(ink)[0])
    large = [piece for piece in pieces if min(ink[piece].shape) > min(ink.shape) / 5]
    crosses_the_middle = [
        any(piece[axis].start < 0.45 * length < 0.55 * length < piece[axis].stop for piece in large)
        for axis, length in enumerate(ink.shape)
    ]
    assert crosses_the_middle == [side_by_side, not side_by_side]
