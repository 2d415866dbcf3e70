"""What follows from declaring an option or an algorithm once."""

import inspect
import io
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import hedgerow
from hedgerow.algorithms import ALGORITHMS
from hedgerow.generation import recipe, recipe_text
from hedgerow.support.options import choice, distinct, whole, words
from tools.derive import DERIVED


@pytest.mark.thorough
@pytest.mark.parametrize("path", DERIVED, ids=lambda path: path.name)
def test_derived_files_are_fresh(path):
    assert path.read_text() == DERIVED[path](), "run: make derived"


@pytest.mark.thorough
def test_an_editor_knows_the_keywords():
    Path("mine.py").write_text(
        "import hedgerow\n"
        "maze = hedgerow.generate(9, algorithm='prim', seed=1, start=(0, 0), room_size=(2, 3))\n"
        "maze.save('a.png', solution=True, cell_size=9, wall_width=2)\n"
        "hedgerow.make_book('a.pdf', per_page=2, grid=['hex', 'polar'])\n"
        "hedgerow.generate(9, sede=1)\n"
        "maze.save('a.png', cell_size='large')\n"
        "hedgerow.make_book('a.pdf', count=2.5)\n"
        "hedgerow.make_dataset('a', 9, splits='a:1')\n"
    )
    checker = [sys.executable, "-m", "mypy", "--follow-imports=silent", "mine.py"]
    faults = subprocess.run(checker, capture_output=True, text=True).stdout.splitlines()
    assert [fault.split(":")[1] for fault in faults if ": error:" in fault] == list("5678")
    assert {"hunt_chance", "mask"} <= inspect.signature(hedgerow.generate).parameters.keys()


@pytest.fixture
def declare(monkeypatch):
    """Gives the backtracker's kernel more names, each with options of its own."""

    def declare(**options_by_name):
        plain = ALGORITHMS["backtracker"]
        for name, options in options_by_name.items():
            added = replace(plain, name=name, options=options, kernel=lambda **_: plain.kernel())
            monkeypatch.setitem(ALGORITHMS, name, added)
        tuning = distinct(algorithm.options for algorithm in ALGORITHMS.values())
        monkeypatch.setattr(recipe, "TUNING", tuning)

    return declare


def test_two_algorithms_may_share_an_option_s_name(declare):
    declare(prim=(whole("bias", "", 0, 9, 3),), kruskal=(choice("bias", "", ("up", "down"), "up"),))
    (flag,) = (option for option in recipe.TUNING if option.name == "bias")
    assert flag.schema == {"type": "string"}
    for algorithm, own, others in (("prim", 5, "down"), ("kruskal", "down", 5)):
        maze = hedgerow.generate(3, algorithm=algorithm, seed=1, bias=own)
        assert hedgerow.from_recipe(maze.recipe).recipe == f"3x3_{algorithm}_seed-1_bias-{own}"
        assert hedgerow.generate(3, algorithm=algorithm, seed=1).recipe.endswith("seed-1")
        with pytest.raises(hedgerow.MazeError, match="bias must be"):
            hedgerow.generate(3, algorithm=algorithm, bias=others)


@pytest.mark.parametrize(
    "options",
    [{"seed_word": "a"}, {"say": "it", "say_it": "b"}, {"say": "it-again"}, {"say": "-it"}],
    ids=str,
)
def test_no_name_in_a_recipe_swallows_another(declare, options):
    declare(prim=tuple(words(name, "", 9) for name in ("say", "say_it", "seed_word")))
    parsed = recipe_text.parse(hedgerow.generate(3, algorithm="prim", seed=1, **options).recipe)
    assert parsed == {"width": "3", "height": "3", "algorithm": "prim", "seed": "1"} | options


def test_saving_to_an_open_file():
    maze, memory = hedgerow.generate(4, seed=1), io.BytesIO()
    maze.save(memory, "png", solution=True)
    assert memory.getvalue() == maze.render("png", solution=True)
    with Path("maze.svg").open("wb") as file:
        maze.save(file)
    assert Path("maze.svg").read_bytes() == maze.render("svg")
    for target, format, message in (
        (io.StringIO(), "box", "mode 'wb'"),
        (memory, None, "give one"),
        (memory, "tmx", "two files"),
        (file, None, "closed"),
    ):
        with pytest.raises(hedgerow.MazeError, match=message):
            maze.save(target, format)
