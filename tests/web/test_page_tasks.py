"""Tasks on the page: choosing one, and playing it by its rules."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import numpy as np
import pypdf
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from task_oracle import Puzzle
from test_hands import PHONE, Fingers, on_screen, steps
from test_page import pixels, press, state
from test_page_clashes import assert_no_refusal, choose
from test_saved_page import KEYS

import hedgerow
from hedgerow.api.maze import data_of
from hedgerow.drawing import items, style
from hedgerow.formats.html import views
from hedgerow.support.languages import speaking
from tools.browsing import settle

pytestmark = pytest.mark.thorough
SIZE = {"width": 10, "height": 9, "seed": 3}
TASKS = [{"keys": 3}, {"treasures": 4}, {"keys": 2, "treasures": 3}, {"hazards": 3}, {"starts": 3}]
SHORTEST = "That is the shortest way"
_HINTED_WALK = """async ([query, wandered]) => {
    const [{ get }, { Walker }] = await Promise.all([import("./api.js"), import("./walker.js")]);
    const { board } = await get("game", query);
    const walker = new Walker(board);
    let held = 0;
    for (const cell of wandered) held = walker.rules.afterEntering(cell, held);
    const walk = [...wandered];
    for (;;) {
        walker.restore({ trail: walk.slice(-1), faded: [], moves: 0, held });
        if (walker.hasArrived) return walk;
        walk.push(walker.hint()[0]);
        held = walker.rules.afterEntering(walk.at(-1), held);
    }
}"""


def opened(visit, task, view="play", **settings):
    options = SIZE | task
    return visit(f"?{urlencode(options)}&view={view}", **settings), hedgerow.generate(**options)


def walk_of(maze):
    walk = list(map(tuple, maze.solve().tolist()))
    assert Puzzle(maze).is_legal(walk) and len(walk) - 1 == Puzzle(maze).fewest_steps()
    return walk


def way_between(maze, here, there, barred=()):
    """A shortest way, with no regard for the rules."""
    puzzle, way = Puzzle(maze), [here]
    left = puzzle.distances(there, barred)
    while way[-1] != there:
        way.append(min(puzzle.ways[way[-1]], key=lambda cell: left.get(cell, np.inf)))
    return way


def by_keys(page, walk):
    for step in np.diff(walk, axis=0).tolist():
        page.keyboard.press(KEYS[tuple(step)])


def places(page, maze, walk):
    cells = [data_of(maze).plan.grid.cell(place) for place in walk]
    return on_screen(page, maze.centres()[cells])


def first_of(maze, kind):
    """The item of this kind that lies nearest the start."""
    puzzle = Puzzle(maze)
    distances = puzzle.distances(maze.start)
    return min(puzzle.of_kind(kind), key=lambda item: distances[item.position])


def look_at(page, maze, place):
    """The pixels round the middle of a cell."""
    box = page.locator("#maze").bounding_box()
    x, y = (places(page, maze, [place])[0] - (box["x"], box["y"])).astype(int)
    return pixels(page)[y - 14 : y + 14, x - 14 : x + 14].astype(int)


def shown_labels(page):
    return page.locator("#task-fields label:visible").all_inner_texts()


@pytest.mark.parametrize("task", TASKS, ids=urlencode)
@pytest.mark.parametrize("is_saved", [False, True])
def test_each_task_is_played_to_the_end_with_keys(visit, task, is_saved):
    page, maze = opened(visit, task)
    words = page.locator("#maze-instruction").inner_text()
    if is_saved:
        maze.save("maze.html")
        page = visit("?view=play", at=Path("maze.html").resolve().as_uri(), offline=True)
    assert words and page.locator("#maze-instruction").inner_text() == words
    for number, start in enumerate(Puzzle(maze).of_kind("start"), 1):
        if start.position == maze.start:
            page.keyboard.press(str(number))
    by_keys(page, walk_of(maze))
    expect(page.locator("#won")).to_contain_text(SHORTEST)
    assert steps(page) == Puzzle(maze).fewest_steps()


@pytest.mark.parametrize("task", TASKS, ids=urlencode)
@pytest.mark.parametrize("grid", ["square", "hex"])
def test_each_task_is_played_to_the_end_with_a_finger(visit, task, grid):
    page, maze = opened(visit, task | {"grid": grid}, **PHONE)
    Fingers(page).drag(places(page, maze, walk_of(maze)))
    expect(page.locator("#won")).to_contain_text(SHORTEST)


def test_a_key_is_kept_on_the_way_back_and_after_a_reload_but_not_after_undo(visit):
    page, maze = opened(visit, {"keys": 3})
    walk, keys = walk_of(maze), {key.position: key for key in Puzzle(maze).of_kind("key")}
    at = next(place for place, cell in enumerate(walk) if cell in keys)
    held = page.locator("#held .held")
    (lock,) = (one for one in Puzzle(maze).of_kind("lock") if one.label == keys[walk[at]].label)
    key_before, lock_before = (look_at(page, maze, cell) for cell in (walk[at], lock.position))
    by_keys(page, walk[: at + 1])
    page.keyboard.press("Backspace")
    page.reload()
    settle(page)
    expect(held).to_have_text(lock.label)
    assert f"Keys {lock.label}" in page.locator("#held").aria_snapshot()
    assert key_before[..., 0].min() < 230 < look_at(page, maze, walk[at])[..., 0].min()
    assert look_at(page, maze, lock.position).mean() > lock_before.mean() + 20
    press(page, "Start over")
    expect(held).to_have_count(0)
    assert np.array_equal(look_at(page, maze, lock.position), lock_before)
    by_keys(page, walk[: at + 1])
    expect(held).to_have_count(1)
    press(page, "Undo")
    expect(held).to_have_count(0)


@pytest.mark.parametrize(
    ("task", "kind", "said"), [({"keys": 1}, "lock", "key A"), ({"hazards": 3}, "hazard", "Danger")]
)
def test_what_bars_the_way_stops_keys_and_the_mouse_and_says_so(visit, task, kind, said):
    page, maze = opened(visit, task)
    way = way_between(maze, maze.start, first_of(maze, kind).position)
    by_keys(page, way)
    assert steps(page) == len(way) - 2
    expect(page.locator("#hindrance")).to_contain_text(said)
    page.keyboard.press("Backspace")
    expect(page.locator("#hindrance")).to_be_empty()
    page.mouse.click(*places(page, maze, way)[-1])
    assert steps(page) == len(way)
    expect(page.locator("#hindrance")).to_contain_text(said)


def test_a_faded_trail_leads_through_no_lock(visit):
    page, maze = opened(visit, {"keys": 1})
    walk = walk_of(maze)
    by_keys(page, walk[:-1])
    press(page, "Start over")
    page.mouse.click(*places(page, maze, walk)[-2])
    expect(page.locator("#hindrance")).to_contain_text("key A")


def test_the_finish_counts_only_with_every_treasure(visit):
    page, maze = opened(visit, {"treasures": 4})
    way = way_between(maze, maze.start, maze.finish)
    by_keys(page, way)
    found = sum(item.position in way for item in maze.items)
    expect(page.locator("#held")).to_have_text(f"Treasures {found} of 4")
    expect(page.locator("#hindrance")).to_have_text("Collect every treasure first.")
    expect(page.locator("#won")).to_be_hidden()
    by_keys(page, way[::-1] + walk_of(maze)[1:])
    expect(page.locator("#won")).to_contain_text(f"shortest way is {Puzzle(maze).fewest_steps()}.")


@pytest.mark.parametrize(
    "task",
    [*TASKS[:-1], {"treasures": 6, "loops": 0.5}, {"keys": 2, "treasures": 2, "floors": 2}],
    ids=urlencode,
)
def test_hints_finish_as_soon_as_the_rules_allow_from_anywhere(visit, task):
    page, maze = opened(visit, task)
    grid, random, puzzle = data_of(maze).plan.grid, Random(1), Puzzle(maze)
    best = walk_of(maze)
    for length in (1, *random.sample(range(2, len(best)), 4)):
        # Part of the best walk and then back again, to hold things in a place that it never would.
        wandered = best[:length] + best[random.randrange(length) : length - 1][::-1]
        cells = page.evaluate(_HINTED_WALK, [SIZE | task, list(map(grid.cell, wandered))])
        assert puzzle.is_legal(list(map(grid.position, cells)))
        rest = Puzzle(maze)
        rest.start = wandered[-1]
        fetched = [one for one in maze.items if one.position in wandered and one.kind != "lock"]
        letters = {one.label for one in fetched}
        gone = fetched + [lock for lock in puzzle.of_kind("lock") if lock.label in letters]
        assert len(cells) - len(wandered) == rest.fewest_steps(without=gone)


def test_a_start_is_chosen_and_changed(visit):
    page, maze = opened(visit, {"starts": 3})
    false = next(item for item in maze.items if item.position != maze.start)
    expect(page.locator("#hindrance")).to_have_text("Choose a start.")
    for key in KEYS.values():
        page.keyboard.press(key)
    assert steps(page) == 0
    press(page, f"Start {false.label}")
    press(page, "Hint")
    expect(page.locator("#hindrance")).to_contain_text("Try another")
    by_keys(page, [false.position, Puzzle(maze).ways[false.position][0]])
    page.reload()
    expect(page.locator("#starts [aria-pressed=true]")).to_have_text(false.label)
    page.mouse.click(*places(page, maze, [maze.start])[0])
    by_keys(page, walk_of(maze))
    expect(page.locator("#won")).to_be_visible()
    assert steps(page) == Puzzle(maze).fewest_steps() + 1


@pytest.mark.parametrize("view", ["make", "play"])
def test_nothing_that_shows_gives_the_true_start_away(visit, view):
    """With its true start changed for a false one, a maze looks and reads just the same."""
    maze = hedgerow.generate(60, starts=4, seed=1)  # so large that marks are enlarged
    false = next(item for item in maze.items if item.position != maze.start)
    page = visit(f"?width=60&starts=4&seed=1&shade=true&view={view}")
    if view == "make":
        expect(page.locator("#status")).to_contain_text("difficulty")
        expect(page.get_by_role("switch", name="Shade")).to_be_disabled()
        assert np.array_equal(pixels(page), pixels(visit("?width=60&starts=4&seed=1")))
    spoken = page.locator("main").aria_snapshot()
    assert "{},{}".format(*maze.start) not in spoken + page.url and "from start to" not in spoken

    data, shown = data_of(maze), []
    for cell in (data.plan.start, data.plan.grid.cell(false.position)):
        plan = replace(data.plan, start=cell)
        shown.append(views.scene(plan, style.DEFAULTS))
    assert shown[0] == shown[1]


def test_the_menu_shows_only_its_task_s_fields_and_back_undoes_it(visit):
    page = visit("?width=12&height=12&seed=1")
    for task, options, labels in [
        ("keys", {"keys"}, ["Keys", "Key picture", "Lock picture"]),
        ("treasures", {"treasures"}, ["Treasures", "Treasure picture"]),
        ("hazards", {"hazards"}, ["Hazards", "Hazard picture"]),
        ("starts", {"starts"}, ["Starts"]),
        ("trail", {"trail"}, ["Trail of letters or numbers"]),
    ]:
        choose(page, "task", task)
        assert_no_refusal(page, task)
        assert state(page).keys() == {"width", "height", "seed"} | options
        assert shown_labels(page) == ["Task", *labels, "Instruction"]
        expect(page.locator("#maze-instruction")).to_be_visible()
    choose(page, "trail", "")
    assert "Trail of letters or numbers" in shown_labels(page)  # to type another
    choose(page, "task", "both")
    choose(page, "task", "")
    assert shown_labels(page) == ["Task"]
    expect(page.locator("#maze-instruction")).to_be_hidden()
    page.go_back()
    expect(page.locator("#task-fields select").first).to_have_value("both")


def test_the_latest_choice_wins_and_a_picture_waits_for_its_items(visit):
    page = visit("?width=12&height=12&seed=1&loops=0.5&key_icon=🦴")
    assert_no_refusal(page, "a picture for no keys")
    choose(page, "task", "keys")
    expect(page.locator("#notice")).to_contain_text("“Task”: Dead ends opened into loops.")
    press(page, "Copy")
    expect(page.locator("#command-text")).to_have_value(re.compile("--keys 3 .*--key-icon"))
    page.keyboard.press("Escape")
    choose(page, "difficulty", "expert")
    expect(page.locator("#notice")).to_contain_text("“Difficulty”: Keys.")
    assert_no_refusal(page, "expert")


def test_a_small_maze_grows_for_its_task(visit):
    page = visit("?width=3&height=3&seed=1")
    choose(page, "task", "both")
    expect(page.locator("#notice")).to_contain_text("larger, to make way for “Task”")


@pytest.mark.parametrize("task", [{"keys": 2, "difficulty": "hard"}, {"starts": 3}], ids=urlencode)
def test_other_ends_get_a_maze_of_their_own(visit, task):
    page, maze = opened(visit, task, "make")
    clicked = [(9, 4)] if "starts" in task else [(0, 4), (9, 4)]
    for point in places(page, maze, clicked):
        page.mouse.click(*point)
    page.wait_for_url("**finish=9,4*")
    settle(page)
    assert_no_refusal(page, task)


def test_watch_and_compare_show_the_carving_and_offer_no_solver(visit):
    page, _ = opened(visit, {"hazards": 2, "seed": 3}, "watch&solver=a-star")
    expect(page.locator("#maze")).to_have_accessible_name(re.compile("carving"))
    expect(page.locator("#solver-fields select").first).to_be_disabled()
    expect(page.locator("#solver-fields")).to_contain_text("Solvers know only walls")
    press(page, "Compare")
    settle(page)
    assert_no_refusal(page, "compare")


def test_a_download_and_a_print_keep_the_task_and_its_words(visit):
    page, maze = opened(visit, {"keys": 2}, "make&language=de")
    words = page.locator("#maze-instruction").inner_text()
    with speaking("de"):
        assert words == items.instruction(data_of(maze).plan)
    (sheet,) = pypdf.PdfReader(io.BytesIO(page.pdf())).pages
    assert words.split()[0] in sheet.extract_text()
    page.locator("#download").click()
    expect(page.locator("#format-field option[value=stl]")).to_have_js_property("disabled", True)
    with page.expect_download() as download:
        page.locator("#save").click()
    assert hedgerow.load(download.value.path()).items == maze.items


@pytest.mark.parametrize("name", ["maze.json", "maze.png", "maze.svg"])
def test_an_opened_file_keeps_its_task(visit, name):
    maze = hedgerow.generate(**SIZE, keys=2)
    maze.save(name)
    page = visit("?width=6&seed=1&trail=AB")
    page.set_input_files("#file", name)
    expect(page.locator("#maze-instruction")).to_contain_text("Fetch each key")
    press(page, "Play")
    expect(page.locator("#held")).to_be_visible()
    by_keys(page, walk_of(maze))
    expect(page.locator("#won")).to_contain_text(SHORTEST)


def test_a_quiz_gets_large_cells_and_a_teacher_s_file_is_listed_and_saved(visit):
    page = visit("?width=20&height=20&seed=1")
    usual = state(page)
    choose(page, "task", "quiz")
    assert_no_refusal(page, "quiz")
    assert 2 * int(state(page)["width"]) < int(usual["width"])
    page.get_by_label("Quiz", exact=True).first.select_option("add:20")
    page.wait_for_url("**quiz=add:20*")
    asked = "Which of these animals says moo?"
    Path("quiz.csv").write_text(f"{asked},cow,dog,cat\nWhat do bees make for us?,honey,milk,silk\n")
    page.locator("#task-fields .field:visible [type=file]").set_input_files("quiz.csv")
    expect(page.locator("#maze-questions")).to_contain_text(asked)
    press(page, "Download")
    page.get_by_label("Format").select_option("html")
    with page.expect_download() as download:
        press(page, "Save the file")
    download.value.save_as("maze.html")
    saved = visit("?view=play", at=Path("maze.html").resolve().as_uri(), offline=True)
    expect(saved.locator("#maze-questions")).to_contain_text(asked)
    choose(page, "task", "")
    assert int(state(page)["width"]) >= int(usual["width"])


def test_a_saved_page_shows_its_words_as_they_were_typed(visit):
    asked = "Is <b> a tag or not?"
    maze = hedgerow.generate(6, algorithm="kruskal", seed=1)
    maze.save("maze.html", instruction="<i>Go</i>", quiz=f"{asked},yes,no".encode())
    page = visit("?view=play", at=Path("maze.html").resolve().as_uri(), offline=True)
    expect(page.locator("#maze-instruction")).to_have_text("<i>Go</i>")
    expect(page.locator("#maze-questions")).to_contain_text(asked)


def test_a_hidden_word_has_blanks_until_it_is_solved(visit):
    page = visit("?width=8&seed=1&trail=CAT&instruction=Who purrs?")
    expect(page.locator("#maze-instruction")).to_have_text("Who purrs? __ __ __")
    page.get_by_role("switch", name="Solution").check()
    expect(page.locator("#maze-instruction")).to_have_text("Who purrs? C A T")


def test_a_book_has_each_task(visit):
    page = visit("?view=book&book_count=1&book_seed=1&book_key_icon=🦴")
    for task in ("both", "hazards", "starts", "quiz", "trail"):
        choose(page, "task", task)
        assert_no_refusal(page, task)
        assert ("book_treasures" if task == "both" else f"book_{task}") in state(page)


def test_a_task_with_no_recipe_has_nothing_to_watch(visit):
    maze = hedgerow.generate(**SIZE, treasures=2)
    written = json.loads(maze.render("json"))
    del written["recipe"]
    Path("maze.json").write_text(json.dumps(written))
    page = visit("?width=6&seed=1")
    page.set_input_files("#file", "maze.json")
    menu = page.locator("#task-fields select").first
    expect(menu).to_have_value("treasures")
    expect(menu).to_be_disabled()
    press(page, "Watch")
    expect(page.locator("#notice.remark")).to_contain_text("no carving to watch")

    hedgerow.load("maze.json").save("maze.html")
    page = visit(at=Path("maze.html").resolve().as_uri(), offline=True)
    expect(page.get_by_role("button", name="Watch")).to_be_hidden()
    press(page, "Play")
    expect(page.locator("#held")).to_have_text("Treasures 0 of 2")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_game_s_bar_is_accessible(visit, scheme):
    for task in ({"keys": 2, "treasures": 3}, {"starts": 3}):
        page, maze = opened(visit, task, color_scheme=scheme)
        by_keys(page, walk_of(maze)[:-1] if "keys" in task else [(0, 0)])
        assert not Axe().run(page).response["violations"]
