"""The page under an unsteady finger, and keys pressed after a menu."""

import io
from itertools import pairwise
from random import Random

import numpy as np
import oracles
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from test_page import COLOURS, MAZE, QUERY, pixels, press, shown_colours, state

import hedgerow
from hedgerow.api.maze import data_of
from tools.browsing import settle

pytestmark = pytest.mark.thorough
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
_ON_SCREEN = """async () => {
    const { viewport } = await import("./stage.js");
    return [...viewport.pointAt({ clientX: 0, clientY: 0 }), viewport.cellSize];
}"""


def on_screen(page, points):
    *origin, cell = page.evaluate(_ON_SCREEN)
    return (np.asarray(points) - origin) * cell


def route(page, maze):
    return on_screen(page, [oracles.centre(maze, place) for place in maze.solve().tolist()])


class Fingers:
    """Only Chromium can be touched. In Firefox, the mouse stands in for one finger."""

    def __init__(self, page):
        self._mouse, self._screen = page.mouse, None
        if page.context.browser.browser_type.name == "chromium":
            self._screen = page.context.new_cdp_session(page)

    def __call__(self, kind, *points):
        if not self._screen:
            for x, y in points[:1]:
                self._mouse.move(float(x), float(y))
            return {"Start": self._mouse.down, "End": self._mouse.up}.get(kind, lambda: None)()
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(np.array(points).tolist())]
        self._screen.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )

    def lift(self, finger, point):
        touch = {"x": float(point[0]), "y": float(point[1]), "id": finger}
        self._screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [touch]})

    def drag(self, points):
        self("Start", points[0])
        for point in points[1:]:
            self("Move", point)
        self("End")


def steps(page):
    return int(page.locator("#moves").inner_text().split()[0])


def test_a_slip_over_a_wall_loses_nothing(visit):
    maze = hedgerow.generate(13, 15, seed=566463, endpoints="border")
    page = visit("?width=13&height=15&seed=566463&endpoints=border&view=play", **PHONE)
    points, path = route(page, maze), maze.solve()
    over_a_wall = lambda at: [n for n in range(at - 9) if np.abs(path[n] - path[at]).sum() == 1]  # noqa: E731
    at = max(at for at in range(len(path) - 1) if over_a_wall(at))
    beyond = points[over_a_wall(at)[0]]
    Fingers(page).drag([*points[: at + 1], beyond, *points[at:]])
    expect(page.locator("#won")).to_contain_text("That is the shortest way")


def test_a_wall_stops_the_dot_even_where_a_way_leads_round_it(visit):
    maze = hedgerow.generate(12, grid="hex", seed=2).with_endpoints()
    page = visit("?width=12&grid=hex&seed=2&view=play", **PHONE)
    centres = maze.centres()[data_of(maze).path()]
    at = next(at for at in range(1, 99) if np.hypot(*centres[at + 2] - centres[at]) < 1.1)
    points = on_screen(page, centres)
    Fingers(page).drag([*points[: at + 1], points[at + 2]])
    assert steps(page) == at


@pytest.mark.parametrize(
    "grid, width", [("hex", 12), ("triangle", 17), ("polar", 7), ("organic", 9), ("contour", 8)]
)
def test_a_wobbling_finger_gets_there(visit, grid, width):
    maze, random = hedgerow.generate(width, grid=grid, seed=2).with_endpoints(), Random(1)
    page = visit(f"?width={width}&grid={grid}&seed=2&view=play", **PHONE)
    points = on_screen(page, maze.centres()[data_of(maze).path()])
    halves = [(a + (b - a) * share) for a, b in pairwise(points) for share in (0, 0.5)]
    wobbly = [point + [random.uniform(-5, 5) for _ in "xy"] for point in halves]
    Fingers(page).drag([*wobbly, points[-1]])
    expect(page.locator("#won")).to_be_visible()
    assert steps(page) < 1.3 * len(points)


@pytest.mark.chromium
def test_a_tap_goes_back_and_a_pinch_or_the_tab_changes_nothing(visit):
    page = visit(QUERY + "&view=play", **PHONE)
    points, fingers = route(page, MAZE), Fingers(page)
    fingers.drag(points[:10])
    page.touchscreen.tap(*points[4])
    assert steps(page) == 9 + 5
    fingers("Start", points[1])
    for spread in range(20, 90, 10):
        fingers(
            "Move" if spread > 20 else "Start", points[1] - (spread - 20, 0), points[1] + spread
        )
    fingers("End")
    page.wait_for_url("**zoom=*")
    for tab in ("Play", "Make", "Play"):
        press(page, tab)
        settle(page)
    assert steps(page) == 14


@pytest.mark.chromium
def test_a_stray_second_finger_does_not_end_the_drag(visit):
    page = visit(QUERY + "&view=play", **PHONE)
    points, fingers = route(page, MAZE), Fingers(page)
    fingers("Start", points[0])
    for place, point in enumerate(points[1:10]):
        fingers("Move", point)
        if place == 4:
            fingers("Start", point, point + 60)
            fingers.lift(1, point + 60)
    fingers("End")
    expect(page.locator("#moves")).to_have_text("9 steps")


def test_a_zoomed_view_keeps_the_dot_in_sight(visit):
    maze = hedgerow.generate(13, 15, seed=5)
    page = visit("?width=13&height=15&seed=5&view=play", **PHONE)
    box, fingers = page.locator("#maze").bounding_box(), Fingers(page)
    for _ in range(3):
        press(page, "Zoom in")
    for first in range(0, 30, 2):
        x, y = (points := route(page, maze))[first]
        assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
        fingers.drag(points[first : first + 2])
        fingers.drag(route(page, maze)[first + 1 : first + 3])
    assert steps(page) == 30


@pytest.mark.chromium
def test_the_winning_tap_presses_no_button_and_the_card_closes(visit):
    maze = hedgerow.generate(13, 15, seed=5, start=(0, 0), finish=(8, 10))
    page = visit("?seed=5&width=13&height=15&start=0,0&finish=8,10&view=play", **PHONE)
    points = route(page, maze)
    Fingers(page).drag(points[:-1])
    page.touchscreen.tap(*points[-1])
    page.wait_for_timeout(400)
    page.locator("#won").get_by_label("Close").tap()
    expect(page.locator("#won")).to_be_hidden()
    assert state(page)["seed"] == "5"


def test_after_a_pointer_the_keys_are_the_maze_s(visit):
    page = visit(QUERY + "&view=play")
    cells = page.get_by_label("Cells", exact=True).first
    cells.focus()
    cells.select_option("hex")
    settle(page)
    for key in ("ArrowDown", "ArrowLeft", "ArrowRight"):
        page.keyboard.press(key)
    assert state(page)["grid"] == "hex" and steps(page)
    cells.focus()  # as Tab would
    for grid in ("triangle", "polar"):
        page.keyboard.press("ArrowDown")
        page.wait_for_url(f"**grid={grid}*")
        settle(page)
    press(page, "Watch")
    settle(page)
    page.get_by_label("Timeline").click()
    page.keyboard.press("Space")
    expect(page.locator("#run")).to_have_accessible_name("Pause")


def test_a_click_on_a_round_maze_picks_the_cell_under_it(visit):
    page = visit("?width=3&grid=polar&seed=1&solution=true")
    page.mouse.click(*on_screen(page, (3.46, 2.2)))
    expect(page.locator("#status")).to_contain_text("Start at 0,0.")
    assert shown_colours(page) == {"start"}  # the old pair and its path have gone


def test_marks_have_a_least_size(visit):
    picture = pixels(visit("?text=Olivia&endpoints=across&seed=1", **PHONE))
    assert all((picture == COLOURS[end]).all(axis=2).sum() > 50 for end in ("start", "finish"))


def test_clearing_one_field_spares_the_others(visit):
    page = visit("?width=12&seed=1&rooms=2&room_size=2-3&islands=largest&mask=" + MASK)
    for summary in page.locator("#panel summary:visible").all():
        summary.click()
    page.get_by_label("Words", exact=True).press("Space")
    page.get_by_label("Rooms", exact=True).fill("")
    page.get_by_role("textbox", name="Seed").fill("")
    expect(page.get_by_role("textbox", name="Seed")).not_to_have_value("")
    assert state(page)["mask"] == MASK and state(page)["room_size"] == "2-3"
    page.locator("#shape-fields").get_by_role("button", name="Remove").click()
    settle(page)
    expect(page.locator("#stage")).not_to_have_class("stale")


MASK = hedgerow.generate(mask=np.tri(12, dtype=bool)).recipe.split("mask-")[1]


def test_on_a_phone_the_maze_stays_in_sight(visit):
    page = visit(QUERY, **PHONE)
    page.get_by_text("Loops and rooms").click()
    page.get_by_label("Rooms", exact=True).scroll_into_view_if_needed()
    expect(page.locator("#maze")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    "view, control", [("watch", "#run"), ("compare", "#run"), ("play", "#hint")]
)
def test_a_phone_on_its_side_shows_the_maze_with_its_controls(visit, view, control):
    page = visit(f"{QUERY}&view={view}", viewport={"width": 667, "height": 375})
    for part in ("#maze", control):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.locator("#maze").bounding_box()["height"] > 200


def test_a_large_photograph_dropped_on_the_chooser_is_a_mask(visit):
    photograph = Image.new("L", (8000, 6000), 235)
    ImageDraw.Draw(photograph).ellipse((2000, 1000, 6000, 5000), 30)
    photograph.save(file := io.BytesIO(), "JPEG", quality=20)
    page = visit(QUERY)
    page.get_by_text("Shape, words and picture").click()
    page.route("**/photograph", lambda asked: asked.fulfill(body=file.getvalue()))
    is_busy = (
        page.locator("#shape-fields")
        .get_by_text("Choose a picture")
        .last.evaluate(
            """async (button) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([await (await fetch("photograph")).blob()], "a.jpg"));
            const drop = { dataTransfer, bubbles: true, cancelable: true };
            button.dispatchEvent(new DragEvent("drop", drop));
            return button.closest(".field").querySelector("progress").checkVisibility();
        }"""
        )
    )
    page.wait_for_url("**mask=*")
    assert is_busy and "view" not in state(page)


def test_a_pasted_map_with_no_way_through_replaces_the_maze(visit):
    page = visit(QUERY, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("switch", name="Solution").click()
    rows = ["##########", "#S..###..#", "#...###..#", "#...###.E#", "#...####.#", "##########"]
    page.evaluate("(text) => navigator.clipboard.writeText(text)", "\n".join(rows))
    page.keyboard.press("Control+V")
    expect(page.locator("#status")).to_contain_text("no path from start to finish")
    x, y = on_screen(page, (4.5, 1.5)) - list(page.locator("#maze").bounding_box().values())[:2]
    assert pixels(page)[int(y), int(x)].max() < 60  # solid rock


def test_a_notice_covers_nothing_and_goes_away(visit):
    page = visit(QUERY)
    for leave in (lambda: press(page, "Dismiss"), lambda: press(page, "Zoom in")):
        page.set_input_files("#file", {"name": "a", "mimeType": "text/plain", "buffer": b"hello"})
        expect(notice := page.locator("#notice")).to_be_visible()
        box = notice.bounding_box()
        assert box["y"] + box["height"] <= page.locator("#maze").bounding_box()["y"]
        leave()
        expect(notice).to_be_hidden()


def test_without_its_options_the_page_says_so(visit):
    page = visit(QUERY)
    page.route("**/api/options*", lambda asked: asked.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_wall_width_stays_with_its_unit(visit):
    page = visit(QUERY)
    press(page, "Download")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Wall width (pixels)").fill("9")
    page.get_by_label("Format").focus()
    for format, unit, value in (("pdf", "points", ""), ("png", "pixels", "9")):
        page.get_by_label("Format").select_option(format)
        expect(page.get_by_label(f"Wall width ({unit})")).to_have_value(value)


def test_every_example_has_a_picture_and_a_maze(visit):
    page = visit(QUERY)
    page.get_by_text("Start from an example").click()
    for button in page.locator("#gallery button").all():
        before = page.url
        button.click()
        button.locator("img").evaluate("(picture) => picture.decode()")
        expect(page.locator("#status")).to_contain_text("from start to finish")
        assert page.url != before


@pytest.mark.chromium
def test_every_download_of_an_opened_maze_works_or_is_marked(visit):
    page = visit(QUERY)
    page.set_input_files(
        "#file", {"name": "a", "mimeType": "text/plain", "buffer": str(MAZE).encode()}
    )
    page.wait_for_url("**maze=*")
    for option in page.get_by_label("Format").locator("option").all():
        press(page, "Download")
        page.get_by_label("Format").select_option(option.get_attribute("value"))
        with page.expect_download():
            press(page, "Save the file")
