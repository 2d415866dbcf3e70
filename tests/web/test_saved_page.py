import io
import re
import zlib
from pathlib import Path
from random import Random

import numpy as np
import pytest
from playwright.sync_api import expect
from test_page import assert_shows, press, shown_colours

import hedgerow

MAZE = hedgerow.generate(8, 6, seed=5)
KEYS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}


def test_it_shows_watches_and_plays_with_no_network(visit):
    title = "</title><script>alert(1)</script> $data & <b>Anna</b>"
    MAZE.save("maze.html", title=title)
    page = visit(at=Path("maze.html").resolve().as_uri(), offline=True)
    assert page.title() == page.locator("h1").inner_text() == title
    assert_shows(page, MAZE)
    page.get_by_role("switch", name="Start and finish").check()
    assert shown_colours(page) == {"start", "finish"}
    page.get_by_role("switch", name="Solution").check()
    assert shown_colours(page) == {"start", "finish", "solution"}
    press(page, "Watch")
    press(page, "Step forward")
    expect(page.locator(".line")).to_have_text("Start in a random cell.")
    press(page, "Go to the end")
    assert_shows(page, MAZE)
    press(page, "Play")
    expect(page.locator("#moves")).to_have_text("0 steps")
    for step in np.diff(MAZE.solve(), axis=0).tolist():
        page.keyboard.press(KEYS[tuple(step)])
    expect(page.locator("#won")).to_contain_text("That is the shortest way")


@pytest.mark.thorough
def test_someone_else_s_maze_is_searched_in_its_language(visit):
    hedgerow.load(["#####", "#S..#", "###.#", "#E..#", "#####"]).save(
        "maze.html", language="cs", solution=True
    )
    page = visit(at=Path("maze.html").resolve().as_uri(), offline=True)
    assert "solution" in shown_colours(page)
    page.locator("[data-view=watch]").click()
    page.locator("#last").click()
    expect(page.locator(".line")).to_contain_text("3 kroky")


@pytest.mark.parametrize("algorithm", ["hunt-and-kill", "aldous-broder", "growing-tree"])
def test_it_is_small_and_names_no_address(algorithm):
    page = hedgerow.generate(30, 20, algorithm=algorithm, seed=1).render("html")
    assert hedgerow.load(io.BytesIO(page)).recipe == f"30x20_{algorithm}_seed-1"
    assert len(page) < 300_000 and not re.search(rb'(src|href)="(?!#|data:)', page)


@pytest.mark.thorough
def test_run_at_the_end_of_a_film_starts_it_again(visit):
    MAZE.save("maze.html")
    page = visit(at=Path("maze.html").resolve().as_uri(), offline=True)
    press(page, "Watch")
    press(page, "Go to the end")
    timeline = page.get_by_label("Timeline")
    last = timeline.get_attribute("max")
    expect(timeline).to_have_value(last)
    page.locator("#run").click()
    expect(timeline).not_to_have_value(last)
    expect(page.locator("#run")).to_have_accessible_name("Pause")


@pytest.mark.thorough
def test_its_own_unpacker_agrees_with_zlib(visit):
    MAZE.save("maze.html")
    page, random = visit(at=Path("maze.html").resolve().as_uri()), Random(1)
    noise = random.randbytes(30_000)
    for data in (b"", b"a maze, a maze", noise + bytes(999) + noise, MAZE.render("svg")):
        for level in (0, 1, 9):
            packed = list(zlib.compress(data, level, -zlib.MAX_WBITS))
            unpack = "([packed, size]) => inflate(packed.split(',').map(Number), size).join()"
            unpacked = page.evaluate(unpack, [",".join(map(str, packed)), len(data)])
            assert unpacked == ",".join(map(str, data))
