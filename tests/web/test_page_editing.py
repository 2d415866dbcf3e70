"""Editing walls on the page. The library and networkx say what each gesture should have done."""

import io
import json
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import networkx as nx
import numpy as np
import oracles
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from test_hands import PHONE, Fingers, on_screen
from test_page import MAZE, QUERY, assert_shows, pixels, press, shown_colours, state
from test_page_keeps import UNSEEDED, give, walk

import hedgerow
from hedgerow.algorithms import ALGORITHMS
from hedgerow.api.maze import data_of
from hedgerow.grids import LinkKind
from tools.browsing import serving, settle

pytestmark = pytest.mark.thorough
EDITING = QUERY + "&edit=true"
LOOP = (156, 54, 181)
FLAT = [
    {"width": 7, "height": 6},
    {"width": 7, "grid": "hex"},
    {"width": 11, "height": 6, "grid": "triangle"},
    {"width": 5, "grid": "polar"},
    {"width": 6, "grid": "organic"},
    {"width": 6, "grid": "octagon"},
]
OTHERS = [
    {"width": 12, "shape": "heart"},
    {"width": 8, "grid": "contour"},
    {"width": 5, "height": 4, "wrap": "torus"},
    {"width": 5, "floors": 3},
    {"width": 7, "rooms": 2, "loops": 0.3},
]
_MARKED = """async () => {
    const { viewport } = await import("./stage.js");
    const { walls, flaws } = viewport.painter.draft;
    const pairs = (some) => [...some].map((wall) => walls.endsOf(wall));
    return { onLoops: pairs(flaws.onLoops), newLoop: pairs(flaws.newLoop), cutOff: flaws.cutOff };
}"""


def editing(visit, options, **settings):
    options = options | {"seed": 3}
    return visit(f"?{urlencode(options)}&edit=true", **settings), hedgerow.generate(**options)


def graph_of(maze):
    plan = data_of(maze).plan
    graph = nx.Graph(plan.grid.topology.pairs(plan.open_sides).tolist())
    graph.add_nodes_from(np.flatnonzero(plan.grid.topology.members).tolist())
    return graph


def linked_maze(page):
    """The maze that the page's address gives."""
    settle(page)
    page.wait_for_timeout(550)  # for an address whose change was put off
    query = {k: v for k, v in state(page).items() if k not in ("edit", "zoom", "file", "solution")}
    reply = page.request.get(f"{page.url.partition('?')[0]}api/maze.json?{urlencode(query)}")
    assert reply.ok, reply.text()
    Path("linked.json").write_bytes(reply.body())
    return hedgerow.load("linked.json")


def click(page, point):
    page.mouse.click(*on_screen(page, point).tolist())


def drag(page, *points):
    """As fast as can be, with no moves between the points."""
    first, *others = on_screen(page, points).tolist()
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point)
    page.mouse.up()


def assert_verdict(page, graph):
    loops, parts = len(nx.cycle_basis(graph)), nx.number_connected_components(graph) - 1
    said = page.locator("#verdict p").first.locator("*").all_text_contents()
    assert said[0] == ("Perfect" if nx.is_tree(graph) else "Not perfect")
    assert [int(text.split()[0]) if text else 0 for text in said[1:]] == [loops, parts]


def as_set(pairs):
    return set(map(frozenset, pairs))


def switch(page, name):
    page.get_by_role("switch", name=name, exact=True).click()
    settle(page)


def toggled(maze, here, there):
    is_open = there in oracles.ways(maze)[here]
    return maze.edited(**{"close" if is_open else "open": [(here, there)]})


@pytest.mark.parametrize("options", FLAT + OTHERS, ids=urlencode)
def test_clicks_toggle_walls_and_the_verdict_needs_no_server(visit, options):
    page, maze = editing(visit, options)
    grid, graph, random = data_of(maze).plan.grid, graph_of(maze), Random(1)
    pairs, stairs = grid.topology.pairs(grid.topology.sides), grid.topology.sides_of(LinkKind.STAIR)
    sides = grid.topology.sides_to(*pairs.T)
    links = np.flatnonzero(grid.topology.sides_of(*LinkKind)[pairs[:, 0]] >> sides & 1).tolist()
    page.route("**/api/**", lambda _: None)  # which never answers
    for chosen in [*links[:3], *random.choices(range(len(pairs)), k=14)]:
        (here, there), side = pairs[chosen].tolist(), int(sides[chosen])
        centre = grid.geometry.centres(np.array([here]))[0]
        if stairs[here] >> side & 1:
            click(page, centre)
        else:
            click(page, middle_of(grid, here, side))
        was_open = graph.has_edge(here, there)
        closes_a_loop = not was_open and nx.has_path(graph, here, there)
        way_round = closes_a_loop and nx.shortest_path_length(graph, here, there)
        (graph.remove_edge if was_open else graph.add_edge)(here, there)
        assert_verdict(page, graph)
        marked = page.evaluate(_MARKED)
        assert as_set(marked["onLoops"]) == as_set(graph.edges) - as_set(nx.bridges(graph))
        parts = sorted(nx.connected_components(graph), key=len)
        assert as_set(marked["cutOff"]) < as_set(parts)
        assert sorted(map(len, marked["cutOff"])) == list(map(len, parts[:-1]))
        if closes_a_loop:
            loop = nx.Graph(marked["newLoop"])
            assert loop.has_edge(here, there) and len(nx.find_cycle(loop)) == way_round + 1
    page.unroute_all(behavior="ignoreErrors")
    page.wait_for_timeout(550)
    page.reload()
    assert as_set(graph_of(linked_maze(page)).edges) == as_set(graph.edges)
    assert_verdict(page, graph)


def middle_of(grid, cell, side):
    """A point on a side, which may be a winding line."""
    if grid.geometry.is_regular or grid.is_round:
        return grid.side_points(np.array([cell]), side)[1][0]
    tails, heads, _, sides = grid.outlines(np.array([cell]))
    ends = np.stack([grid.geometry.corner_points(one[sides == side]) for one in (tails, heads)])
    return ends.mean(axis=0)[ends.shape[1] // 2]


@pytest.mark.parametrize("options", FLAT, ids=urlencode)
def test_the_fastest_drag_carves_one_passage_and_is_one_step(visit, options):
    page, maze = editing(visit, options)
    press(page, "All walls")
    grid, random = data_of(maze).plan.grid, Random(2)
    width, height = grid.geometry.extent
    for _ in range(3):
        ends = [grid.nearest(width * x, height * random.uniform(0.3, 0.7)) for x in (0.1, 0.9)]
        drag(page, *maze.centres()[ends])
        graph = graph_of(linked_maze(page))
        assert nx.shortest_path_length(graph, *ends) == len(graph.edges)
        page.keyboard.press("Control+z")
    assert not graph_of(linked_maze(page)).edges
    press(page, "Redo")
    assert as_set(graph_of(linked_maze(page)).edges) == as_set(graph.edges)


@pytest.mark.parametrize("options", FLAT, ids=urlencode)
def test_a_drag_along_the_lines_builds_a_wall_with_no_gap(visit, options):
    page, maze = editing(visit, options)
    press(page, "No walls")
    grid = data_of(maze).plan.grid
    cell = grid.nearest(*np.multiply(grid.geometry.extent, (0.5, 0.3)))
    corners = grid.geometry.corner_points(grid.outlines(np.array([cell])).tails)
    drag(page, *corners, corners[0])
    graph = graph_of(linked_maze(page))
    everything = as_set(grid.topology.pairs(grid.topology.sides).tolist())
    assert as_set(graph.edges) == {pair for pair in everything if cell not in pair}
    assert_verdict(page, graph)


def test_fingers_build_carve_and_pinch(visit):
    page = visit(EDITING, **PHONE)
    press(page, "No walls")
    fingers = Fingers(page)
    fingers.drag(on_screen(page, [(0.1, 3.1), (4, 2.85), (8, 3)]))
    expect(page.locator("#verdict")).to_contain_text("1 part cut off")
    built = linked_maze(page)
    fingers.drag(on_screen(page, [(2.5, 1.5), (2.6, 4.5)]))
    carved = linked_maze(page)
    assert carved == built.edited(open=[((2, 2), (2, 3))])
    if page.context.browser.browser_type.name != "chromium":
        return
    # The first finger has begun to carve when the second lands.
    one, moved, other, spread = on_screen(page, [(5.5, 2.5), (5.5, 3.6), (3, 3), (0.5, 2)])
    fingers("Start", one)
    fingers("Move", moved)
    fingers("Start", moved, other)
    fingers("Move", moved, spread)
    fingers("End")
    assert linked_maze(page) == carved and "zoom" in state(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_keys_choose_a_wall_and_toggle_it(visit):
    page = visit(QUERY)
    switch(page, "Edit")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    assert len(as_set(graph_of(linked_maze(page)).edges) ^ as_set(graph_of(MAZE).edges)) == 1
    assert not Axe().run(page).violations_count
    page.keyboard.press("Control+z")
    assert "walls" not in state(page)
    expect(page.locator("#verdict-title")).to_have_text("Perfect")


def test_a_bridge_stays_straight_until_its_underpass_is_closed(visit):
    page, maze = editing(visit, {"width": 7, "weave": 1})
    plan = data_of(maze).plan
    bridge = int(plan.grid.crossings(plan.open_sides)[0])
    centre, onward = maze.centres()[[bridge, min(graph_of(maze)[bridge])]]
    click(page, (centre + onward) / 2)
    expect(page.locator("#verdict")).to_contain_text("A bridge must stay straight")
    assert "walls" not in state(page)
    click(page, centre)
    assert linked_maze(page).stats().crossings == maze.stats().crossings - 1
    click(page, centre)
    assert linked_maze(page) == maze
    random = Random(4)
    for _ in range(25):
        points = [(random.uniform(0, 7), random.uniform(0, 7)) for _ in range(2)]
        click(page, points[0]) if random.random() < 0.8 else drag(page, *points)
    graph = graph_of(linked_maze(page))  # which the server would refuse, if a bridge were bent
    assert_verdict(page, graph)


def test_back_returns_to_the_edited_maze_and_then_to_the_plain_one(visit):
    page = visit(EDITING)
    wanted = MAZE
    for x in range(1, 5):
        click(page, (x, 2.5))
        wanted = toggled(wanted, (x - 1, 2), (x, 2))
    page.mouse.move(0, 0)
    assert linked_maze(page) == wanted
    loop = (pixels(page) == LOOP).all(axis=2)
    assert loop.any()
    for leave in (
        lambda: press(page, "New maze"),
        lambda: page.locator("#algorithm-fields select").first.select_option("prim"),
    ):
        leave()
        settle(page)
        assert "walls" not in state(page)
        page.go_back()
        assert np.array_equal((pixels(page) == LOOP).all(axis=2), loop)
        assert linked_maze(page) == wanted
    expect(page.locator("#edit-undo")).to_be_enabled()
    page.go_back()
    assert_shows(page, MAZE)


def test_an_edited_maze_is_solved_played_watched_printed_and_saved(visit):
    maze = hedgerow.generate(8, 6, seed=5, endpoints="longest")
    page = visit(EDITING + "&endpoints=longest&solution=true")
    path = list(map(tuple, maze.solve().tolist()))
    click(page, np.add(path[9], path[10]) / 2 + 0.5)
    expect(page.locator("#status")).to_have_text("no path from start to finish")
    assert "solution" not in shown_colours(page)
    here, there = next(
        (a, b) for a in path[:9] for b in path[11:] if np.abs(np.subtract(a, b)).sum() == 1
    )
    click(page, np.add(here, there) / 2 + 0.5)
    wanted = maze.edited(open=[(here, there)], close=[path[9:11]])
    expect(page.locator("#status")).to_contain_text(f"{len(wanted.solve()) - 1} steps")
    switch(page, "Solution")
    press(page, "Download")
    page.get_by_label("Format", exact=True).select_option("json")
    with page.expect_download() as saved:
        press(page, "Save the file")
    assert hedgerow.load(saved.value.path()) == wanted
    assert json.loads(Path(saved.value.path()).read_text())["recipe"] is None
    press(page, "Copy")
    expect(page.locator("#python-text")).to_contain_text("load('FILE')")
    assert not page.locator("#recipe-text").count()
    page.keyboard.press("Escape")
    on_paper = """() => {
        dispatchEvent(new Event("beforeprint"));
        return document.querySelector("#paper").innerHTML;
    }"""
    printed = page.evaluate(on_paper)
    switch(page, "Edit")
    assert "<path" in printed and page.evaluate(on_paper) == printed
    press(page, "Watch")
    expect(page.locator("#panel")).to_contain_text("An edited maze has no carving to watch")
    settle(page)
    assert page.locator("#notice").is_hidden()
    press(page, "Play")
    settle(page)
    walk(page, wanted.solve())
    expect(page.locator("#won")).to_contain_text("That is the shortest way")


def test_ends_are_chosen_in_the_edited_walls_and_then_stay(visit):
    page = visit(EDITING)
    press(page, "All walls")
    drag(page, (2.5, 2.5), (5.5, 2.5))
    switch(page, "Start and finish")
    drag(page, (5.5, 2.5), (5.5, 4.5))
    maze = linked_maze(page)
    assert {maze.start, maze.finish} == {(2, 2), (5, 2)}


@pytest.mark.parametrize("kind", [{}, {"difficulty": "hard"}, {"wrap": "torus"}], ids=str)
def test_the_ends_that_play_lent_stay_through_an_edit(visit, kind):
    options = {"width": 7, "seed": 3} | kind
    played = hedgerow.generate(**options).with_endpoints()
    page = visit(f"?{urlencode(options)}&edit=true&view=play")
    page.locator("[data-view=make]").click()
    settle(page)
    press(page, "All walls")
    drag(page, (2.5, 2.5), (5.5, 2.5))
    maze = linked_maze(page)
    assert (maze.start, maze.finish) == (played.start, played.finish)


@pytest.mark.parametrize(
    "options", ["keys=2", "quiz=times:7", "trail=1,2,3&shade=true", "difficulty=expert", "rooms=2"]
)
def test_all_but_the_walls_is_kept_even_on_a_blank_grid(visit, options):
    page = visit(f"?width=12&seed=2&edit=true&{options}")
    facts = """async () => {
        const { viewport } = await import("./stage.js");
        const { start, finish, doors, itemKinds } = viewport.painter.scene;
        return [start, finish, doors, itemKinds];
    }"""
    before = page.evaluate(facts)
    for blank in ("All walls", "No walls"):
        press(page, blank)
        settle(page)
        assert page.locator("#notice").is_hidden()
        assert page.evaluate(facts) == before


@pytest.mark.parametrize("name", ["maze.txt", "maze.json", "maze.png"])
def test_a_wall_of_an_opened_maze_is_mended(visit, name):
    right = MAZE.with_endpoints()
    here, there = map(tuple, right.solve()[4:6].tolist())
    right.edited(close=[(here, there)]).save(name)
    if name == "maze.png":
        Image.fromarray(np.asarray(Image.open(name).convert("RGB"))).save(name)  # as a stranger's
    page = visit(QUERY)
    give(page, Path(name).read_bytes())
    if name == "maze.png":
        press(page, "Redraw it, to play or print")
    switch(page, "Edit")
    expect(page.locator("#verdict")).to_contain_text("1 part cut off")
    click(page, np.add(here, there) / 2 + 0.5)
    assert np.array_equal(linked_maze(page).to_array(), right.to_array())


@pytest.mark.parametrize("source", ["recipe", "own algorithm", "upload"])
def test_a_copied_link_outlasts_the_server(visit, source):
    Path("mine.py").write_text(UNSEEDED)
    with serving("--algorithm", "mine.py:mine") as address:
        page = visit(EDITING, at=address)
        if source == "own algorithm":
            page.locator("#algorithm-fields select").first.select_option(index=len(ALGORITHMS))
        if source == "upload":
            disc, picture = np.hypot(*np.mgrid[-99:99, -99:99]) > 90, io.BytesIO()
            Image.fromarray(disc).convert("RGB").save(picture, "PNG")
            token = page.request.post(address + "api/upload", data=picture.getvalue()).json()
            page.goto(f"{address}?seed=1&width=16&edit=true&photo={token['token']}")
        settle(page)
        drag(page, (1.5, 3.5), (6.5, 3.5), (6.5, 1.5))
        wanted = linked_maze(page)
        assert "walls" in state(page)
        press(page, "Copy")
        link = page.locator("#link-text").input_value()
    again = visit("?" + link.partition("?")[2])
    assert again.locator("#notice").is_hidden() and again.locator("#verdict").is_hidden()
    assert linked_maze(again) == wanted


@pytest.mark.parametrize("ends", ["", "&endpoints=across"])
def test_a_maze_with_no_path_says_so_in_every_view(visit, ends):
    page = visit(EDITING + ends)
    press(page, "All walls")
    switch(page, "Edit")
    switch(page, "Solution")
    expect(page.locator("#status")).to_contain_text("no path from start to finish")
    press(page, "Play")
    expect(page.locator("#notice")).to_contain_text("No path leads")
    for view in ("Watch", "Compare"):
        press(page, view)
        settle(page)
        assert page.locator("#notice").is_hidden()


def test_a_large_maze_is_shown_but_not_edited(visit):
    page = visit("?width=101&height=100&seed=1&edit=true")
    expect(page.locator("#notice")).to_contain_text("up to 10,000 cells")
    click(page, (50, 50.5))
    assert "walls" not in state(page) and page.locator("#verdict").is_hidden()
