"""The main flows in WebKit, which is Safari's engine."""

import base64
import io
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from test_page import COLOURS, MAZE, QUERY, tile_places

import hedgerow

pytestmark = pytest.mark.thorough
ARROWS = {(0, -1): Keys.UP, (1, 0): Keys.RIGHT, (0, 1): Keys.DOWN, (-1, 0): Keys.LEFT}
DESKTOP, ABOVE_A_KEYBOARD = (1200, 760), (375, 330)
PATIENCE = 15  # seconds
HELD_STEPS = 130  # Safari throws after 100 changes to the history in 10 seconds
NOTE_FAULTS = """
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
"""
IS_UNCOVERED = """
  const [part] = arguments;
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const isOnTop = (y) => part.contains(document.elementFromPoint((left + right) / 2, y));
  return isOnTop(top + 1) && isOnTop(bottom - 1);
"""


class Tab:
    """The page as a user works it."""

    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def visit(self, query="", at=None, size=DESKTOP):
        self.driver.get("about:blank")
        self._resize(*size)
        self.driver.get((at or self.address) + query)
        self.driver.execute_script(NOTE_FAULTS)
        self.settle()

    def _resize(self, width, height):
        """Give the page this size. The browser's toolbar keeps it at least 447 pixels wide."""
        bars = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + bars)
        self.wait(lambda: self.driver.execute_script("return innerHeight") == height)

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05).until(
            lambda _: condition()
        )

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def control(self, label):
        named = f"//label[normalize-space()='{label}']"
        found = self.driver.find_elements(By.XPATH, f"{named}//input | //*[@id={named}/@for]")
        return next(one for one in found if one.is_displayed())

    def settle(self):
        self.find("#stage[aria-busy=false]")

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def press(self, keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def expect_text(self, selector, text):
        self.wait(lambda: text in self.find(selector).text)

    def state(self):
        return dict(parse_qsl(urlsplit(self.driver.current_url).query))

    def pixels(self):
        self.settle()
        link = self.driver.execute_script("return document.getElementById('maze').toDataURL()")
        drawn = Image.open(io.BytesIO(base64.b64decode(link.partition(",")[2]))).convert("RGBA")
        paper = Image.new("RGBA", drawn.size, "white")
        return np.asarray(Image.alpha_composite(paper, drawn).convert("RGB"))

    def shows(self, maze):
        dark, rows, columns = tile_places(self.pixels(), maze)
        return np.array_equal(dark[np.ix_(rows, columns)], maze.to_array())

    def shows_a_solution(self):
        return (self.pixels() == COLOURS["solution"]).all(axis=2).any()

    def walk_to_the_finish(self):
        self.press([ARROWS[tuple(step)] for step in np.diff(MAZE.solve(), axis=0).tolist()])
        self.expect_text("#won", "That is the shortest way")


@pytest.fixture
def tab(webkit, address):
    yield Tab(webkit, address)
    assert not webkit.execute_script("return window.faults")


def test_making_and_solving(tab):
    tab.visit(QUERY)
    assert tab.shows(MAZE) and not tab.shows_a_solution()
    tab.control("Solution").click()
    tab.wait(tab.shows_a_solution)
    assert tab.shows(MAZE.with_endpoints())


def test_holding_an_arrow_in_watch(tab):
    tab.visit("?width=15&height=12&seed=1&view=watch&step=0")
    tab.press([Keys.RIGHT] * HELD_STEPS)
    tab.expect_text("#step", f"{HELD_STEPS} /")
    assert not tab.driver.execute_script("return window.faults")
    tab.wait(lambda: tab.state()["step"] == str(HELD_STEPS))
    tab.click("[data-view=make]")
    assert tab.shows(hedgerow.generate(15, 12, seed=1))


def test_comparing(tab):
    tab.visit(f"{QUERY}&view=compare&vs_algorithm=growing-tree")
    tab.click("#last")
    assert tab.shows(MAZE)
    assert tab.find("#comparison th + td").text == str(MAZE.stats().dead_ends)
    own, rival = tab.find("#maze").rect, tab.find("#rival").rect
    assert (own["y"], own["height"]) == (rival["y"], rival["height"]) and own["x"] < rival["x"]


def test_playing_to_the_finish(tab):
    tab.visit(QUERY)
    tab.click("[data-view=play]")
    tab.walk_to_the_finish()


def test_a_book_shows_its_pages(tab):
    tab.visit("?view=book&book_count=2&book_seed=1")
    tab.wait(lambda: tab.find("#samples img").get_property("naturalWidth"))
    assert tab.find("#book-pdf").is_enabled()


def test_opening_a_file(tab):
    maze = hedgerow.generate(5, 4, seed=9)
    maze.save("maze.txt")
    tab.visit(QUERY)
    tab.find("#file").send_keys(str(Path("maze.txt").resolve()))
    tab.expect_text("#status", "20 cells")
    assert tab.shows(maze)


def test_the_saved_page(tab):
    MAZE.save("maze.html")
    tab.visit(at=Path("maze.html").resolve().as_uri())
    assert tab.shows(MAZE)
    tab.click("[data-view=play]")
    tab.walk_to_the_finish()


def test_typing_above_an_on_screen_keyboard(tab):
    tab.visit(QUERY, size=ABOVE_A_KEYBOARD)
    width = tab.control("Width")
    # As a phone does for the field that was tapped.
    tab.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", width)
    width.click()
    tab.press("9999999")
    error = tab.find(f"#{width.get_attribute('aria-describedby')}:not([hidden])")
    assert tab.driver.execute_script(IS_UNCOVERED, width)
    assert tab.driver.execute_script(IS_UNCOVERED, error)
