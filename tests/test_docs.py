"""Every example runs, every link leads somewhere, and every option is described."""

import doctest
import inspect
import io
import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import httpx
import pytest
from conftest import on_posix

import hedgerow
from hedgerow import book, formats
from hedgerow.dataset import order
from hedgerow.generation.options import OPTIONS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@on_posix
@pytest.mark.thorough
def test_examples(page, address):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S):
        assert language in ("python", "json", "http", "sh", "toml")
        if language == "python":
            exec(code, {})
        elif language == "toml":
            Path("my-book.toml").write_text(code)
            assert hedgerow.make_book(source="my-book.toml")["puzzles"]
        elif language == "json":
            assert hedgerow.load(io.BytesIO(code.encode())).stats().perfect
        for line in code.splitlines():
            if language == "http":
                httpx.get(address + line.removeprefix("GET /"), trust_env=False).raise_for_status()
            # CI runs the make targets and start.py, and `address` is a `hedgerow serve`.
            elif language == "sh" and not line.startswith(("make ", "python3 ", "hedgerow serve")):
                subprocess.run(
                    ["bash", "-o", "pipefail", "-c", line],
                    check=True,
                    env=os.environ | {"PATH": path},
                )


def public_things():
    yield "hedgerow", hedgerow
    for name in hedgerow.__all__:
        if isinstance(thing := getattr(hedgerow, name), tuple):  # a list of names has no docstring
            continue
        yield name, thing
        if thing in (hedgerow.Maze, hedgerow.Batch, hedgerow.Exploration):
            members = (one for one in vars(thing).items() if not one[0].startswith("_"))
            yield from ((f"{name}.{own}", member) for own, member in members)


@pytest.mark.parametrize(
    "name, thing", list(public_things()), ids=lambda one: one if isinstance(one, str) else ""
)
def test_every_public_name_has_an_example_that_runs(name, thing):
    names = {name: getattr(hedgerow, name) for name in hedgerow.__all__}
    example = doctest.DocTestParser().get_doctest(thing.__doc__ or "", names, name, None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [heading.replace(",", "").replace(" ", "-") for heading in headings]


def test_documented_parameters_have_those_names():
    text = " ".join(map(Path.read_text, PAGES))
    calls = re.findall(r"^\| `(\w+)\(([^`]+)\)`", text, re.M)
    assert len(calls) >= 10
    for name, parameters in calls:
        owner = next(one for one in (hedgerow, hedgerow.Maze, hedgerow.Batch) if hasattr(one, name))
        real = inspect.signature(getattr(owner, name)).parameters
        assert set(re.findall(r"(?<![*\w])\w+", parameters)) <= set(real), name


def test_every_public_name_is_documented():
    words = set(
        re.findall(
            r"[\w-]+", " ".join(re.findall("`([^`\n]+)`", " ".join(map(Path.read_text, PAGES))))
        )
    )
    options = (*OPTIONS, *formats.OPTIONS, *book.OPTIONS, *order.OWN_OPTIONS)
    names = [option.name for option in options] + [*formats.FORMATS, *hedgerow.__all__]
    names += [field.name for field in (*fields(hedgerow.Stats), *fields(hedgerow.Batch))]
    names += dir(hedgerow.Exploration) + dir(hedgerow.Maze) + dir(hedgerow.Batch)
    assert not {name for name in names if not name.startswith("_")} - words
