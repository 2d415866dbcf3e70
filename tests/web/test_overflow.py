"""No text is cut off, or runs out of its box, in any language, on a phone or a desktop."""

from urllib.parse import urlencode

import pytest

from hedgerow.support.languages import NAMES
from tools.browsing import settle

pytestmark = pytest.mark.thorough
SCREENS = {"phone": (375, 667), "phone on its side": (667, 375), "desktop": (1280, 760)}
MIX = "newest:34,oldest:33,random:33"
MIXES = {
    "algorithm": "growing-tree",
    "pick": MIX,
    "vs_algorithm": "growing-tree",
    "vs_pick": "newest:50,oldest:50",
}
STATES = [
    {"solution": "true", "endpoints": "across"},
    {"view": "play"},
    {"view": "book", "book_count": 1},
    {"view": "compare", **MIXES},
    {"view": "compare", "hunt_chance": 0.3, "max_walk": 2, "vs_algorithm": "recursive-division"},
    {"view": "compare", "solver": "a-star", "vs_solver": "dead-end-filling"},
    {"view": "watch", "weave": 1, "loops": 0.5},
    {"view": "watch", "algorithm": "growing-tree"},
    {"view": "watch", "solver": "tremaux"},
]

# Each piece of text must lie within every box around it, up to one that scrolls.
FIND_OVERFLOWS = """() => {
  const SLACK = 2; // pixels
  const found = new Set();

  function check(text) {
    const range = document.createRange();
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    if (!ink.width || text.parentElement.closest(".actions span, textarea")) return;
    for (let box = text.parentElement; box; box = box.parentElement) {
      const { display, overflowY } = getComputedStyle(box);
      if (["inline", "contents"].includes(display)) continue;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const isTooWide = ink.left < left - SLACK || ink.right > right + SLACK;
      const isTooHigh = ink.top < top - SLACK || ink.bottom > bottom + SLACK;
      if (isTooWide || (isTooHigh && overflowY === "hidden"))
        found.add(`“${text.data.trim()}” in ${box.localName}#${box.id}.${box.className}`);
      if (overflowY === "auto") return;
    }
  }

  function checkAllIn(part) {
    const walk = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walk.nextNode()) check(walk.currentNode);
  }

  // Painting is most of what a step costs, and a canvas takes no part in the layout.
  for (const canvas of document.querySelectorAll("canvas")) canvas.hidden = true;
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  checkAllIn(document.body);
  const timeline = document.getElementById("timeline");
  const lastStep = timeline.offsetWidth ? Number(timeline.max) : -1;
  for (let step = 0; step <= lastStep; step++) {
    timeline.value = step;
    timeline.dispatchEvent(new Event("input"));
    checkAllIn(document.getElementById("panes"));
  }
  return [...found];
}"""


def overflows_on_each_screen(page):
    for screen, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        yield from (f"{screen}: {fault}" for fault in page.evaluate(FIND_OVERFLOWS))


@pytest.mark.parametrize("language", NAMES)
def test_all_text_fits(visit, address, language):
    usual = {"width": 3, "height": 3, "seed": 1, "language": language}
    page, faults = visit(f"?{urlencode(usual)}"), set()
    for dialog in ("download", "share"):
        page.locator(f"#{dialog}").click()
        page.wait_for_selector("dialog[open]")
        faults.update(overflows_on_each_screen(page))
        page.keyboard.press("Escape")
    for state in STATES:
        page.goto(f"{address}?{urlencode(usual | state)}")
        settle(page)
        assert not page.locator("#stage.stale").count(), state
        faults.update(overflows_on_each_screen(page))
    assert not faults, "\n".join(sorted(faults))
