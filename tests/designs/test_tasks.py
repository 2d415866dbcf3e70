"""What each task guarantees, against a plain search over states."""

import io
import zlib
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from task_oracle import Puzzle

import hedgerow
from hedgerow import MazeError, NoPathError

pytestmark = pytest.mark.kernels

KINDS = [
    {"width": 14},
    {"width": 16, "height": 10, "algorithm": "growing-tree"},
    {"width": 14, "algorithm": "binary-tree"},
    {"width": 14, "algorithm": "recursive-division"},
    {"width": 14, "algorithm": "prim", "endpoints": "random"},
    {"width": 14, "algorithm": "wilson", "endpoints": "center"},
    {"width": 14, "endpoints": "longest"},
    {"width": 14, "finish": (13, 13)},
    {"width": 13, "grid": "hex"},
    {"width": 22, "height": 12, "grid": "triangle"},
    {"width": 8, "grid": "polar"},
    {"width": 12, "grid": "octagon"},
    {"width": 15, "grid": "organic"},
    {"width": 16, "grid": "contour", "shape": "heart"},
    {"width": 24, "shape": "star"},
    {"width": 15, "weave": 0.8},
    {"width": 14, "wrap": "torus", "endpoints": "longest"},
    {"width": 14, "wrap": "cylinder"},
    {"width": 11, "floors": 2},
]
every_kind = pytest.mark.parametrize(
    "kind", KINDS, ids=lambda kind: "-".join(map(str, kind.values()))
)


def solved(maze):
    """The puzzle, once its solution is known to be legal and as short as can be."""
    puzzle, walk = Puzzle(maze), list(map(tuple, maze.solve().tolist()))
    assert puzzle.is_legal(walk)
    assert len(walk) - 1 == puzzle.fewest_steps() == maze.stats().solution_length
    assert maze.check(walk).optimal
    cells = [item.position for item in maze.items]
    assert len(set(cells)) == len(cells)
    assert maze.finish not in cells
    assert hedgerow.from_recipe(maze.recipe) == maze
    assert hedgerow.load(io.BytesIO(maze.render("json"))).items == maze.items
    return puzzle


def assert_keys_matter(puzzle, count):
    keys, locks = puzzle.of_kind("key"), puzzle.of_kind("lock")
    assert [key.label for key in keys] == [lock.label for lock in locks] == list("ABCDEF"[:count])
    for key, lock in zip(keys, locks, strict=True):
        before = puzzle.distances(puzzle.start, [lock.position])
        assert key.position in before
        assert any(goal not in before for goal in [puzzle.finish, *(k.position for k in keys)])
        assert puzzle.fewest_steps(without=[key]) is None
        assert puzzle.fewest_steps(without=[key, lock]) <= puzzle.fewest_steps() - 6


@every_kind
@pytest.mark.parametrize("count", [1, 4])
def test_every_lock_bars_the_way_and_every_key_is_a_detour(kind, count):
    for seed in range(3):
        maze = hedgerow.generate(**kind, keys=count, seed=seed)
        assert_keys_matter(solved(maze), count)
        assert maze.stats().perfect


@pytest.mark.parametrize("seed", range(8))
def test_keys_and_treasures_combine_and_no_passage_is_walked_four_times(seed):
    maze = hedgerow.generate(14, keys=3 + seed // 2, treasures=4, seed=seed)
    assert_keys_matter(solved(maze), 3 + seed // 2)
    passings = Counter(frozenset(map(tuple, step)) for step in pairwise(maze.solve().tolist()))
    assert max(passings.values()) <= 3


def test_some_keys_send_the_walk_back_along_the_route():
    walks = (hedgerow.generate(16, keys=4, seed=seed).solve().tolist() for seed in range(10))
    passings = [Counter(frozenset(map(tuple, step)) for step in pairwise(walk)) for walk in walks]
    assert any(3 in counts.values() for counts in passings)


@pytest.mark.parametrize(
    "kind", [*KINDS, {"width": 14, "loops": 1}, {"width": 14, "rooms": 2}], ids=str
)
def test_the_plain_way_misses_the_treasures(kind):
    for seed in range(2):
        puzzle = solved(hedgerow.generate(**kind, treasures=5, seed=seed))
        there, back = puzzle.distances(puzzle.start), puzzle.distances(puzzle.finish)
        places = [item.position for item in puzzle.of_kind("treasure")]
        assert len(places) == 5
        assert all(there[at] + back[at] > there[puzzle.finish] for at in places)
        assert set(places) <= puzzle.distances(puzzle.start, [puzzle.finish]).keys()


@pytest.mark.parametrize("mode", ["across", "center", "random"])
def test_treasures_are_spread_over_the_maze(mode):
    for seed in range(20):
        maze = hedgerow.generate(24, treasures=10, endpoints=mode, seed=seed)
        places = [item.position for item in maze.items]
        assert len({(x // 12, y // 12) for x, y in places}) == 4
        assert min(np.hypot(*np.subtract(*pair)) for pair in combinations(places, 2)) >= 3


@every_kind
@pytest.mark.parametrize("count", [1, 5])
def test_one_route_is_safe_and_it_is_not_the_shortest(kind, count):
    for seed in range(2):
        puzzle = solved(hedgerow.generate(**kind, hazards=count, seed=seed))
        hazards = {item.position for item in puzzle.of_kind("hazard")}
        assert len(hazards) == count
        assert puzzle.has_one_route(hazards)
        assert puzzle.distances(puzzle.start)[puzzle.finish] < puzzle.fewest_steps()
        assert not any(puzzle.has_one_route(hazards - {one}) for one in hazards)


@every_kind
@pytest.mark.parametrize("count", [2, 5])
def test_one_start_arrives_and_the_others_roam_and_come_near(kind, count):
    for seed in range(3):
        maze = hedgerow.generate(**kind, starts=count, seed=seed)
        puzzle = solved(maze)
        regions = {item.position: puzzle.distances(item.position) for item in maze.items}
        assert [start for start in regions if maze.finish in regions[start]] == [maze.start]
        assert sum(map(len, regions.values())) == maze.cell_count
        assert (maze.stats().regions, maze.stats().loops) == (count, 0)
        assert min(map(len, regions.values())) >= maze.cell_count / count / 2


@pytest.mark.parametrize("count", [2, 4, 6])
def test_false_starts_come_near_the_finish(count):
    for seed in range(15):
        maze = hedgerow.generate(25, starts=count, seed=seed)
        for item in maze.items:
            cells = np.array(list(Puzzle(maze).distances(item.position)))
            assert np.abs(cells - maze.finish).sum(axis=1).min() <= count + 1


@pytest.mark.thorough
def test_neither_letter_nor_door_gives_the_true_start_away():
    letters = Counter()
    for seed in range(150):
        maze = hedgerow.generate(12, starts=3, seed=seed)
        letters.update(item.label for item in maze.items if item.position == maze.start)
        is_floor = maze.to_array() == 0
        assert is_floor.sum() - is_floor[1:-1, 1:-1].sum() == 4
    assert all(35 <= letters[letter] <= 65 for letter in "ABC")


def test_a_false_start_has_no_solution():
    maze = hedgerow.generate(12, starts=2, seed=1)
    (false,) = (item.position for item in maze.items if item.position != maze.start)
    with pytest.raises(NoPathError):
        maze.solve(false)


@pytest.mark.parametrize("task", ["keys", "treasures", "hazards", "starts"])
@pytest.mark.parametrize("size", [(1, 1), (1, 9), (2, 2)])
def test_a_maze_with_no_room_is_refused(task, size):
    with pytest.raises(MazeError, match=f"too narrow for {task}=3"):
        hedgerow.generate(*size, **{task: 3}, seed=0)


@pytest.mark.thorough
@pytest.mark.parametrize("words", ["Anna", "MAZE"])
def test_three_starts_share_letters_that_only_narrow_bridges_join(words):
    maze = hedgerow.generate(text=words, starts=3, seed=1)
    sizes = [len(solved(maze).distances(item.position)) for item in maze.items]
    assert min(sizes) >= maze.cell_count / 3 / 4


def test_the_true_start_s_part_is_not_usually_the_largest():
    largest = 0
    for seed in range(100):
        maze = hedgerow.generate(12, starts=4, seed=seed)
        puzzle = Puzzle(maze)
        sizes = {item.position: len(puzzle.distances(item.position)) for item in maze.items}
        largest += sizes.pop(maze.start) > max(sizes.values())
    assert 10 <= largest <= 40


@pytest.mark.parametrize(
    "recipe, checksum",
    [
        ("25x25_hunt-and-kill_seed-1_endpoints-across_keys-4_treasures-5", 35698918),
        ("25x25_hunt-and-kill_seed-1_endpoints-across_hazards-6", 90037365),
        ("25x25_hunt-and-kill_seed-1_endpoints-across_starts-5", 2958382686),
        ("9x9_hunt-and-kill_seed-1_grid-polar_endpoints-center_keys-4_treasures-5", 1920503196),
        ("9x9_hunt-and-kill_seed-1_grid-polar_endpoints-center_hazards-6", 3160332095),
        ("9x9_hunt-and-kill_seed-1_grid-polar_endpoints-center_starts-5", 2660901564),
        ("16x16_wilson_seed-1_weave-0.5_endpoints-across_keys-4_treasures-5", 3763589058),
        ("16x16_wilson_seed-1_weave-0.5_endpoints-across_hazards-6", 2850215586),
        ("16x16_wilson_seed-1_weave-0.5_endpoints-across_starts-5", 2135826116),
    ],
)
def test_a_recipe_s_puzzle_never_changes(recipe, checksum):
    maze = hedgerow.from_recipe(recipe)
    facts = (maze.passages().tolist(), maze.start, maze.finish, maze.items)
    assert zlib.crc32(repr(facts).encode()) == checksum
