"""What a film says and counts is what its picture shows, in every kind of maze."""

import re
from itertools import pairwise

import pytest
from filming import film_of, shots

import hedgerow
from hedgerow.algorithms import ALGORITHMS
from hedgerow.solvers import SOLVERS

KINDS = {
    "plain": {},
    "weave": {"weave": 1},
    "weave with loops": {"weave": 1, "loops": 0.5},
    "pruned": {"prune": 0.5},
    "designed": {"difficulty": "hard"},
    "cylinder": {"wrap": "cylinder"},
    "torus": {"wrap": "torus"},
    "floors": {"floors": 2},
    "rooms": {"rooms": 2},
    "loops": {"loops": 1},
    "rooms and loops": {"rooms": 2, "loops": 1},
    "hex": {"grid": "hex"},
}
OPENS_A_WALL = re.compile(r"\b(carve(?! nothing)|join|remove (it|a wall)|open a)\b", re.IGNORECASE)


def mazes_of(kind):
    """One by each algorithm that can make this kind."""
    for algorithm in ALGORITHMS:
        try:
            yield hedgerow.generate(9, 8, algorithm=algorithm, seed=1, **KINDS[kind])
        except hedgerow.MazeError:
            continue


@pytest.mark.thorough
@pytest.mark.parametrize("kind", KINDS)
def test_a_step_speaks_only_of_walls_that_are_there(kind):
    mazes = list(mazes_of(kind))
    assert mazes
    for maze in mazes:
        for before, shot in pairwise(shots(maze)):
            if not shot.mark:
                continue
            *cells, meaning = shot.mark
            was_open, is_open = (frozenset(cells) in one.passages for one in (before, shot))
            if meaning == "A new wall":
                assert was_open and not is_open, (maze.recipe, shot.line)
            elif "wall" in meaning:
                assert not is_open, (maze.recipe, shot.line)
            elif OPENS_A_WALL.search(shot.line):
                assert is_open and not was_open, (maze.recipe, shot.line)


def test_every_listed_step_of_a_weave_is_shown():
    for maze in mazes_of("weave"):
        assert set(film_of(maze).listed) <= {shot.line for shot in shots(maze)}, maze.recipe


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_race_along_a_corridor_takes_a_move_a_step(solver):
    corridor = hedgerow.generate(8, 1, start=(0, 0), finish=(7, 0))
    story = shots(corridor, solver)
    first, *moves, last = (story[step] for step in film_of(corridor, solver).beats)
    assert first == story[0] and last == story[-1]
    assert [shot.cursor for shot in moves] == [1, 2, 3, 4, 5, 6]
