"""On the page the latest choice wins, and a notice says what it turned off."""

from itertools import permutations

import pytest
from playwright.sync_api import expect
from test_page import press, state

from hedgerow.generation import clashes
from tools.browsing import settle

LABELS = {
    **{"shape": "Outline", "text": "Words", "grid": "Cells", "weave": "Over and under"},
    **{"wrap": "Wrap", "floors": "Floors", "rooms": "Rooms", "algorithm": "Algorithm"},
    **{"scan": "Hunt by", "endpoints": "Choose them by", "start": "Start", "finish": "Finish"},
    **{"reveal": "Words that the solution draws", "difficulty": "Difficulty"},
    **{"loops": "Dead ends opened into loops", "prune": "Dead ends filled in", "width": "Width"},
    **{"height": "Height", "trail": "Trail of letters or numbers", "task": "Task"},
}
VALUES = {
    **{"shape": "circle", "text": "L", "weave": "1", "wrap": "cylinder", "floors": "2"},
    **{"rooms": "1", "endpoints": "corners", "start": "1,1", "finish": "2,2", "reveal": "I"},
    **{"difficulty": "hard", "loops": "1", "prune": "1"},
}
EXAMPLES = {
    "Round": ("grid", "polar"),
    "Heart": ("shape", "heart"),
    "A name": ("text", "Mia"),
    "Over and under": ("weave", "1"),
    "Hidden picture": ("reveal", "♥"),
    "Two floors": ("floors", "2"),
    "Expert": ("difficulty", "expert"),
}


def choose(page, name, value):
    page.evaluate("document.querySelectorAll('#panel details').forEach(one => one.open = true)")
    control = page.get_by_label(LABELS[name], exact=True).locator("visible=true").first
    if control.evaluate("one => one.tagName") == "SELECT":
        control.select_option(value)
    else:
        is_all = control.get_attribute("type") == "range" and value == "1"
        control.fill("100" if is_all else value)
        control.dispatch_event("change")
    settle(page)


def assert_no_refusal(page, case):
    assert "stale" not in (page.locator("#stage").get_attribute("class") or ""), (case, page.url)


def pairs_with_controls():
    for *sides, _ in clashes.MAZE.pairs():
        pair = [
            (one.option, one.values[0] if one.values else VALUES.get(one.option)) for one in sides
        ]
        if all(name in LABELS and value != clashes.OWN_ALGORITHM for name, value in pair):
            # A menu bars an algorithm's option that clashes, so that cannot come second.
            yield from (order for order in permutations(pair) if order[1][0] != "scan")


@pytest.mark.thorough
def test_every_pair_in_either_order(visit):
    page = visit()
    for (old, old_value), (new, new_value) in pairs_with_controls():
        page.evaluate("history.pushState(null, '', '?width=12&height=12&seed=1')")
        page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
        choose(page, old, old_value)
        choose(page, new, new_value)
        assert state(page).get(new) == new_value and state(page).get(old) != old_value
        if (old, new) != ("endpoints", "wrap"):  # the suggested ends follow the grid unsaid
            expect(page.locator("#notice")).to_contain_text(f": {LABELS[old]}")
        assert_no_refusal(page, (old, new))
        page.go_back()
        assert state(page).get(old) == old_value and state(page).get(new) != new_value


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.thorough
def test_no_move_from_an_example_ends_on_an_error(visit, example):
    page = visit("?seed=1")
    page.get_by_text("Start from an example").click()
    for name, value in (EXAMPLES[other] for other in EXAMPLES if other != example):
        page.locator("#gallery").get_by_role("button", name=example).click()
        settle(page)
        choose(page, name, value)
        assert_no_refusal(page, name)


@pytest.mark.thorough
def test_the_notice_is_in_the_page_s_language(visit):
    page = visit("?weave=1&width=6&seed=1&language=de")
    page.locator("#size-fields select").select_option("hex")
    expect(page.locator("#notice")).to_contain_text("Zellen")
    expect(page.locator("#notice")).not_to_contain_text("Turned off")
    assert "weave" not in state(page)


@pytest.mark.thorough
def test_a_rival_a_book_and_a_download_keep_to_the_table_too(visit):
    page = visit("?view=compare&vs_algorithm=eller&width=6&seed=1")
    choose(page, "grid", "hex")
    assert "vs_algorithm" not in state(page)
    page = visit("?view=book&book_count=1&book_floors=2&book_shape=rectangle")
    choose(page, "weave", "1")
    assert "book_floors" not in state(page)
    page = visit("?width=6&seed=1")
    press(page, "Download")
    page.get_by_label("Format").select_option("stl")
    page.get_by_text("Options", exact=True).click()
    for label in ("Cell (mm)", "Width (mm)"):
        page.get_by_label(label).fill("60")
        page.get_by_label(label).dispatch_event("change")
    expect(page.get_by_label("Cell (mm)")).to_have_value("")
    expect(page.locator("#download-note")).to_contain_text("Cell (mm)")


@pytest.mark.thorough
def test_the_notice_keeps_a_value_apart_from_the_next_option(visit):
    page = visit("?grid=hex&shape=heart&seed=1")
    choose(page, "algorithm", "eller")
    expect(page.locator("#notice")).to_contain_text("“Algorithm”: Cells (Hex); Outline.")


@pytest.mark.thorough
def test_a_book_s_rectangle_is_no_outline(visit):
    page = visit("?view=book&book_count=1&book_shape=rectangle")
    choose(page, "algorithm", "eller")
    assert state(page)["book_shape"] == "rectangle"
    expect(page.locator("#notice")).to_be_hidden()


@pytest.mark.thorough
def test_a_start_and_a_finish_stay_while_their_cells_do(visit):
    page = visit("?width=8&height=8&seed=1&start=0,0&finish=5,5")
    for name, value, ends in (
        ("floors", "2", ("0,0,0", "5,5,0")),
        ("floors", "1", ("0,0", "5,5")),
        ("weave", "1", ("0,0", "5,5")),
        ("width", "6", ("0,0", "5,5")),
    ):
        choose(page, name, value)
        assert (state(page).get("start"), state(page).get("finish")) == ends
        assert_no_refusal(page, name)
        expect(page.locator("#notice")).to_be_hidden()
    choose(page, "width", "5")
    assert state(page)["start"] == "0,0" and "finish" not in state(page)
    expect(page.locator("#notice")).to_contain_text("“Width”: Finish.")
    choose(page, "shape", "heart")
    expect(page.locator("#notice")).to_contain_text("“Outline”: Start.")
    assert_no_refusal(page, "shape")


@pytest.mark.thorough
def test_a_slip_for_an_emoji_is_refused_where_it_was_typed(visit):
    page = visit("?width=6&seed=1&language=de")
    page.evaluate("document.querySelectorAll('#panel details').forEach(one => one.open = true)")
    typed = page.locator("#shape-fields").locator("input[type=text]").nth(1)
    typed.fill("abc")
    typed.dispatch_event("change")
    error = page.locator(f"#{typed.get_attribute('aria-describedby')}")
    expect(error).to_contain_text("Emoji oder eine der Formen aus der Liste")
    expect(page.locator("#shape-fields select").nth(1)).to_have_value("")


@pytest.mark.thorough
def test_a_book_s_theme_makes_way_for_an_algorithm_by_rows(visit):
    page = visit("?view=book&book_count=1&book_theme=sea")
    choose(page, "algorithm", "eller")
    expect(page.locator("#notice")).to_contain_text("“Algorithm”: Theme.")
    assert_no_refusal(page, "eller")
