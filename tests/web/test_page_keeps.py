"""What the page keeps: a game, a maze's walls, an opened file and what was typed."""

import re
import shlex
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import drawn
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect
from test_hands import PHONE, Fingers, on_screen, route, steps
from test_page import MAZE, QUERY, assert_shows, pixels, press, shown_colours, state, tile_places
from test_saved_page import KEYS

import hedgerow
from hedgerow.support import fonts
from tools.browsing import serving, settle

pytestmark = pytest.mark.thorough
LONG = hedgerow.generate(13, 10, seed=1).with_endpoints()
PLAYING = "?width=13&height=10&seed=1&view=play"
TRAIL, FADED = (245, 159, 0), (252, 226, 178)
ICON = "Start picture"
UNSEEDED = """
import random

def mine(grid, _):
    way, seen = [grid.cells[0]], {grid.cells[0]}
    while way:
        new = [cell for cell in grid.neighbours(way[-1]) if cell not in seen]
        if new:
            way.append(random.SystemRandom().choice(new))
            seen.add(way[-1])
            yield way[-2], way[-1]
        else:
            way.pop()
"""


def trail_of(page, points):
    """How many of some points on the screen have the trail's colour, and how many its faded one."""
    box = page.locator("#maze").bounding_box()
    x, y = (points - (box["x"], box["y"])).astype(int).T
    colours = pixels(page)[y, x].astype(int)
    return tuple(int((abs(colours - one).max(axis=1) < 9).sum()) for one in (TRAIL, FADED))


def walk(page, cells):
    for step in np.diff(cells, axis=0).tolist():
        page.keyboard.press(KEYS[tuple(step)])


def give(page, content):
    page.set_input_files("#file", {"name": "a", "mimeType": "text/plain", "buffer": content})
    page.wait_for_selector("#opening", state="hidden")
    settle(page)


def downloaded(page):
    press(page, "Download")
    page.get_by_label("Format").select_option("json")
    with page.expect_download() as download:
        press(page, "Save the file")
    return hedgerow.load(download.value.path())


def printed(page):
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    return sheet.get_textpage().get_text_range(), np.asarray(sheet.render().to_pil().convert("RGB"))


def walls_of(maze):
    return sorted(map(sorted, maze.passages().tolist()))


@pytest.mark.chromium
def test_a_slip_a_rest_or_a_swipe_loses_nothing(visit):
    page = visit(PLAYING, **PHONE)
    points, fingers = route(page, LONG), Fingers(page)
    fingers.drag(points[:38])
    for shift in ((-12, 0), (12, 0), (0, 12), (0, -12)):
        page.touchscreen.tap(*(points[38] + shift))
        assert trail_of(page, points[1:36]) == (35, 0)
    fingers("Start", points[3])
    page.wait_for_timeout(700)
    fingers("End")
    assert trail_of(page, points[1:36]) == (35, 0)
    before, corner = steps(page), on_screen(page, (12.5, 9.5))
    fingers.drag([corner - (0, up) for up in range(0, 200, 20)])
    assert steps(page) == before and page.evaluate("scrollY") > 50


@pytest.mark.chromium
def test_what_was_erased_fades_until_another_way_is_taken_and_can_be_undone(visit):
    page = visit(PLAYING, **PHONE)
    points = route(page, LONG)
    Fingers(page).drag(points[:38])
    page.touchscreen.tap(*points[10])
    assert trail_of(page, points[1:37]) == (10, 26)
    page.touchscreen.tap(*points[20])
    assert trail_of(page, points[1:37]) == (20, 16) and steps(page) == 37 + 27 - 10
    for _ in range(2):
        press(page, "Undo")
    assert steps(page) == 37 and trail_of(page, points[1:37]) == (36, 0)
    press(page, "Start over")
    page.keyboard.press("Control+z")
    assert steps(page) == 37
    path, tiles = LONG.solve(), LONG.to_array()
    fork, side_way = next(
        (at, way)
        for at in range(30, 1, -1)
        for way in KEYS
        if not tiles[tuple(2 * path[at] + 1 + way)[::-1]]
        and (path[at] + way).tolist() not in path.tolist()
    )
    walk(page, path[37 : fork - 1 : -1])
    page.keyboard.press(KEYS[side_way])
    assert trail_of(page, points[1:37]) == (fork, 0)


@pytest.mark.parametrize("is_saved", [False, True])
def test_a_game_outlasts_the_solution_and_a_reload(visit, is_saved):
    MAZE.save("maze.html")
    page = visit(at=Path("maze.html").resolve().as_uri()) if is_saved else visit(QUERY)
    path = MAZE.solve()

    def play():
        page.locator("[data-view=play]").click()
        settle(page)

    play()
    expect(page.get_by_text("Drag along the way")).to_be_visible()
    walk(page, path[:6])
    page.locator("[data-view=make]").click()
    page.get_by_role("switch", name="Solution").check()
    play()
    walk(page, path[5:9])
    page.reload()
    settle(page)
    walk(page, path[8:])
    expect(page.locator("#won")).to_contain_text("That is the shortest way")


def test_after_enter_in_a_box_the_keys_play(visit):
    page = visit(QUERY + "&view=play")
    page.get_by_label("Width", exact=True).fill("9")
    page.keyboard.press("Enter")
    page.wait_for_url("**width=9*")
    settle(page)
    walk(page, hedgerow.generate(9, 6, seed=5).solve()[:9])
    assert steps(page) == 8 and state(page)["width"] == "9"


@pytest.mark.chromium
def test_an_own_algorithm_gives_one_maze_until_it_is_saved(visit):
    Path("mine.py").write_text(UNSEEDED)
    with serving("--algorithm", "mine.py:mine") as address:
        page = visit(QUERY + "&algorithm=own&view=play", at=address)
        first = downloaded(page)
        walk(page, first.solve()[:4])
        page.reload()
        assert_shows(page, first)
        with page.expect_response("**/game?*"):
            Path("mine.py").write_text(UNSEEDED + "# saved\n")
        expect(page.locator("#moves")).to_have_text("0 steps")
        second = downloaded(page)
        assert second != first
        assert_shows(page, second)
        walk(page, second.solve())
        expect(page.locator("#won")).to_contain_text("That is the shortest way")


@pytest.mark.chromium
@pytest.mark.parametrize(
    "design", ["difficulty=hard", "difficulty=expert", "reveal=L", "prune=0.5"]
)
def test_the_walls_stay_while_ends_are_chosen(visit, run, design):
    page = visit(f"?width=19&height=19&seed=3&{design}")
    before = downloaded(page)
    page.get_by_role("switch", name="Solution").check()
    for first in (3, 9):
        cells = before.centres()[before.passages()[[first, -first], 0]]
        settle(page)
        for point in on_screen(page, cells):
            page.mouse.click(*point)
        x, y = cells[1].astype(int)
        page.wait_for_url(f"**finish={x},{y}*")
        after = downloaded(page)
        assert walls_of(after) == walls_of(before) and after.finish == (x, y)
    press(page, "Copy")
    run(*shlex.split(page.get_by_label("Command", exact=True).input_value())[1:])
    assert hedgerow.load("maze.svg") == after
    page.keyboard.press("Escape")
    press(page, "New maze")
    assert "designed_for" not in state(page)


@pytest.mark.chromium
def test_uploads_that_do_not_travel(visit, run):
    page = visit("?text=Jo&seed=1")
    page.evaluate("document.querySelectorAll('#panel details').forEach(one => one.open = true)")
    Image.new("RGB", (9, 9), "purple").save("me.png")
    font = Path(fonts.__file__).with_name("DejaVuSans.ttf")
    for name, label, file in (("font", "Font", font), ("start_icon", ICON, "me.png")):
        field = page.locator(".field:visible", has=page.get_by_text(label, exact=True))
        field.locator("[type=file]").set_input_files(file)
        page.wait_for_url(f"**{name}=upload*")
    Path("notes.txt").write_text("no picture")
    before = page.url
    field.locator("[type=file]").set_input_files("notes.txt")
    expect(field.locator(".error")).to_be_visible()
    assert page.url == before
    maze = downloaded(page)
    press(page, "Copy")
    expect(page.locator("#share-note")).to_contain_text(ICON)
    run(*shlex.split(page.get_by_label("Command", exact=True).input_value())[1:])
    assert walls_of(hedgerow.load("maze.svg")) == walls_of(maze)
    links = page.get_by_label("Link", exact=True).input_value(), page.url
    with serving() as restarted:
        copied, own = (visit("?" + link.partition("?")[2], at=restarted) for link in links)
        expect(own.locator("#notice")).to_contain_text("Font")
        for again in (copied, own):
            expect(again.locator("#notice")).to_contain_text(ICON)
            expect(again.locator("#status")).to_contain_text("dead ends")
        assert walls_of(downloaded(copied)) == walls_of(maze)


def test_the_chosen_language_is_remembered(visit, address):
    page = visit(QUERY)
    page.locator("#language").select_option("cs")
    expect(page.locator("html")).to_have_attribute("lang", "cs")
    page.goto(address)
    expect(page.locator("html")).to_have_attribute("lang", "cs")


@pytest.mark.chromium
def test_a_picture_outlasts_a_refused_file_a_stray_click_and_a_reload(visit):
    page = visit(QUERY, **PHONE)
    give(page, drawn.picture(Random(3), "round", ends="centre", side=500).data)
    status, box = page.locator("#status"), page.locator("#maze").bounding_box()
    own = status.inner_text()

    def click(down):
        page.locator("#maze").click(position={"x": box["width"] / 2, "y": box["height"] * down})

    give(page, b"hello")
    expect(page.locator("#notice")).to_be_visible()
    press(page, "Dismiss")
    click(0.3)
    with page.expect_download() as saved:
        press(page, "Save the solved picture")
    for picture in (np.asarray(Image.open(saved.value.path()))[..., :3], printed(page)[1]):
        assert (abs(picture - np.array((28, 126, 214))).max(axis=2) < 9).sum() > 500
    page.keyboard.press("Escape")
    expect(status).to_have_text(own)
    click(0.3)
    click(0.6)
    page.wait_for_url("**file_finish=*")
    settle(page)
    chosen = status.inner_text()
    assert chosen != own and "steps" in chosen
    page.reload()
    settle(page)
    expect(status).to_have_text(chosen)
    page.go_back()
    settle(page)
    expect(status).to_have_text(own)
    expect(page.locator("#assumed")).to_contain_text("traced")
    press(page, "New maze")
    assert not shown_colours(page)
    expect(page.locator("#assumed")).to_be_empty()


def test_a_file_s_notes_go_and_come_with_its_maze(visit):
    page = visit(QUERY)
    give(page, b"# ###\n#   #\n### #\n#   #\n# ###")
    notes = page.locator("#assumed")
    for go, text in ((lambda: None, "guess"), (page.go_back, "^$"), (page.go_forward, "guess")):
        go()
        expect(notes).to_have_text(re.compile(text))


@pytest.mark.chromium
def test_the_browser_prints_what_is_on_screen_or_nothing(visit):
    page = visit(QUERY + "&view=watch&book_count=1")
    dark, rows, columns = tile_places(printed(page)[1], MAZE)
    assert np.array_equal(dark[np.ix_(rows, columns)], MAZE.to_array())
    for tab, label in (("Make", "Width"), ("Book", "Puzzles")):
        press(page, tab)
        settle(page)
        page.get_by_label(label, exact=True).fill("0")
        expect(page.locator("#stage")).to_have_class("stale")
        text, picture = printed(page)
        assert "nothing to print" in text and (picture < 200).mean() < 0.01


@pytest.mark.chromium
def test_a_book_keeps_its_texts_and_tries_again(visit):
    typed = {"book_subtitle": "For Anna", "book_author": "Us", "book_blurb": "Fun"}
    page = visit(f"?view=book&book_count=1&{urlencode(typed)}")
    page.route("**/api/book*", lambda asked: asked.abort(), times=1)
    page.get_by_label("Kind").select_option("worksheet")
    expect(page.locator("#notice")).to_contain_text("not answering")
    with page.expect_download() as download:
        press(page, "Download the PDF")
    assert len(pypdfium2.PdfDocument(download.value.path())) == 1
    page.get_by_label("Kind").select_option("book")
    assert typed.items() <= state(page).items()


def test_the_address_follows_within_safari_s_ration(visit):
    page = visit("?width=20&height=20&seed=1&view=watch&step=0")
    page.evaluate(
        """() => {
            const replace = history.replaceState.bind(history);
            let calls = 0;
            history.replaceState = (...given) => {
                if (++calls > 100) throw new DOMException("too many", "SecurityError");
                replace(...given);
            };
        }"""
    )
    for _ in range(150):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**step=150")
    expect(page.get_by_label("Timeline")).to_have_value("150")


def test_a_failed_request_can_be_tried_again(visit):
    page = visit(QUERY)
    page.route("**/api/scene*", lambda asked: asked.abort(), times=1)
    page.get_by_label("Width", exact=True).fill("9")
    press(page, "Try again")
    assert_shows(page, hedgerow.generate(9, 6, seed=5))
