"""Headless Chromium without a GPU, in a 1360×820 window. A new maze is timed from the click on
"New maze" until its pixels can be read from the canvas and the next frame has begun."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import httpx

import hedgerow
from benchmarks.measuring import TARGET_COLUMNS, Row, at_least, at_most
from tools.browsing import chromium, open_page, serving

TITLE = "The page"
COLUMNS = TARGET_COLUMNS

_NEW_MAZE = """async () => {
  const stage = document.getElementById("stage");
  const began = performance.now();
  document.getElementById("new").click();
  await new Promise((done) => new MutationObserver(() => stage.ariaBusy === "false" && done())
    .observe(stage, { attributes: true }));
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(document.getElementById("maze"), 0, 0);
  copy.getImageData(0, 0, 1, 1);
  return performance.now() - began;
}"""
_FRAME_RATE = """async () => {
  const began = performance.now();
  let frames = 0;
  for (; performance.now() - began < 4000; frames++) await new Promise(requestAnimationFrame);
  return (1000 * frames) / (performance.now() - began);
}"""


_LONG_WORK = "stats?width=30000&height=33&algorithm=aldous-broder&difficulty=hard"


def _in_a_classroom(busy: int) -> float:
    """The longest wait in milliseconds, when 30 clients ask at once and `busy` others compute."""
    with serving("--host", "127.0.0.1") as link, ThreadPoolExecutor(30 + busy) as pool:
        address, key = link.split("?")
        transports = (httpx.HTTPTransport(local_address=f"127.0.0.{n}") for n in range(2, 32))
        clients = [httpx.Client(transport=one, timeout=14, trust_env=False) for one in transports]

        def new_maze(seed: int) -> float:
            began = time.perf_counter()
            for route in ("scene", "stats"):
                query = f"width=30&height=20&seed={seed}&{key}"
                clients[seed].get(f"{address}api/{route}?{query}").raise_for_status()
            return 1000 * (time.perf_counter() - began)

        new_maze(0)
        for client in clients[:busy]:
            pool.submit(client.get, f"{address}api/{_LONG_WORK}&{key}")
        time.sleep(10 * bool(busy))
        return max(pool.map(new_maze, range(30)))


def rows() -> Iterator[Row]:
    for busy, others in ((0, ""), (30, ", beside 30 long jobs")):
        name = f"30 clients' new 30×20 at once, the slowest{others}"
        yield name, *at_most(_in_a_classroom(busy), 1000, " ms")
    size = len(hedgerow.generate(30, 20, seed=1).render("html")) / 1000
    yield "A saved 30×20 page", *at_most(size, 300, " KB")
    with serving() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1360, "height": 820})
        for side, target in ((50, 100), (500, 1000)):
            open_page(page, f"{address}?width={side}")
            times = []
            for _ in range(7):
                page.wait_for_timeout(500)
                times.append(page.evaluate(_NEW_MAZE))
            yield f"A new {side}×{side}", *at_most(statistics.median(times), target, " ms")
        for algorithm in (
            "hunt-and-kill",
            "growing-tree",
            "kruskal",
            "wilson",
            "recursive-division",
        ):
            open_page(page, f"{address}?view=watch&width=100&seed=1&algorithm={algorithm}")
            rate = page.evaluate(_FRAME_RATE)
            yield f"100×100 {algorithm} animation", *at_least(rate, 30, " frames/s")
