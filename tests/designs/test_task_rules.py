"""A task's rules, in every place that a maze goes."""

import io
import json
from dataclasses import astuple

import numpy as np
import pytest
from task_oracle import Puzzle

import hedgerow
from hedgerow import MazeError, NoPathError

TASKS = [{"keys": 2, "treasures": 2}, {"hazards": 3}, {"starts": 3}]
every_task = pytest.mark.parametrize("task", TASKS, ids=str)


def with_items(maze, *items):
    """The maze's JSON, edited to hold these items."""
    document = json.loads(maze.render("json")) | {"version": 3}
    document["items"] = [
        dict(zip(("kind", "position", "label"), one, strict=True)) for one in items
    ]
    return hedgerow.load(io.BytesIO(json.dumps(document).encode()))


def corridor(*items):
    return with_items(hedgerow.generate(7, 1, start=(2, 0), finish=(6, 0)), *items)


@pytest.mark.parametrize(
    ("answer", "valid", "optimal", "steps", "fault"),
    [
        ("LL RRRRRR", True, True, 8, None),
        ("LRLL RRRRRR", True, False, 10, None),
        ("RRRR", False, False, 1, "step 2, from 3,0 to 4,0, meets lock A without its key"),
        ("L RRRRR", True, False, 6, "it misses the treasure at 0,0"),
        ("LL RR", True, False, 4, "it ends at 2,0, which is not the finish"),
        ("U RR", False, False, 0, "step 1, from 2,0 to 2,-1, leaves the maze"),
    ],
)
def test_check_judges_by_the_rules(answer, valid, optimal, steps, fault):
    maze = corridor(("key", (1, 0), "A"), ("lock", (4, 0), "A"), ("treasure", (0, 0), "1"))
    assert astuple(maze.check(answer, "cells"))[:5] == (valid, fault is None, optimal, fault, steps)


def test_a_hazard_ends_an_answer_and_may_leave_no_walk():
    maze = corridor(("hazard", (4, 0), "1"))
    assert maze.check("RRRR").fault == "step 2, from 3,0 to 4,0, meets a hazard"
    assert maze.stats().solution_length is None
    with pytest.raises(NoPathError, match="keeps the rules"):
        maze.solve()


@pytest.mark.parametrize("seed", range(60))
def test_items_anywhere_in_a_maze_with_loops_get_the_shortest_walk(seed):
    rng = np.random.default_rng(seed)
    plain = hedgerow.generate(6, loops=seed % 3 / 2, endpoints="corners", seed=seed)
    places = [(int(cell % 6), int(cell // 6)) for cell in rng.permutation(np.arange(1, 36))]
    wanted = [*zip(["key", "lock"] * 3, "AABBCD", strict=True), ("hazard", "1")]
    wanted += [("treasure", label) for label in "123"[: seed % 4]]
    maze = with_items(plain, *((kind, places.pop(), label) for kind, label in wanted))
    puzzle = Puzzle(maze)
    assert maze.recipe is None
    assert maze.stats().solution_length == puzzle.fewest_steps()
    if puzzle.fewest_steps() is not None:
        assert puzzle.is_legal(list(map(tuple, maze.solve().tolist())))


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ([("sword", (0, 0), "A")], "kind must be one of"),
        ([("key", (0, 0), "<b>")], "cannot be the label of a key"),
        ([("key", (9, 0), "A")], "outside"),
        ([("key", (0, 0), "A"), ("lock", (0, 0), "A")], "same cell"),
        ([("key", (0, 0), "A"), ("key", (1, 0), "a")], "same kind and label"),
        ([("start", (0, 0), "A")], "a start among"),
    ],
)
def test_damaged_items_are_refused_with_their_cause(items, cause):
    with pytest.raises(MazeError, match=cause):
        corridor(*items)


@every_task
@pytest.mark.parametrize("format", ["json", "svg", "png", "pdf", "gif"])
def test_files_read_back_with_their_items(task, format):
    maze = hedgerow.generate(9, **task, seed=1)
    again = hedgerow.load(io.BytesIO(maze.render(format)))
    assert (again, again.items, again.recipe) == (maze, maze.items, maze.recipe)


def test_a_file_with_items_needs_a_newer_hedgerow():
    versions = [json.loads(hedgerow.generate(9, keys=n).render("json"))["version"] for n in (0, 1)]
    assert versions == [1, 3]


@every_task
def test_a_tiled_map_has_the_items_as_points(task, tmp_path):
    maze = hedgerow.generate(9, **task, seed=1)
    maze.save(tmp_path / "level.tmj")
    layers = json.loads((tmp_path / "level.tmj").read_text())["layers"]
    (layer,) = (layer for layer in layers if layer["name"] == "items")
    found = [
        (one["type"], (one["x"] // 32, one["y"] // 32), one["properties"][0]["value"])
        for one in layer["objects"]
        if one["point"]
    ]
    assert found == [(item.kind, item.position, item.label) for item in maze.items]


@pytest.mark.parametrize("format", ["box", "blocks", "csv", "npy", "stl", "dxf", "micromouse"])
def test_a_format_that_would_lose_the_rules_refuses(format):
    with pytest.raises(MazeError, match=r"cannot hold a task's items.*svg"):
        hedgerow.generate(9, keys=1).render(format)


def test_solvers_and_other_ends_are_refused():
    maze = hedgerow.generate(9, keys=1, seed=1)
    assert maze.with_endpoints() == maze.with_endpoints("across") == maze
    assert maze.with_endpoints(start=maze.start) == maze
    for refused in (maze.explore, lambda: maze.render("gif", solver="a-star")):
        with pytest.raises(MazeError, match="would break this maze's rules"):
            refused()
    with pytest.raises(MazeError, match="placed for its own start and finish"):
        maze.with_endpoints("corners")
    with pytest.raises(MazeError, match="hazard_icon applies only with hazards"):
        maze.render("svg", hazard_icon="🐍")


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_printed_maze_shows_its_items(grid):
    *picture, instruction, legend = str(hedgerow.generate(9, grid=grid, **TASKS[0])).splitlines()
    assert sorted(one for one in "".join(picture) if one in "abAB$*") == list("$$*ABab")
    assert instruction.startswith("Fetch each key")
    assert legend == "a key, A lock, $ treasure, * finish"


@pytest.mark.thorough
@every_task
def test_difficulty_counts_the_task_and_levels_choose_by_it(task):
    def mean(**options):
        mazes = (hedgerow.generate(16, seed=seed, **options) for seed in range(8))
        return np.mean([maze.stats().difficulty for maze in mazes])

    assert mean(**task, difficulty="easy") < mean(**task) < mean(**task, difficulty="hard")
    if "hazards" not in task:  # they only stand in for walls
        assert mean(**task) > mean()


@every_task
def test_a_batch_has_the_same_puzzles_as_generate(task):
    batch = hedgerow.generate_batch(4, 9, **task, difficulty="hard", seed=1, workers=2)
    for index, maze in enumerate(batch):
        assert maze.items and maze == hedgerow.from_recipe(maze.recipe)
        assert np.array_equal(batch.solution(index), maze.solve())
        assert np.array_equal(batch.tiles()[index], maze.to_array())
    for form in (batch.images, lambda: batch.tokens(0), lambda: batch.maze_map(0)):
        with pytest.raises(MazeError, match="would lose the task's items"):
            form()


@pytest.mark.thorough
@every_task
def test_a_data_set_has_a_column_of_items(task, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    hedgerow.make_dataset(tmp_path / "set", size=9, count=6, columns="moves", seed=1, **task)
    rows = parquet.read_table(tmp_path / "set" / "train").to_pylist()
    assert len(rows) == 6
    assert "| `items` |" in (tmp_path / "set" / "README.md").read_text()
    for row in rows:
        maze = hedgerow.from_recipe(row["recipe"])
        listed = [(one["kind"], divmod(one["cell"], 9)[::-1], one["label"]) for one in row["items"]]
        assert listed == [(item.kind, item.position, item.label) for item in maze.items]
        assert maze.check(row["moves"]).optimal
        assert row["solution_length"] == Puzzle(maze).fewest_steps()
    with pytest.raises(MazeError, match="would lose the task's items"):
        hedgerow.make_dataset(tmp_path / "other", size=9, count=6, columns="text", **task)


@every_task
def test_the_events_end_at_the_task_s_own_walls(task):
    maze, passages = hedgerow.generate(9, algorithm="backtracker", **task, seed=1), set()
    for kind, cell, other in maze.events().tolist():
        if kind in ("carve", "open"):
            passages.add(frozenset((cell, other)))
        elif kind == "close":
            passages.remove(frozenset((cell, other)))
    assert passages == set(map(frozenset, maze.passages().tolist()))
