import gc
import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect

from tools import browsing

expect.set_options(timeout=20_000)  # a busy machine starves the server's workers, which yield

os.environ["HF_HUB_OFFLINE"] = "1"  # the tests load only folders of their own
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

PROGRESS = re.compile(r"(?m)^[A-Z][a-z ]+: \d+%\n")  # which only a slow run prints

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, links or a shell")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the tests and their libraries


def pytest_itemcollected(item):
    if {"browser", "webkit"} & set(item.fixturenames):
        item.add_marker("browser")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Run the command; `status` is the exit status that it must have."""

    def run(*arguments, status=0, **more):
        command = [sys.executable, "-m", "hedgerow", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **more)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        done.stderr = PROGRESS.sub("", done.stderr)
        return done

    return run


@pytest.fixture(scope="session")
def address():
    with browsing.serving() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    in_firefox = os.environ.get("IN_FIREFOX")
    if not in_firefox and not browsing.find_chromium():
        missing("Chromium")
    with (browsing.firefox if in_firefox else browsing.chromium)() as browser:
        yield browser


@pytest.fixture(scope="module")
def webkit():
    for program in browsing.WEBKIT_PROGRAMS:
        if not shutil.which(program):
            missing(program)
    with browsing.webkit() as driver:
        yield driver


@pytest.fixture
def visit(browser, address):
    contexts, faults = [], []

    def visit(query="", at=address, **settings):
        usual = {"viewport": {"width": 1200, "height": 760}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(45_000)
        page.on("pageerror", lambda error: faults.append(error))
        own = (at.partition("?")[0], "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        browsing.open_page(page, at + query)
        return page

    yield visit
    for context in contexts:
        context.close()
    # Firefox reports that the page refused the style which Playwright adds for a screenshot.
    assert not [fault for fault in faults if "blocked an inline style" not in str(fault)]


def missing(program):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on the PATH")


def outside_program(program, *arguments):
    if not shutil.which(program):
        missing(program)
    no_screen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    return subprocess.check_output([program, *map(str, arguments)], text=True, env=no_screen)
