"""The frames of a GIF, against where the oracles put the cells and what the story says of them."""

import io

import numpy as np
import oracles
import pytest
from filming import shots
from PIL import Image, ImageColor, ImageSequence

import hedgerow

CELL, WALL = 40, 4
INK, LIVE, SPENT = "#1b1f24", "#1c7ed6", "#9aa3ad"
SIZES = {"polar": (3, 3), "triangle": (7, 4)}


def frames_of(maze, **look):
    data = maze.render("gif", **{"cell_size": CELL, "wall_width": WALL} | look)
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    return [(np.asarray(one.convert("RGB"), int), one.info["duration"]) for one in frames]


def filmed(maze, solver=None, **look):
    """Each step but the last, with its picture. A frame that lasts longer stands for several."""
    story = shots(maze, solver)[:-1]
    frames = frames_of(maze, solver=solver, frames=5000, seconds=len(story) / 10, **look)
    pictures = [picture for picture, duration in frames for _ in range(duration // 100)]
    assert len(pictures) == len(story) + 30
    return zip(story, pictures, strict=False)


def shows(picture, point, colour):
    x, y = ((np.array(point) + 1) * CELL + WALL / 2).astype(int)
    return np.abs(picture[y, x] - ImageColor.getrgb(colour)).max() < 3


def maze_on(grid, **options):
    maze = hedgerow.generate(*SIZES.get(grid, (4, 4)), grid=grid, seed=3, **options)
    places = oracles.positions(grid, maze.width, maze.height)
    touching = oracles.touching(grid, maze.width, maze.height)
    sides = {
        frozenset((cell, places.index(other))): oracles.between(maze, place, other)
        for cell, place in enumerate(places)
        for other in touching[place]
    }
    return maze, np.array([oracles.centre(maze, place) for place in places]), sides


@pytest.mark.parametrize("style", ["walls", "inset"])
@pytest.mark.parametrize("algorithm", ["hunt-and-kill", "kruskal"])
@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_each_frame_of_a_carving_shows_its_step(grid, algorithm, style):
    maze, centres, sides = maze_on(grid, algorithm=algorithm)
    for shot, picture in filmed(maze, style=style):
        marked = frozenset(shot.mark[:2] if shot.mark else ())
        for cell in shot.colours.keys() - marked:
            assert shows(picture, centres[cell], shot.colours[cell])
        for pair in sides.keys() - {marked}:
            if pair in shot.passages:
                assert any(shows(picture, sides[pair], shot.colours[cell]) for cell in pair)
            else:
                assert shows(picture, sides[pair], INK if style == "walls" else "white")
        if marked and shot.mark[2] == "This step’s way":
            assert shows(picture, sides[marked], "#7950f2")


@pytest.mark.parametrize("solver", ["tremaux", "a-star"])
@pytest.mark.parametrize("grid", oracles.GRIDS)
def test_each_frame_of_a_search_shows_its_step(grid, solver):
    maze, centres, sides = maze_on(grid, endpoints="longest")
    places = oracles.positions(grid, maze.width, maze.height)
    start, finish = (places.index(tuple(end)) for end in maze.solve()[[0, -1]].tolist())
    for shot, picture in filmed(maze, solver):
        marked, (live, spent) = frozenset(shot.mark[:2] if shot.mark else ()), shot.threads
        assert shows(picture, centres[start], "#2b9348")
        for cell in shot.colours.keys() - marked.union({start, finish}, *live, *spent):
            assert shows(picture, centres[cell], shot.colours[cell])
        for pair in sides.keys() - {marked}:
            assert shows(picture, sides[pair], INK) == (pair not in shot.passages)
            assert shows(picture, sides[pair], LIVE) == (pair in live)
            assert shows(picture, sides[pair], SPENT) == (pair in spent)


@pytest.mark.parametrize(
    "options, look",
    [
        ({"grid": "hex", "shape": "heart"}, {"start_icon": "🐭", "solution": True}),
        ({"grid": "polar"}, {"background": "navy", "floor_color": "#402020"}),
        ({"grid": "organic", "loops": 0.5}, {}),
        ({"grid": "contour"}, {}),
        ({"grid": "triangle", "shape": "heart"}, {"style": "inset", "solution": True}),
        ({"floors": 2, "grid": "octagon"}, {"trail": "AB"}),
        ({"wrap": "torus", "grid": "hex"}, {"style": "inset"}),
        ({"weave": 1}, {"solution": True}),
        ({"prune": 0.4}, {"shade": True}),
        ({"algorithm": "recursive-division"}, {"wall_width": 2.5}),
    ],
    ids=str,
)
def test_the_last_frame_is_as_smooth_as_the_png(options, look):
    maze, look = (
        hedgerow.generate(6, seed=1, **options),
        {"cell_size": CELL, "wall_width": 4} | look,
    )
    png = np.asarray(
        Image.open(io.BytesIO(maze.render("png", instruction="none", **look))).convert("RGB"), int
    )
    faults = np.abs(frames_of(maze, frames=7, **look)[-1][0] - png).max(axis=2)
    assert (faults > 70).mean() < 0.001


def test_a_stair_gets_its_sign_when_it_opens():
    maze = hedgerow.generate(4, floors=2, seed=1)
    stairs = [pair for pair in maze.passages().tolist() if abs(pair[0] - pair[1]) == 16]
    lower = min(stairs[0])
    foot_of_the_sign = lower % 4 + 0.5 + 0.3, lower // 4 + 0.5 + 0.3
    seen = {
        (frozenset(stairs[0]) in shot.passages, shows(picture, foot_of_the_sign, INK))
        for shot, picture in filmed(maze)
    }
    assert seen == {(False, False), (True, True)}


def test_a_search_in_a_tile_map_runs_between_rock():
    maze = hedgerow.load(["#######", "#S.#..#", "#..#.E#", "#.....#", "#######"])
    for picture, _ in frames_of(maze, solver="a-star"):
        assert shows(picture, (3.5, 1.5), INK) and not shows(picture, (2.5, 3.5), INK)
