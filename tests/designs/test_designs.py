"""Expert mazes and hidden pictures."""

import io
import statistics

import numpy as np
import oracles
import pypdf
import pytest
from filming import shots
from PIL import Image, ImageDraw

import hedgerow
from benchmarks.puzzles import Puzzle

pytestmark = pytest.mark.kernels
Y, X = np.mgrid[:33, :37]
DISC = np.hypot(X - 20, Y - 15) < 12.3
FIGURES = {
    "disc": DISC,
    "ring": DISC & (np.hypot(X - 20, Y - 15) > 6),
    "cross": (abs(X - 18) < 3) | (abs(Y - 16) < 2),
    "wedge": (X + Y < 34) & (X > 2) & (Y > 2),
    "small, in a corner": (X > 26) & (X < 34) & (Y > 23) & (Y < 31),
    "everything": X >= 0,
}


def solution_cells(maze):
    cells = np.zeros((maze.height, maze.width), bool)
    cells[*maze.solve().T[::-1]] = True
    return cells


@pytest.mark.parametrize("grid", ["square", "octagon"])
def test_expert_is_harder_than_hard(grid):
    hard, expert = (
        sum(
            hedgerow.generate(20, grid=grid, seed=s, difficulty=d).stats().difficulty
            for s in range(4)
        )
        for d in ("hard", "expert")
    )
    assert expert > hard


def test_expert_mazes_mislead():
    puzzles = [Puzzle(hedgerow.generate(25, seed=seed, difficulty="expert")) for seed in range(5)]
    assert statistics.median(one.deep_branches() for one in puzzles) >= 26
    assert statistics.median(one.wasted(lambda _, left: left) for one in puzzles) >= 280


@pytest.mark.parametrize(
    "options",
    [{"grid": grid, "width": 5} for grid in oracles.GRIDS]
    + [{"width": 1}, {"width": 2, "height": 1}, {"text": "i"}, {"width": 9, "shape": "star"}]
    + [{"width": 6, "algorithm": name} for name in ("recursive-division", "wilson")]
    + [{"width": 6, "endpoints": mode} for mode in ("corners", "random")],
    ids=str,
)
def test_an_expert_maze_is_perfect_and_has_a_recipe(options):
    maze = hedgerow.generate(seed=1, difficulty="expert", **options)
    oracles.assert_perfect(maze)
    assert maze.start and hedgerow.from_recipe(maze.recipe) == maze == maze.with_endpoints()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "design", [{"width": 7, "difficulty": "expert"}, {"reveal_mask": DISC}], ids=list
)
def test_other_endpoints_leave_a_design_as_it_is(design):
    for own in ({}, {"start": (0, 1), "finish": (6, 5)}):
        maze = hedgerow.generate(seed=2, **design, **own)
        moved = maze.with_endpoints("corners")
        assert np.array_equal(moved.passages(), maze.passages()) and moved.start == (0, 0)
        again = hedgerow.from_recipe(moved.recipe)
        assert again == moved and again.with_endpoints(**own or {"endpoints": "across"}) == maze
    story = shots(moved)
    assert story[-1].passages == set(map(frozenset, maze.passages().tolist()))
    assert sum(shot.line.startswith("Lay the solution") for shot in story) == len(maze.solve()) - 1
    batch = hedgerow.generate_batch(2, seed=1, **design)
    assert batch[1].render("svg", solution=True) == hedgerow.from_recipe(batch[1].recipe).render(
        "svg", solution=True
    )


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("algorithm", ["hunt-and-kill", "kruskal", "wilson"])
def test_the_solution_covers_the_picture(name, algorithm):
    maze = hedgerow.generate(reveal_mask=FIGURES[name], algorithm=algorithm, seed=1)
    oracles.assert_perfect(maze)
    cells = solution_cells(maze)
    assert (cells & FIGURES[name]).sum() >= 0.85 * (cells | FIGURES[name]).sum()
    assert hedgerow.from_recipe(maze.recipe) == maze


def test_separate_parts_are_joined_by_thin_lines():
    parts = [np.hypot(X - x, Y - y) < 4.5 for x in (6, 18, 30) for y in (7, 25)]
    for seed in range(5):
        cells = solution_cells(hedgerow.generate(reveal_mask=np.any(parts, axis=0), seed=seed))
        assert all(cells[part].mean() > 0.8 for part in parts)
        lines = cells & ~np.any(parts, axis=0)
        assert lines.sum() < 75


def test_thin_limbs_are_not_lost():
    plus = np.zeros((31, 31), bool)
    plus[15:17, 3:28] = plus[3:28, 15:17] = True
    for seed in range(4):
        assert solution_cells(hedgerow.generate(reveal_mask=plus, seed=seed))[plus].mean() > 0.9


def test_no_wall_outlines_the_picture():
    tiles = np.array([hedgerow.generate(reveal_mask=DISC, seed=s).to_array() for s in range(9)])
    walls = tiles[:, 1::2, 2:-1:2]
    assert walls[:, DISC[:, 1:] != DISC[:, :-1]].mean() < 0.78


@pytest.mark.thorough
@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_a_picture_file_on_any_grid(grid):
    picture = Image.new("RGB", (300, 200), "skyblue")
    ImageDraw.Draw(picture).ellipse((60, 50, 260, 150), "darkred")
    picture.save("egg.jpg")
    maze = hedgerow.generate(reveal_mask="egg.jpg", grid=grid, seed=1)
    oracles.assert_perfect(maze)
    maze = hedgerow.load(io.BytesIO(maze.render("json")))
    drawn = Image.open(
        io.BytesIO(
            maze.render(
                "png",
                solution=True,
                solution_color="blue",
                wall_color="blue",
                wall_width=0.1,
                cell_size=8,
            )
        )
    )
    y, x = np.nonzero((np.asarray(drawn.convert("RGB")) == (0, 0, 255)).all(axis=2))
    assert 1.8 < x.std() / y.std() < 2.2 and len(x) > 0.85 * 4 * np.pi * x.std() * y.std()


@pytest.mark.parametrize(
    "options, message",
    [
        ({"reveal": "Anna", "width": 20}, r"too fine.*width of \d+"),
        ({"reveal_mask": X % 4 == 0, "shape": "star", "width": 12}, "too fine"),
        ({"reveal_mask": (X % 2 == 0) | (Y == 9), "seed": 3}, "too fine"),
        ({"reveal_mask": X < 0}, "empty"),
        ({"reveal": "A", "reveal_mask": DISC}, "only one"),
        ({"reveal": "A", "loops": 0.1}, "takes no loops"),
        ({"reveal": "A", "difficulty": "hard"}, "takes no difficulty"),
        ({"reveal": "A", "algorithm": "eller"}, "works with these"),
        ({"reveal": "A", "endpoints": "random"}, "endpoints=across"),
        ({"difficulty": "expert", "rooms": 1}, "takes no rooms"),
        ({"designed_for": "across"}, "only an expert"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(hedgerow.MazeError, match=message):
        hedgerow.generate(**options)


def test_a_recipe_cannot_name_a_picture_s_file():
    Image.fromarray(DISC).save("a.png")
    with pytest.raises(hedgerow.MazeError, match="unknown or repeated"):
        hedgerow.from_recipe("9x9_prim_seed-1_reveal-mask-a.png")


def test_in_books():
    listed = hedgerow.make_book("a.pdf", count=2, reveal="O,I", seed=1)["puzzles"]
    assert all("reveal-mask" in one["recipe"] for one in listed)
    assert "Shade in your path" in pypdf.PdfReader("a.pdf").pages[1].extract_text()
    listed = hedgerow.make_book("a.pdf", count=3, difficulty="expert", level="easy", seed=1)[
        "puzzles"
    ]
    for one in listed:
        assert "expert" in one["recipe"] and one["level"] == "easy"
        assert hedgerow.from_recipe(one["recipe"]).stats().difficulty == one["difficulty"]


@pytest.mark.thorough
def test_climbing_misleads_more_than_choosing_among_ordinary_solutions():
    """The best of the ordinary solutions alone wastes 291 cells here, and has 28 deep branches."""
    puzzles = [Puzzle(hedgerow.generate(25, seed=seed, difficulty="expert")) for seed in range(16)]
    assert statistics.mean(one.wasted(lambda _, left: left) for one in puzzles) > 310
    assert statistics.mean(one.deep_branches() for one in puzzles) > 31


def test_a_picture_that_lies_wholly_outside_the_outline_is_refused():
    with pytest.raises(hedgerow.MazeError, match="covers no cell") as refusal:
        hedgerow.generate(mask=X < 18, reveal_mask=DISC & (X > 22), seed=1)
    assert refusal.value.option == "reveal_mask"
