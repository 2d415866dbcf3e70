"""Our own files after other programs have had them, and small files that ask for much."""

import io
import json
import struct
import tracemalloc
import zlib
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from conftest import outside_program
from PIL import Image
from pypdf.annotations import Rectangle

import hedgerow

MAZE = hedgerow.generate(5, grid="hex", seed=1, endpoints="border")


def load(data):
    return hedgerow.load(io.BytesIO(data))


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def with_recipe(text):
    """A 2x1 maze's file, with the checksum that would go with this recipe."""
    check = zlib.crc32(bytes([2, 8]), zlib.crc32(f"'{text} square 2 None None'".encode()))
    document = json.loads(hedgerow.generate(2, 1).render("json"))
    return json.dumps(document | {"recipe": text, "recipe_check": f"{check:08x}"}).encode()


def png_holding(text):
    file = io.BytesIO()
    Image.new("L", (9, 9)).save(file, "PNG")
    return file.getvalue()[:33] + chunk(b"hdGW", zlib.compress(text)) + file.getvalue()[33:]


def test_the_maze_s_chunk_may_stand_anywhere():
    png = MAZE.render("png")
    end = 45 + int.from_bytes(png[33:37])
    head, ours, pixels, tail = png[:33], png[33:end], png[end:-12], png[-12:]
    other = chunk(b"tEXt", b"Comment\0hdGW")
    for parts in ((head, other, ours, pixels, tail), (head, pixels, other, ours, tail)):
        assert load(b"".join(parts)).recipe == MAZE.recipe


@pytest.mark.parametrize(
    "text, kept",
    [
        ("2x1_prim_seed-1", True),
        ("2x1_origin-shift_seed-1", False),
        ("2x1_prim_seed-1_sparkle-2", False),
        ("2x1_prim_seed-1_shape-dragon", False),
    ],
)
def test_json_opens_from_its_walls_whatever_its_recipe(text, kept):
    maze = load(with_recipe(text))
    assert (maze.passages().tolist(), maze.recipe) == ([[0, 1]], text if kept else None)


HEAD = b'{"format": "hedgerow-maze", "version": 1, "grid": "square", "width": %d, "height": 2, '


@pytest.mark.thorough
@pytest.mark.parametrize(
    "make, outcome",
    [
        (lambda: with_recipe("9000x9000_prim_seed-1_shape-heart"), None),
        (lambda: png_holding(b"[" + b"[]," * 10**7 + b"[]]"), "damaged"),
        (lambda: png_holding(HEAD % 2 + b" " * 10**8 + b'"a": 1}'), "damaged"),
        (lambda: png_holding(HEAD % 10**7 + b'"a": [' + b"[]," * 5 * 10**6 + b"1]}"), "damaged"),
        (lambda: b"#" * 11_000 + b"\n#" * 11_000, "layout is not|far longer"),
        (lambda: b"#." * 6000 + b"\n#.#" * 11_000, "line 1, .*far longer"),
        (lambda: b"#\r" * 6_000_000, "too many lines"),
        (lambda: "#\u2028".encode() * 6_000_000, "too many lines"),
    ],
)
def test_a_small_file_takes_little_memory(make, outcome):
    Path("file").write_bytes(make())
    tracemalloc.start()
    try:
        if outcome:
            with pytest.raises(hedgerow.MazeError, match=outcome):
                hedgerow.load("file")
        else:
            assert hedgerow.load("file").cell_count == 2
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("size", [(3000, 3000), (1, 400_000)])
def test_a_maze_that_packs_very_well_still_opens(size):
    maze = hedgerow.generate(*size, algorithm="growing-tree", seed=1)
    assert load(maze.render("png", cell_size=2)).recipe == maze.recipe


def weave_of(cells):
    document = json.loads(hedgerow.generate(3, 3, weave=1, seed=1).render("json"))
    return json.dumps(document | {"cells": cells}).encode()


def test_an_underpass_with_a_straight_bridge_opens():
    maze = load(weave_of(["000400", "200580", "000100"]))
    assert sorted(maze.passages().tolist()) == [[1, 4], [3, 5], [4, 7]]


@pytest.mark.parametrize(
    "cells",
    [
        ["000000", "200080", "000000"],
        ["000400", "200180", "000000"],
        ["000400", "220d80", "000100"],
        ["004000", "020800", "001000"],
    ],
    ids=["no bridge", "half a bridge", "a junction", "half a bridge, lying"],
)
def test_an_underpass_without_a_straight_bridge_is_refused(cells):
    with pytest.raises(hedgerow.MazeError, match="a passage runs under 1,1"):
        load(weave_of(cells))


@pytest.mark.parametrize(
    "fields, fault",
    [
        ({"start": 1}, '1 in "start" is not a position'),
        ({"doors": [["a", 0, 3]]}, "['a', 0] in \"doors\" is not a position"),
        ({"doors": [[0, 0, 1]]}, "a door is not in the outer wall"),
        ({"doors": [[0, 0, 9]]}, "a field is wrong"),
        ({"rooms": [{}]}, "'x' is missing"),
        ({"cells": ["2z"]}, '"cells" must be a list of strings of hex digits'),
        ({"cells": ["2"]}, "the cells do not fill a 2x1 square grid"),
    ],
)
def test_a_damaged_field_is_named(fields, fault):
    document = json.loads(hedgerow.generate(2, 1, seed=1).render("json"))
    with pytest.raises(hedgerow.MazeError) as caught:
        load(json.dumps(document | fields).encode())
    assert str(caught.value) == f"this maze file is damaged: {fault}"


def without_recipe(maze):
    return load(json.dumps(json.loads(maze.render("json")) | {"recipe": None}).encode())


WEAVE = hedgerow.generate(6, weave=1, seed=1, endpoints="across")
ONE, OTHER = (hedgerow.generate(8, seed=seed, endpoints="corners") for seed in (1, 2))


@pytest.mark.parametrize(
    "format, look", [("gif", {"frames": 3, "solver": "a-star"}), ("pdf", {"solution": True})]
)
@pytest.mark.parametrize(
    "maze",
    [
        WEAVE,
        without_recipe(WEAVE),
        hedgerow.generate(4, floors=2, seed=1, endpoints="across"),
        hedgerow.generate(101, wrap="cylinder", seed=1, endpoints="across"),
    ],
    ids=["weave", "no recipe", "floors", "large wrap"],
)
def test_our_gif_and_pdf_hold_the_maze(maze, format, look):
    found = load(maze.render(format, **look))
    assert (found, found.recipe, found.solve_in_source()) == (maze, maze.recipe, None)


def test_a_gif_with_other_frames_is_read_as_it_looks():
    one, other = (maze.render("gif", frames=3).partition(b"!\xff\x0bHEDG") for maze in (ONE, OTHER))
    found = load(other[0] + one[1] + one[2])
    assert (found, found.recipe) == (OTHER, None)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A book of six weaves, with four to a page; and its mazes."""
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    made = hedgerow.make_book(path, count=6, per_page=4, weave=1, width=6, seed=1)
    return path, [hedgerow.from_recipe(puzzle["recipe"]) for puzzle in made["puzzles"]]


def test_a_book_opens_at_its_first_puzzle_and_says_so(book):
    path, mazes = book
    found = hedgerow.load(path)
    assert found == mazes[0]
    page, several, more = found.notes
    assert page == "Page 3 of 6 is read." and "4 mazes" in several and "more mazes" in more


def test_a_solution_s_page_is_not_another_maze():
    assert load(ONE.render("pdf", solution=True)).notes == ("Page 1 of 2 is read.",)


def test_worksheets_and_their_key_open():
    made = hedgerow.make_book("s.pdf", layout="worksheet", count=2, floors=2, width=4, seed=1)
    for name in ("s.pdf", "s-key.pdf"):
        assert hedgerow.load(name).recipe == made["puzzles"][0]["recipe"]


def test_a_cover_opens_as_one_of_its_puzzles():
    made = hedgerow.make_book("b.pdf", count=1, weave=1, width=6, seed=1, cover="c.pdf")
    found = hedgerow.load("c.pdf")
    assert (found.recipe, found.notes) == (made["puzzles"][0]["recipe"], ())


def with_pages(path, indices):
    picked, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    picked.import_pages(pypdfium2.PdfDocument(path), indices)
    picked.save(file)
    return file.getvalue()


def test_mazes_go_with_their_pages(book):
    path, mazes = book
    assert load(with_pages(path, [1, 3, 2])) == mazes[4]
    outside_program("pdfseparate", "-f", 4, "-l", 4, path, "page.pdf")
    assert hedgerow.load("page.pdf") == mazes[4]
    with pytest.raises(hedgerow.MazeError, match="no page with a puzzle"):
        load(with_pages(path, [0, 1]))


def edited(maze, edit):
    document, file = pypdf.PdfWriter(io.BytesIO(maze.render("pdf"))), io.BytesIO()
    edit(document)
    document.write(file)
    return file.getvalue()


def recode(document, change):
    contents = document.pages[0].get_contents()
    contents.set_data(change(contents.get_data()))
    document.pages[0].replace_contents(contents)


def test_a_page_with_other_walls_is_read_as_it_looks():
    other = pypdf.PdfReader(io.BytesIO(OTHER.render("pdf"))).pages[0].get_contents().get_data()

    def swap_walls(code):
        return other[: other.index(b"%Hedgerow")] + code[code.index(b"%Hedgerow") :]

    found = load(edited(ONE, lambda document: recode(document, swap_walls)))
    assert (found, found.recipe) == (OTHER, None)


@pytest.mark.parametrize(
    "edit",
    [
        lambda document: recode(document, lambda code: code + b"\n99 300 400 9 re f"),
        lambda document: recode(document, lambda code: b"99 300 400 9 re f\n" + code),
        lambda document: document.add_annotation(0, Rectangle((99, 300, 499, 309))),
        lambda document: setattr(document.pages[0].cropbox, "top", 400),
    ],
    ids=["over", "under", "annotated", "cropped"],
)
def test_an_edited_weave_is_refused(edit):
    with pytest.raises(hedgerow.MazeError, match="page 1 has been edited"):
        load(edited(WEAVE, edit))


def test_a_pdf_s_subject_does_not_outlive_its_page():
    def swap_pages(document):
        document.add_page(pypdf.PdfReader(io.BytesIO(OTHER.render("pdf"))).pages[0])
        document.remove_page(0)

    assert load(edited(WEAVE, swap_pages)) == OTHER


def test_a_pdf_of_0_2_0_opens_by_its_subject():
    def as_it_was(document):
        recode(document, lambda code: code.partition(b"%Hedgerow")[0])
        document.add_metadata({"/Subject": f"Hedgerow maze {WEAVE.recipe}"})

    assert load(edited(WEAVE, as_it_was)) == WEAVE


def test_a_pdf_is_solved_into_a_picture(run):
    WEAVE.save("weave.pdf")
    run("solve", "weave.pdf", "-o", "solved.png")
    assert Path("solved.png").read_bytes() == WEAVE.render("png", solution=True)


def to_an_earlier_cell(grid, random):
    for cell in grid.cells[1:]:
        earlier = grid.cells[: grid.cells.index(cell)]
        yield random.choice([other for other in grid.neighbours(cell) if other in earlier]), cell


@pytest.mark.parametrize("format", ["gif", "pdf"])
def test_a_picture_holds_the_maze_of_a_user_s_algorithm(format):
    maze = hedgerow.generate(5, algorithm=to_an_earlier_cell, grid="hex", seed=1)
    assert load(maze.render(format)) == maze
