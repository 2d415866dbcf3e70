import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import oracles
import pytest
from conftest import on_posix

import hedgerow

HEDGEROW = [sys.executable, "-m", "hedgerow"]


def test_a_plain_maze_and_its_recipe(run):
    done = run("generate", "30x20", "--seed", 7)
    assert done.stdout == f"{hedgerow.generate(30, 20, seed=7)}\n" and "S" not in done.stdout
    assert done.stderr == "recipe: 30x20_hunt-and-kill_seed-7\n"
    assert run("generate", "30x20_hunt-and-kill_seed-7").stdout == done.stdout


def test_several_files_each_take_their_own_options(run):
    run(
        "generate",
        "9x5",
        "--seed",
        1,
        "--solution",
        "--cell-size",
        10,
        "-o",
        "a.svg",
        "-o",
        "a.json",
    )
    maze = hedgerow.generate(9, 5, seed=1)
    assert Path("a.svg").read_bytes() == maze.render("svg", solution=True, cell_size=10)
    assert hedgerow.load("a.json") == maze.with_endpoints()


def test_solve_stats_and_convert(run):
    maze = hedgerow.generate(8, 6, seed=1)
    maze.save("maze.png")
    done = run("solve", "maze.png", "--json")
    assert json.loads(done.stdout) == {
        "steps": len(maze.solve()) - 1,
        "path": maze.solve().tolist(),
    }
    assert "suggestion" in done.stderr
    done = run("solve", "-", "--start", "1,1", "--finish", "7,5", "--json", input=str(maze))
    oracles.assert_shortest(maze, json.loads(done.stdout)["path"], (1, 1), (7, 5))
    assert json.loads(run("stats", "maze.png", "--json").stdout)["perfect"] is True
    run("convert", "maze.png", "maze.hex")
    assert hedgerow.load("maze.hex") == maze


def test_no_path_exits_with_1(run):
    sealed = "#####\n#S#E#\n#####\n"
    assert "no path" in run("solve", "-", input=sealed, status=1).stderr
    assert "no: it has 2 regions" in run("stats", "-", input=sealed).stdout


@pytest.mark.thorough
@pytest.mark.parametrize(
    "arguments, message",
    [
        ("generate 30by20", "30x20"),
        ("generate 5 --algorithm dfs", "one of hunt-and-kill"),
        ("generate 5 --cell-size 9", "not an option"),
        ("generate 5 -o good.svg -o nowhere/bad.svg", "no folder"),
        ("generate 5 --grid hex -o good.svg -o bad.csv", "only one floor of square cells"),
        ("generate 15000 --algorithm aldous-broder -o big.svg", "limit is 4,000,000"),
        ("generate 5 --stream", "only Eller"),
        ("solve nothing.txt", "cannot read nothing.txt"),
        ("generate 5 --solution-color red -o a.svg", "applies only with solution"),
        ("generate 5 --start-color red -o a.svg", "only to a maze with a start"),
    ],
)
def test_mistakes_exit_with_2(run, arguments, message):
    done = run(*arguments.split(), status=2)
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert not done.stdout and not list(Path().iterdir())


@pytest.mark.thorough
def test_algorithms_and_help(run):
    listed = run("algorithms").stdout.splitlines()
    assert [line.split()[0] for line in listed if line[:1].isalpha()] == list(oracles.ALGORITHMS)
    for command in ("generate", "solve", "stats", "convert", "serve", "book", "dataset"):
        shown = run(command, "--help").stdout
        assert shown.count(f"hedgerow {command}") >= 3 and not re.search(r"<\w+>|\[\[|-\n", shown)


def test_starting_loads_only_what_is_needed():
    def loaded(*arguments):
        command = [sys.executable, "-v", *arguments]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return set(re.findall(r"(?m)^import '([\w.]+)'", said))

    heavy = {"scipy", "PIL", "hashlib", "subprocess", "hedgerow.reading", "hedgerow.book"}
    assert not loaded("-m", "hedgerow", "generate", "5") & heavy
    in_the_help = loaded("-m", "hedgerow", "--help")
    assert "hedgerow.api.maze" in in_the_help
    assert not in_the_help & {*heavy, "hedgerow.drawing", "hedgerow.formats"}


def test_solve_implies_the_solution_for_its_colour(run):
    run("solve", "3x3_prim_seed-1", "--solution-color", "lime", "-o", "a.svg")
    assert "#00ff00" in Path("a.svg").read_text()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "line, status",
    [
        ("solve - <&-", 2),
        ("generate 5 >&-", 2),
        ("generate 5 --algorithm eller --stream >&-", 2),
        ("stats 3x3_prim_seed-1 >&-", 2),
        ("--version >&-", 2),
        ("generate --help >/dev/full", 2),
        ("generate 5 -o a.svg <&- >&- 2>&-", 0),
        ("generate 5 -o a.svg 2>/dev/full", 0),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")
def test_closed_and_full_streams(line, status):
    command = f"{shlex.join(HEDGEROW)} {line}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr
    assert Path("a.svg").exists() if status == 0 else "hedgerow: " in done.stderr


@pytest.mark.thorough
@pytest.mark.parametrize("format", ["pdf", "png", "gif", "npy", "stl"])
@pytest.mark.parametrize("target", ["-", "/dev/stdout"])
def test_a_terminal_gets_only_text(format, target):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [*HEDGEROW, "generate", "2", "--format", format, "-o", target]
    assert subprocess.run(command, stdout=theirs, timeout=30).returncode == 2
    os.write(theirs, b".")
    assert os.read(ours, 100) == b"."


@pytest.mark.parametrize("grid", ["square", "polar"])
def test_a_terminal_gets_the_solution_in_colour(grid):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [*HEDGEROW, "generate", "3", "--grid", grid, "--solution"]
    subprocess.run(command, stdout=theirs, check=True, env=os.environ | {"NO_COLOR": ""})
    assert "\x1b[36m" in os.read(ours, 4000).decode(errors="ignore")


@pytest.mark.parametrize("size, status", [(30, 0), (70, 0), (200, 2)])
def test_a_terminal_never_gets_lines_that_wrap(size, status):
    ours, theirs = pytest.importorskip("pty").openpty()
    settings = os.environ | {"COLUMNS": "80", "NO_COLOR": "1"}
    done = subprocess.run([*HEDGEROW, "generate", f"{size}x2"], stdout=theirs, env=settings)
    os.write(theirs, b"\n")
    assert done.returncode == status
    assert max(map(len, os.read(ours, 4000).decode().splitlines())) <= 80


@pytest.mark.thorough
@on_posix
def test_long_work_shows_progress_and_stops_at_ctrl_c():
    command = [*HEDGEROW, "generate", "8000", "--algorithm", "aldous-broder", "-o", "maze.json"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        assert process.stderr.readline().startswith("Carving")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=5)[1]
    assert process.returncode == 130 and not list(Path().iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_a_maze_too_big_for_memory_is_refused(run):
    import resource

    def two_gigabytes():
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    done = run(
        "generate",
        15_000,
        "--algorithm",
        "kruskal",
        "-o",
        "a.json",
        status=2,
        preexec_fn=two_gigabytes,
    )
    assert "MB of memory" in done.stderr


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            f"port {port} is in use"
            in run("serve", "--port", port, "--no-browser", status=2).stderr
        )


@pytest.mark.parametrize(
    "arguments", ["generate 4 --finish 1,1 --finish 2,2", "book -o a.pdf -o b.pdf"]
)
def test_a_second_value_does_not_replace_the_first(run, arguments):
    assert "given twice" in run(*arguments.split(), status=2).stderr


@pytest.mark.thorough
@pytest.mark.parametrize("target", ["m.png", "m.stl", "m.dxf", "m.svg --format laser"])
def test_a_maze_with_no_way_in_is_pointed_out(run, target):
    assert "--endpoints across" in run("generate", 3, "-o", *target.split()).stderr
    assert "no start" not in run("generate", 3, "--start", "0,0", "-o", *target.split()).stderr


def test_windows_arguments_are_taken_as_typed(monkeypatch):
    on_windows = "import os, click.core as core, types, hedgerow.cli as cli\n"
    on_windows += "core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'}); cli.main()"
    monkeypatch.setenv("PRIZE", "nothing")
    arguments = ["generate", "3", "--title", "Win $PRIZE", "-o", "m.pdf"]
    subprocess.run([sys.executable, "-c", on_windows, *arguments], check=True)
    assert b"Win $PRIZE" in Path("m.pdf").read_bytes()


@pytest.mark.thorough
@pytest.mark.parametrize("command", ["generate", "solve", "convert", "book", "dataset"])
def test_help_is_short_and_help_all_has_the_rest(run, command):
    narrow = {"env": os.environ | {"COLUMNS": "80"}}
    short, whole = (run(command, flag, **narrow).stdout for flag in ("--help", "--help-all"))
    assert len(short.splitlines()) <= 60 and "--help-all" in short
    rare = "--hunt-chance" if command in ("book", "dataset") else "--kerf-mm"
    assert rare in whole and rare not in short


def test_a_slip_gets_the_nearest_name(run):
    assert run("generate", "--sede", 1, status=2).stderr.endswith("Did you mean '--seed'?\n")
    assert "--designed-for" not in run("generate", "--designed", 1, status=2).stderr
    for wrong, advice in (("algoritm", "did you mean algorithm?"), ("zzz", "lists them all")):
        with pytest.raises(hedgerow.MazeError) as refusal:
            hedgerow.generate(**{wrong: 1})
        assert str(refusal.value).endswith(advice)


def test_a_size_by_another_name_or_with_one_dash_leads_to_width(run):
    for flag in ("--size", "-width"):
        said = run("generate", flag, 10, status=2).stderr
        assert said.endswith(f"'{flag}'. Did you mean '--width'?\n")
    with pytest.raises(hedgerow.MazeError, match="did you mean width"):
        hedgerow.generate(size=6)


@pytest.mark.thorough
def test_a_long_recipe_is_kept_and_not_shown(run):
    words = ("generate", "--text", "Annabel", "--seed", 77)
    assert "--seed 77 -o maze.json" in run(*words).stderr
    said = run(*words, "-o", "m.txt", "-o", "m.png").stderr
    assert len(said) < 400 and "kept in m.png" in said
    assert len(run("stats", "m.png").stdout) < 600
    recipe = json.loads(run("stats", "m.png", "--json").stdout)["recipe"]
    assert hedgerow.from_recipe(recipe) == hedgerow.generate(text="Annabel", seed=77)
