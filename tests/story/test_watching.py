"""Each algorithm's lit line and marked cells, against a plain model of its definition.

A model sees only what a viewer does. It follows the random choices, and checks all else.
"""

from collections import Counter
from itertools import pairwise

import numpy as np
import oracles
import pytest
from definitions import component
from filming import film_of, shots

import hedgerow


class Viewer:
    def __init__(self, maze, options):
        places = oracles.positions(maze.grid, maze.width, maze.height)
        touching, members = (
            oracles.touching(maze.grid, maze.width, maze.height),
            oracles.members(maze),
        )
        number = {place: cell for cell, place in enumerate(places)}
        self.near = {number[p]: {number[q] for q in touching[p] & members} for p in sorted(members)}
        self.places, self.options, self.width = places, options, maze.width
        self.shots, self.visited = shots(maze), set()
        self.said = set()

    def steps(self):
        """Each step but the first and last, with the passages that it opened."""
        for before, shot in pairwise(self.shots[:-1]):
            yield shot, shot.passages - before.passages

    def carved(self, opened, shot, one, other):
        assert opened == {frozenset((one, other))} and shot.mark[:2] == (one, other)
        assert other in self.near[one]
        self.visited |= {one, other}

    def free(self, cell):
        return self.near[cell] - self.visited

    def shows_unvisited(self, shot, *also):
        shown = shot.cells("Not visited", *also)
        assert shown - {shot.cursor} == self.near.keys() - self.visited - {shot.cursor}

    def shows_sets(self, shot, passages):
        for cell in shot.cells("A set"):
            own = component(passages, cell)
            assert own == {one for one, n in shot.numbers.items() if n == shot.numbers[cell]}
            for other in self.near[cell]:
                assert (shot.colours[cell] == shot.colours[other]) == (other in own)


def hunt_and_kill(v):
    by_columns = v.options.get("scan") == "columns"
    order = sorted(v.near, key=lambda cell: v.places[cell] if by_columns else cell)
    here, walked, found = None, 0, None
    for shot, opened in v.steps():
        if here is None:
            assert shot.line.startswith("Start") and not opened
            v.visited.add(shot.cursor)
        elif found is not None:
            assert shot.line.startswith("Join") and shot.mark[1] in v.visited
            v.carved(opened, shot, found, shot.mark[1])
            assert shot.cursor == found
            found, walked = None, 0
        elif opened:
            assert shot.line.startswith("Walk") and shot.cursor in v.free(here)
            v.carved(opened, shot, here, shot.cursor)
            walked += 1
        else:
            found = next(c for c in order if c not in v.visited and v.near[c] & v.visited)
            longest = walked == v.options.get("max_walk")
            why = "stuck" if not v.free(here) else "longest" if longest else "Chance"
            assert why in shot.line and "hunt" in shot.line and shot.cursor == found
            passed = set(order[: order.index(found)]) - {here}
            assert shot.cells("Where the walk ended") == {here}
            assert shot.cells("Where the scan began") == passed & {order[0]}
            assert shot.cells("Passed over: visited") == (passed & v.visited) - {order[0]}
            assert shot.cells("Passed over: not") == passed - v.visited - {order[0]}
            continue
        here = shot.cursor
        v.shows_unvisited(shot)


def growing_tree(v):
    listed, picked = [], None
    for shot, opened in v.steps():
        if not v.visited:
            listed = [*shot.cells("Just listed")]
            assert shot.line.startswith("Put") and len(listed) == 1
            v.visited.update(listed)
        elif picked is None:
            picked, rule = shot.cursor, shot.line.split()[2]
            assert shot.line.startswith("Pick") and rule in v.options.get("pick", "oldest")
            assert picked in {"newest": listed[-1:], "oldest": listed[:1], "random": listed}[rule]
        elif v.free(picked):
            (new,) = shot.cells("Just listed")
            assert "carve" in shot.line and shot.cursor == picked and new in v.free(picked)
            v.carved(opened, shot, picked, new)
            listed, picked = [*listed, new], None
        else:
            assert "off the list" in shot.line and shot.cells("Just taken off") == {picked}
            listed.remove(picked)
            picked = None
        assert sorted(shot.numbers, key=shot.numbers.get) == listed
        assert shot.cells("On the list", "Just listed", "The cell at") == set(listed)
        plain = [cell for cell in listed if cell in shot.cells("On the list")]
        lightness = [sum(bytes.fromhex(shot.colours[cell][1:])) for cell in plain]
        assert lightness == sorted(lightness)
        assert (
            len(listed) < 2 or not {listed[0], listed[-1]} <= set(plain) or len(set(lightness)) > 1
        )
        v.shows_unvisited(shot)
    assert not listed


def backtracker(v):
    way = []
    for shot, opened in v.steps():
        if not way:
            assert shot.line.startswith("Start")
            way.append(shot.cursor)
            v.visited.add(shot.cursor)
        elif v.free(way[-1]):
            assert shot.line.startswith("Carve") and shot.cursor in v.free(way[-1])
            v.carved(opened, shot, way[-1], shot.cursor)
            way.append(shot.cursor)
        else:
            assert "step back" in shot.line and shot.mark[:2] == (way.pop(), way[-1])
        assert shot.cursor == way[-1] and shot.cells("The way back") == set(way[:-1])
        v.shows_unvisited(shot)


def prim(v):
    frontier, new, taken = set(), None, None
    for shot, opened in v.steps():
        if not v.visited:
            assert shot.line.startswith("Start")
            v.visited.add(new := shot.cursor)
        elif v.free(new) - frontier:
            assert shot.line.startswith("Add") and shot.cursor == new
            assert shot.cells("Just added") == v.free(new) - frontier
            frontier |= v.free(new)
        elif taken is None:
            assert shot.line.startswith("Take") and shot.cursor in frontier
            taken = shot.cursor
        else:
            assert shot.line.startswith("Join") and shot.mark[1] in v.visited
            v.carved(opened, shot, taken, shot.mark[1])
            frontier.remove(new := taken)
            taken = None
        assert shot.cells("The frontier", "Just added") == frontier - {taken}
        v.shows_unvisited(shot, "The frontier", "Just added")


def kruskal(v):
    untested = {frozenset((cell, other)) for cell in v.near for other in v.near[cell]}
    tested = None
    assert "set of its own" in v.shots[0].line
    for before, shot in pairwise(v.shots[:-1]):
        opened = shot.passages - before.passages
        if tested is None:
            assert shot.line.startswith("Take") and shot.mark[2] == "The wall under test"
            untested.remove(frozenset(tested := shot.mark[:2]))
        elif tested[1] in component(before.passages, tested[0]):
            assert (
                "keep it" in shot.line and shot.mark == (*tested, "The wall stays") and not opened
            )
            tested = None
        else:
            assert "remove it" in shot.line
            v.carved(opened, shot, *tested)
            tested = None
        assert before.cells("A set") == v.near.keys()
        v.shows_sets(before, before.passages)
    assert not untested


def wilson(v):
    walk = []
    for shot, opened in v.steps():
        if not v.visited:
            assert shot.line.startswith("Make one")
            v.visited.add(shot.cursor)
        elif not walk:
            walk = [min(v.near.keys() - v.visited)]
            assert shot.line.startswith("Begin") and shot.cursor == walk[0]
        elif walk[-1] in v.visited:
            assert "reached the maze" in shot.line and shot.cursor == walk[0]
            v.carved(opened, shot, walk.pop(0), walk[0])
            v.visited -= set(walk[:-1])
            walk = walk if len(walk) > 1 else []
        elif walk[-1] in walk[:-1]:
            met = walk.index(walk[-1])
            assert "erase" in shot.line and shot.cells("The erased") == set(walk[met + 1 : -1])
            walk = walk[: met + 1]
        else:
            assert shot.line.startswith("Walk") and shot.cursor in v.near[walk[-1]] and not opened
            walk.append(shot.cursor)
        assert shot.threads[0] == set(map(frozenset, pairwise(walk)))
        assert shot.cells("The walk") == set(walk[:-1]) - {shot.cursor}
        v.shows_unvisited(shot, "The walk", "The erased")


def aldous_broder(v):
    here = None
    for shot, opened in v.steps():
        if here is None:
            assert shot.line.startswith("Start")
        elif shot.cursor in v.visited:
            assert "carve nothing" in shot.line and not opened and shot.cursor in v.near[here]
        else:
            assert "carve the way" in shot.line
            v.carved(opened, shot, here, shot.cursor)
        v.visited.add(here := shot.cursor)
        v.shows_unvisited(shot)


def eller(v):
    steps, passages, size = v.steps(), frozenset(), len(v.near)

    def settle(cell, other, if_opened, if_kept):
        shot, opened = next(steps)
        assert shot.mark[:2] == (cell, other) and opened <= {frozenset((cell, other))}
        assert (if_opened if opened else if_kept) in shot.line
        assert (shot.mark[2] == "The wall stays") == (not opened)
        v.shows_sets(shot, shot.passages)
        return shot.passages

    for first in range(0, size, v.width):
        row, is_last = range(first, first + v.width), first + v.width == size
        if any(len(component(passages, cell)) == 1 for cell in row):
            shot, _ = next(steps)
            assert shot.line.startswith("Begin a row") and shot.cells("A set") == {*range(row.stop)}
        for cell in row[:-1]:
            if cell + 1 in component(passages, cell):
                passages = settle(cell, cell + 1, "never", "in one set")
            else:
                lines = (
                    ("last row", "never") if is_last else ("Heads: join", "Tails: keep the wall.")
                )
                passages = settle(cell, cell + 1, *lines)
        for cell in () if is_last else row:
            is_forced = max(component(passages, cell)) == cell
            lines = ("last chance", "never") if is_forced else ("Heads: carve down", "wall below")
            passages = settle(cell, cell + v.width, *lines)
    assert not list(steps)


def recursive_division(v):
    chambers, steps = [set(v.near)], pairwise(v.shots[:-1])
    assert 2 * len(v.shots[0].passages) == sum(map(len, v.near.values()))

    def sides(cells):
        return [len({v.places[cell][axis] for cell in cells}) for axis in (0, 1)]

    for _, shot in steps:
        chambers.remove(chamber := shot.cells("The chamber"))
        assert shot.line.startswith("Take") and min(sides(chamber)) > 1
        for _ in range(min(sides(chamber)) - 1):
            before, shot = next(steps)
            assert shot.line.startswith("Split") and shot.mark[2] == "A new wall"
            assert before.passages - shot.passages == {frozenset(shot.mark[:2])}
        gap = frozenset(shot.cells("Either side of the gap"))
        within = {passage for passage in shot.passages if passage <= chamber} - {gap}
        halves = [component(within, cell) for cell in gap]
        assert gap in shot.passages and len(halves[0]) + len(halves[1]) == len(chamber)
        chambers += halves
    assert all(min(sides(chamber)) == 1 for chamber in chambers)


def sidewinder(v):
    cells, run = (cell for cell in sorted(v.near) if cell != v.width - 1), []
    for here, (shot, opened) in zip(cells, v.steps(), strict=True):
        run = [*run, here] if here >= v.width else []
        assert shot.cursor == here
        if here < v.width or "Heads" in shot.line:
            assert ("top row" in shot.line) == (here < v.width) and (here + 1) % v.width
            v.carved(opened, shot, here, here + 1)
            assert shot.cells("The run") == ({*run, here + 1} - {here} if run else set())
        else:
            assert shot.line.startswith("Toss a coin. Tails" if (here + 1) % v.width else "The row")
            assert shot.mark[0] in run and shot.cells("The run") == set(run[:-1])
            v.carved(opened, shot, shot.mark[0], shot.mark[0] - v.width)
            run = []


def binary_tree(v):
    cells = (cell for cell in sorted(v.near) if cell != v.width - 1)
    for here, (shot, opened) in zip(cells, v.steps(), strict=True):
        east = shot.line.endswith("carve east.")
        assert shot.cursor == here and (east or shot.line.endswith("carve north."))
        assert ("Toss" in shot.line) == (here >= v.width and (here + 1) % v.width > 0)
        v.carved(opened, shot, here, here + 1 if east else here - v.width)


ELSEWHERE = [{"grid": "hex", "shape": "heart", "width": 7}, {"grid": "polar", "width": 3}]
ELSEWHERE += [{"grid": "triangle"}, {"grid": "octagon", "width": 4}]
CASES = [{"algorithm": name, "width": 7, "height": 5} for name in oracles.ALGORITHMS]
CASES += [{"algorithm": name, "width": 1, "height": 4} for name in ("eller", "sidewinder", "prim")]
CASES += [
    {"algorithm": name, **more} for name in oracles.ALGORITHMS_FOR_ANY_GRID for more in ELSEWHERE
]
CASES += [
    {"algorithm": "hunt-and-kill", **more}
    for more in ({"scan": "columns", "max_walk": 3}, {"hunt_chance": 0.3, "shape": "diamond"})
]
CASES += [
    {"algorithm": "growing-tree", "pick": pick}
    for pick in ("newest", "random", "newest:1,oldest:1,random:1")
]


@pytest.mark.parametrize("options", CASES, ids=str)
def test_each_step_follows_the_definition(options):
    for seed in range(3):
        maze = hedgerow.generate(**{"width": 6, "seed": seed} | options)
        viewer = Viewer(maze, options)
        globals()[options["algorithm"].replace("-", "_")](viewer)
        assert all(before[1:] != shot[1:] for before, shot in pairwise(viewer.shots))
        last = viewer.shots[-1]
        assert last.line.startswith("Finished: a perfect") and set(last.meanings.values()) == {""}
        assert last.passages == set(map(frozenset, maze.passages().tolist()))


@pytest.mark.parametrize("grid", ["square", "octagon"])
def test_touching_sets_differ_in_a_large_maze(grid):
    maze = hedgerow.generate(70, grid=grid, algorithm="kruskal", seed=1)
    reel = film_of(maze)
    one, other = reel.story.grid.topology.pairs(reel.story.grid.topology.sides).T
    for (tones, *_, sets), _ in reel.frames(range(0, reel.beats[-2], 150)):
        assert np.array_equal(tones[one] == tones[other], sets[one] == sets[other])


def test_rooms_and_loops_are_told_apart():
    story = shots(hedgerow.generate(9, seed=2, rooms=2, loops=0.5))
    for before, shot in pairwise(story[:-1]):
        ways = Counter(cell for passage in before.passages for cell in passage)
        assert ways[shot.cursor] == 1 or "dead end" not in shot.line
        assert shot.line.startswith("Wall up") == (shot.passages < before.passages)
    assert len({shot.line for shot in story if "room" in shot.line or "dead end" in shot.line}) == 3
    assert "not a perfect maze: it has" in story[-1].line


@pytest.mark.parametrize("algorithm", sorted(set(oracles.ALGORITHMS) - {"recursive-division"}))
def test_a_race_goes_at_one_cell_a_beat(algorithm):
    maze = hedgerow.generate(5, 4, algorithm=algorithm, seed=3)
    story = shots(maze)
    assert [len(story[step].passages) for step in film_of(maze).beats] == [*range(20), 19]
