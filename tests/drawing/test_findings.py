"""Routes, numbers and searches on a maze, and pages cut to it, read back by Pillow and Poppler."""

import io
import random
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pypdf
import pytest
from PIL import Image

import hedgerow
from hedgerow import MazeError

CELL, WALL = 40, 4
ORANGE, CRIMSON, LILAC = (247, 103, 7), (176, 0, 42), (219, 205, 255)
BLUE, PALE_BLUE = (28, 126, 214), (156, 202, 245)
KINDS = [
    *({"grid": grid} for grid in ("square", "hex", "triangle", "polar", "organic", "contour")),
    *({"weave": 1}, {"wrap": "torus"}, {"floors": 2}, {"shape": "heart"}),
]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")


def square(**options):
    return hedgerow.generate(6, 4, **{"seed": 2, "endpoints": "corners"} | options)


def comb():
    """An open top row of four cells, with a corridor two cells down from each."""
    passages = [(x, x + 1) for x in range(3)] + [(cell, cell + 4) for cell in range(8)]
    maze = hedgerow.from_passages(4, 3, passages)
    return maze.with_endpoints(start=(0, 0), finish=(3, 2))


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)


def picture(maze, **look):
    return pixels(maze.render("png", cell_size=CELL, wall_width=WALL, **look))


def near(image, x, y, reach=0):
    """The pixels round a point, which is given in cells."""
    column, row = (int((one + 1) * CELL + WALL / 2) for one in (x, y))
    return image[row - reach : row + reach + 1, column - reach : column + reach + 1]


def amount(image, colour):
    return int((np.abs(image - colour).max(axis=-1) <= 8).sum())


def greys(maze, image):
    grey = np.asarray(Image.fromarray(image.astype(np.uint8)).convert("L")).astype(int)
    return np.array([near(grey, x, y).item() for x, y in maze.centres()])


def wander(maze, steps):
    ways = defaultdict(list)
    for one, other in maze.passages().tolist():
        ways[one].append(other)
        ways[other].append(one)
    walk, pick = [min(ways)], random.Random(1).choice
    for _ in range(steps):
        walk.append(pick(ways[walk[-1]]))
    return walk


def command(*words):
    line = [sys.executable, "-m", "hedgerow", *words]
    return subprocess.run(line, capture_output=True, text=True, check=False)


def test_every_spelling_of_a_route_draws_the_same():
    maze, places = comb(), [(0, 0), (1, 0), (1, 1), (2, 1)]
    Path("answer.txt").write_text("right, down, right\n", encoding="utf-8-sig")
    routes = [places, np.array(places), np.array(places, float), iter(places), [0, 1, 5, 6]]
    routes += ["RDR", "0,0 1,0 1,1 2,1", Path("answer.txt"), [0, 0, 1, 1, 1, 5, 6]]
    drawn = {maze.render("svg", route=route) for route in routes}
    assert len(drawn) == 1 and drawn != {maze.render("svg")}


@pytest.mark.parametrize(
    "route, cross, end",
    [
        ("DR", (1, 1.5), (1.5, 1.5)),
        ("RU", (1.5, 0), (1.5, -0.5)),
        ([(0, 0), (2, 0)], (1.5, 0.5), (2.5, 0.5)),
        ([(1, 2), (1, 900)], (1.5, 3), (1.5, 3.55)),
        ("RRD", None, (2.5, 1.5)),
    ],
)
def test_a_faulty_step_has_a_cross_and_the_end_has_a_ring(route, cross, end):
    image = picture(comb(), route=route)
    assert amount(near(image, *cross), CRIMSON) if cross else not amount(image, CRIMSON)
    assert amount(near(image, end[0] - 0.32, end[1]), ORANGE)


def test_a_hazard_that_the_walk_meets_is_crossed_out():
    maze = hedgerow.generate(8, hazards=2, seed=1)
    walk = hedgerow.from_passages(8, 8, maze.passages()).solve(maze.start, maze.items[0].position)
    assert amount(picture(maze, route=walk), CRIMSON) > amount(picture(maze), CRIMSON) + 20


def test_a_long_walk_is_thicker_where_it_went_more_often():
    image = picture(comb(), route="R" + "DU" * 2000 + "RDD")
    often, once = (amount(near(image, x, 1, 12), ORANGE) for x in (1.5, 2.5))
    assert often > 3 * once > 0 and not amount(near(image, 3.5, 1, 12), ORANGE)


def test_the_solution_shows_on_both_sides_of_the_route():
    image = picture(comb(), route="RRR", solution=True)
    assert amount(near(image, 1.2, 0.5), ORANGE)
    assert all(amount(near(image, 1.2, y), PALE_BLUE) for y in (0.3, 0.7))


@pytest.mark.thorough
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_findings_go_on_every_grid_and_leave_the_maze_as_it_was(kind):
    maze = hedgerow.generate(8, seed=1, **kind)
    for walk in (wander(maze, 3000), maze.solve(), wander(maze, 5), wander(maze, 0)):
        image = picture(maze, route=walk)
        assert amount(image, ORANGE) and not amount(image, CRIMSON)
    lost = np.random.default_rng(1).integers(-2, 12, (300, maze.solve().shape[1]))
    assert amount(picture(maze, route=lost), CRIMSON)
    assert amount(picture(maze, route=lost[:1] + 99), CRIMSON)
    for format, look in (("svg", {}), ("png", {}), ("pdf", {}), ("pdf", {"page": "fit"})):
        data = maze.render(format, route=lost, shade=Counter(wander(maze, 50)), **look)
        assert hedgerow.load(io.BytesIO(data)) == maze


def test_an_empty_route_draws_nothing_and_moves_add_no_endpoints():
    maze = hedgerow.generate(4, seed=1)
    for empty in ([], "", np.empty((0, 2))):
        assert maze.render("svg", route=empty) == maze.render("svg")
    assert hedgerow.load(io.BytesIO(maze.render("png", route="RD"))).start is None
    assert amount(picture(hedgerow.generate(1), route=[0]), ORANGE)


@pytest.mark.parametrize("route", ["sideways", 5, True, [(0, 0), (1,)], [0.5], [99], {0: 1}])
def test_what_is_no_route_is_refused(route):
    with pytest.raises(MazeError, match="route"):
        comb().render("svg", route=route)


@pytest.mark.parametrize(
    "text",
    [
        "step,x,y,reward\n0,0,0,0.5\n1,1,0,-1\n\n2,1,1,0\n",
        '"";"Row";"Col"\r\n7;0;0\r\n8;0;1\r\n9;1;1\r\n',
        "Episode 3\n\n```csv\nt,x,y\n0,0,0\n1,1,0\n2,1,1\n```\n",
        "０，０\n１，０\n1,1",
    ],
)
def test_a_routes_file_as_people_save_it(text):
    Path("walk.csv").write_text(text, newline="")
    clean = square().render("svg", route=[(0, 0), (1, 0), (1, 1)])
    assert square().render("svg", route=Path("walk.csv")) == clean


def test_only_the_command_takes_a_text_for_a_routes_file():
    Path("answer.txt").write_text("RDR")
    given = ("generate", square().recipe, "--route")
    assert not command(*given, "answer.txt", "-o", "a.svg").returncode
    assert Path("a.svg").read_bytes() == square().render("svg", route="RDR")
    assert "cannot read" in command(*given, "lost.txt", "-o", "a.svg").stderr
    assert "name a file with -o" in command(*given, "RDR").stderr
    with pytest.raises(MazeError, match="neither moves nor positions"):
        square().render("svg", route="answer.txt")


@pytest.mark.parametrize("scale", [1, 1e-9, 1e307])
def test_greater_numbers_are_darker_in_grey(scale):
    maze, numbers = square(endpoints=None), np.random.default_rng(1).permutation(24) - 12
    grey = greys(maze, picture(maze, shade=numbers.reshape(4, 6) * float(scale)))
    assert (np.diff(grey[numbers.argsort()]) < 0).all() and 60 < grey.min() < grey.max() < 245


def test_cells_with_no_number_stay_bare():
    maze, is_on = square(endpoints=None), np.isin(np.arange(24), (1, 8))
    shades = [np.where(is_on, -3, np.nan), np.ma.array(np.arange(24), mask=~is_on), is_on]
    for shade in (*shades, {1: 0, (2, 1): 5}, Counter([1, 8, 8]), {1, (2, 1)}):
        assert ((greys(maze, picture(maze, shade=shade)) < 255) == is_on).all()
    assert maze.render("svg", shade={}) == maze.render("svg")


def test_an_array_may_have_floors():
    maze, numbers = hedgerow.generate(4, 3, floors=2, seed=1), np.arange(24)
    assert maze.render("svg", shade=numbers) == maze.render("svg", shade=numbers.reshape(2, 3, 4))


def test_a_picture_of_tiles_has_numbers_and_searches_too():
    image = pixels(square(endpoints=None).render("png", cell_size=2, shade=np.arange(24)))
    assert (np.diff(image[1::2, 1::2].sum(axis=2).ravel()) < 0).all()
    assert amount(pixels(comb().render("png", cell_size=2, solver="breadth-first")), LILAC)


@pytest.mark.parametrize(
    "ends, labels",
    [((-2.5, 1234), ["−2.5", "1234"]), ((1.0001, 1.0002), ["1.0001", "1.0002"]), ((7, 7), ["7"])],
)
def test_the_key_gives_the_range(ends, labels):
    drawn = square().render("svg", shade=dict(enumerate(ends))).decode()
    assert re.findall(r">([^<]*)</text>", drawn) == labels


@pytest.mark.parametrize(
    "shade, cause",
    [
        (np.zeros((6, 4)), "transposed"),
        ([1, 2, 3], r"\(3,\), and this maze needs \(24,\) or \(4, 6\)"),
        ({(2, 1): -np.inf}, "infinite at 2,1"),
        ({(9, 9): 1}, "9,9"),
        (["a"] * 24, "a number for each cell"),
        ([[1], [2, 3]], "a number for each cell"),
    ],
)
def test_numbers_that_do_not_suit_are_refused_with_the_cause(shade, cause):
    with pytest.raises(MazeError, match=cause):
        square().render("png", shade=shade)


@pytest.mark.parametrize("solver", ["a-star", "depth-first", "wall-follower", "dead-end-filling"])
def test_a_still_picture_shows_what_a_solver_visited(solver):
    maze = hedgerow.generate(9, 7, seed=3, algorithm="kruskal", loops=0.3, endpoints="corners")
    image, search = picture(maze, solver=solver), maze.explore(solver)
    tinted = [amount(near(image, x - 0.36, y - 0.36), LILAC) for x, y in maze.centres()]
    assert sum(tinted) == search.visited
    lined = {(int(x), int(y)) for x, y in maze.centres() if amount(near(image, x, y, 8), BLUE)}
    assert lined | {maze.start, maze.finish} == set(map(tuple, search.path.tolist()))


def test_a_solver_that_fails_leaves_no_path():
    maze = comb().edited(close=[(1, 2)])
    image = picture(maze, solver="breadth-first", solution=True)
    assert amount(image, LILAC) and not amount(image, BLUE)


def test_a_search_goes_on_the_picture_that_the_maze_was_read_from():
    plain = picture(square())
    Image.fromarray(plain.astype(np.uint8)).save("theirs.png")
    image = pixels(hedgerow.load("theirs.png").render("png", original=True, solver="a-star"))
    assert image.shape == plain.shape and amount(image, LILAC) > 5 * CELL**2


def printed(maze, **look):
    """The pages of a PDF at two pixels a point, and its text."""
    maze.save("figure.pdf", **look)
    for old in Path().glob("page-*.png"):
        old.unlink()
    subprocess.run(["pdftoppm", "-png", "-r", "144", "figure.pdf", "page"], check=True)
    text = subprocess.check_output(["pdftotext", "figure.pdf", "-"], encoding="utf-8")
    return [pixels(one.read_bytes()) for one in sorted(Path().glob("page-*.png"))], text.split()


@needs_poppler
@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("solution", [False, True])
def test_a_fitted_page_is_cut_to_its_maze(kind, solution):
    maze = hedgerow.generate(8, seed=1, **kind)
    (page,), words = printed(maze, page="fit", solution=solution)
    rows, columns = np.nonzero((page < 250).any(axis=2))
    gaps = [rows.min(), columns.min(), len(page) - rows.max(), page.shape[1] - columns.max()]
    assert all(2 <= gap <= 8 for gap in gaps)
    assert bool(amount(page, BLUE)) == solution and "Solution" not in words
    assert b"/Subtype /Image" not in Path("figure.pdf").read_bytes()


@needs_poppler
def test_a_fitted_page_suits_a_report():
    for width, least, most in ((10, 50, 53), (150, 140, 150)):
        (page,), words = printed(hedgerow.generate(width, 5, seed=1), page="Fit")
        assert least < page.shape[1] / 144 * 25.4 < most and not words
    _, words = printed(square(), page="fit", title="Figure one", shade=np.arange(24))
    assert words == ["Figure", "one", "0", "23"]


@needs_poppler
def test_a_search_is_kept_off_the_puzzles_page():
    puzzle, answer = printed(square(), solver="a-star", solution=True)[0]
    assert not amount(puzzle, LILAC) and amount(answer, LILAC) and amount(answer, BLUE)


def test_cards_and_books_need_a_real_page():
    with pytest.raises(MazeError, match="whole sheet"):
        square().render("pdf", page="fit", fold=True)
    with pytest.raises(MazeError, match="page must be"):
        hedgerow.make_book("book.pdf", page="fit")
    assert square().render("plotter", page="fit") == square().render("plotter")


def test_pandas_labels_say_which_cell_is_which():
    maze = hedgerow.generate(4, seed=1)
    counts = pd.Series([*range(16), 15, 15]).value_counts()
    assert maze.render("svg", shade=counts) == maze.render("svg", shade=[1] * 15 + [3])
    table = pd.DataFrame({"Y": [0, 0, 0], "reward": [1, 2, 3], "X": [0, 1, 2]})
    assert maze.render("svg", route=table) == maze.render("svg", route=[0, 1, 2])


def test_a_long_title_on_a_cropped_page_takes_two_lines():
    title = "A rather long title for a small figure in my thesis about mazes"
    pdf = square().render("pdf", page="fit", title=title)
    assert len(pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text().splitlines()) == 2
