"""Long work can be stopped, and work that cannot succeed is refused before it begins."""

import signal
import subprocess
import sys
from functools import partial

import numpy as np
import oracles
import pytest
from conftest import on_posix

import hedgerow
from hedgerow import cli
from hedgerow.api.maze import data_of
from hedgerow.engine.search import FAR, RANDOM, Search
from hedgerow.web import replies


class Stop(Exception):
    pass


def stop_at(wanted):
    def listener(stage, share_done):
        if stage == wanted:
            raise Stop

    return hedgerow.on_progress(listener)


@pytest.mark.parametrize(
    "stage, options",
    [
        ("Listing walls", {"algorithm": "kruskal"}),
        ("Shuffling", {"algorithm": "kruskal"}),
        ("Placing rooms", {"rooms": 2, "room_size": 800}),
        ("Clearing rooms", {"rooms": 2}),
        ("Opening loops", {"loops": 1}),
        ("Finding regions", {"shape": "circle"}),
        ("Bridging", {"mask": np.pad(np.zeros((1, 1498), bool), 1, constant_values=1)[[1] * 1500]}),
        ("Searching", {"endpoints": "longest"}),
        ("Measuring", {"difficulty": "hard"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_long_loop_reports_and_so_can_be_stopped(stage, options):
    with stop_at(stage), pytest.raises(Stop):
        hedgerow.generate(1500, 1500, seed=1, **options)


@pytest.mark.thorough
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@on_posix
def test_threads_stop_with_their_caller(number):
    """Each of these mazes takes minutes."""
    command = [sys.executable, "-m", "hedgerow", "dataset", "30000x130", "--count=4", "-o", "set"]
    command += ["--algorithm=aldous-broder", "--difficulty=hard"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(2)
            process.send_signal(number)
            assert "Traceback" not in process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert process.returncode == 128 + number


@pytest.mark.parametrize(
    "options",
    [
        {"width": 1100},
        {"width": 1100, "grid": "hex"},
        {"width": 1300, "shape": "heart"},
        {"width": 610, "grid": "polar"},
        {"width": 2300, "height": 1100, "grid": "triangle"},
    ],
    ids=str,
)
def test_rooms_that_cannot_fit_are_refused_before_the_carving(options):
    with stop_at("Carving"), pytest.raises(hedgerow.MazeError, match="no space for 2 rooms"):
        hedgerow.generate(algorithm="aldous-broder", rooms=2, room_size=600, seed=1, **options)


@pytest.mark.kernels
def test_rooms_that_only_just_fit():
    maze = hedgerow.generate(29, 19, rooms=6, room_size=9, seed=1)
    oracles.assert_connected(maze)
    assert maze.stats().loops == 6 * 8 * 8


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("generate 10000 -o a.tmx", "tiles for a Tiled map"),
        ("generate 10000 --corridor-tiles 9 -o a.csv", "tiles"),
        ("generate 8000 --text Anna -o a.stl", "laser, STL or 3MF"),
        ("generate 7000 --endpoints longest --cell-size 5 -o a.png", "tiles or pixels"),
        ("generate 1900 --grid hex -o a.png", "pixels"),
        ("generate 1900 --cell-size 8 --wall-width 8 -o a.svg", "no corridor"),
        ("generate 1900 --width-mm 10 --format plotter -o a.svg", "too narrow"),
        ("generate 1900 --title 迷路 -o a.pdf", "the font has no"),
        ("generate 9000 --grid hex", "line drawing"),
        ("generate 9000 --shape star --difficulty hard -o a.json", "difficulty"),
        ("generate 11000x1 -o a.gif", "along a GIF's side"),
        ("solve 9000x9000_prim_seed-1_shape-heart -o a.svg", "line drawing"),
        ("book --count 2 --width 10000 --shape heart -o a.pdf", "will not fit"),
        ("dataset 9000 --shape heart --count 1 -o set", "in a data set"),
    ],
)
def test_a_refusal_comes_before_the_work(arguments, message, monkeypatch, capsys):
    def work(*_):
        raise Stop

    monkeypatch.setattr("hedgerow.carving.Carving.kernels", work)
    monkeypatch.setattr("hedgerow.shaping.stencil.connected", work)
    monkeypatch.setattr(sys, "argv", ["hedgerow", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert message in capsys.readouterr().err


def test_the_server_refuses_before_the_work():
    with stop_at("Carving"):
        query = {"width": "1000", "algorithm": "wilson", "seed": "1"}
        for reply in (partial(replies.file, "stl"), replies.film, replies.game):
            with pytest.raises(hedgerow.MazeError, match="too many cells"):
                reply(dict(query))


def winding(side, thickness):
    rows = np.arange(side) % (thickness + 1) < thickness
    mask = np.repeat(rows[:, None], side, axis=1)
    for turn, y in enumerate(np.flatnonzero(~rows)):
        mask[y, -(turn % 2)] = True
    return mask


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_a_random_walk_in_a_long_corridor(algorithm):
    with stop_at("Carving"):
        assert hedgerow.generate(mask=winding(701, 1), algorithm=algorithm).stats().perfect
        with pytest.raises(hedgerow.MazeError, match="long, narrow outline"):
            hedgerow.generate(mask=winding(701, 2), algorithm=algorithm)
    oracles.assert_perfect(hedgerow.generate(mask=winding(20, 2), algorithm=algorithm))


@pytest.mark.kernels
@pytest.mark.parametrize("mode", [FAR, RANDOM])
def test_a_search_with_no_candidate_takes_any_cell(mode):
    plan = data_of(hedgerow.generate(5, 1)).plan
    start, finish = Search(plan.graph(), np.zeros(5, bool)).endpoints(mode, mode, 1)
    assert start != finish and {start, finish} <= ({0, 4} if mode == FAR else set(range(5)))
