"""The form: sizes that give way, and controls that say why they are locked."""

import re

import pytest
from playwright.sync_api import expect
from test_page import state
from test_page_clashes import LABELS, assert_no_refusal, choose

import hedgerow
from tools.browsing import settle

pytestmark = pytest.mark.thorough
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def from_example(visit, name):
    page = visit("?seed=1")
    page.get_by_text("Start from an example").click()
    page.locator("#gallery").get_by_role("button", name=name).click()
    settle(page)
    return page


def field(page, label):
    """The shown field with this label: its control, its note and its refusal."""
    control = page.get_by_label(label, exact=True)
    return page.locator("#panel .field:visible").filter(has=control).first


@pytest.mark.parametrize(
    ("example", "name", "value"),
    [
        ("Hidden picture", "reveal", "Mia"),
        ("Hidden picture", "width", "40"),
        ("Dinosaur", "reveal", "Mia"),
        ("Dinosaur", "width", "95"),
    ],
)
def test_an_example_takes_the_next_edit(visit, example, name, value):
    page = from_example(visit, example)
    choose(page, name, value)
    assert_no_refusal(page, name)
    assert state(page)[name] == value and "height" not in state(page)


@pytest.mark.parametrize(("name", "value"), [("trail", ALPHABET), ("rooms", "3")])
def test_an_example_s_size_grows_to_make_way(visit, name, value):
    page = from_example(visit, "Counting")
    before = state(page)
    choose(page, name, value)
    expect(page.locator("#notice")).to_contain_text(f"larger, to make way for “{LABELS[name]}”")
    settle(page)
    assert_no_refusal(page, name)
    assert state(page)[name] == value and state(page)["width"] == state(page)["height"] != "6"
    page.go_back()
    assert state(page) == before


def test_a_typed_size_stays_even_after_a_reload(visit):
    page = from_example(visit, "Hidden picture")
    choose(page, "width", "24")
    page.reload()
    settle(page)
    choose(page, "reveal", "Mia")
    refusal = field(page, LABELS["reveal"]).locator(".error")
    expect(refusal).to_contain_text(re.compile(r"give a Width of \d+$"))
    assert state(page)["width"] == "24"
    choose(page, "width", refusal.inner_text().split()[-1])
    assert_no_refusal(page, "the advice")


def test_a_typed_width_lets_words_hide_within_words(visit):
    page = visit("?text=L&seed=1")
    choose(page, "width", "50")
    choose(page, "reveal", "I")
    assert state(page).items() >= {"text": "L", "reveal": "I", "width": "50"}.items()
    assert_no_refusal(page, "reveal")


def test_a_link_s_size_is_not_changed_unasked(visit):
    page = visit("?width=6&height=6&rooms=3&seed=1")
    expect(field(page, "Rooms")).to_contain_text("no space for 3 rooms")
    assert state(page)["width"] == "6"


@pytest.mark.parametrize(
    ("query", "label", "cause"),
    [
        ("weave=1", "Rounded corridors", "Over and under"),
        ("grid=polar", "Height", "Cells: Polar"),
        ("start_icon=🐭", "Start and finish", "Start picture"),
        ("difficulty=expert", "Start and finish", "Difficulty: Expert"),
        ("trail=AB", "Start and finish", "Trail of letters or numbers"),
    ],
)
def test_a_locked_control_names_its_cause(visit, query, label, cause):
    page = visit(f"?width=6&seed=1&{query}")
    expect(field(page, label).locator("input")).to_be_disabled()
    expect(field(page, label)).to_contain_text(f"“{cause}”")
    page = visit("?width=6&seed=1")
    expect(field(page, label).locator("input")).to_be_enabled()
    expect(field(page, label).locator(".note")).to_be_empty()


def test_a_file_s_own_marks_say_why_they_stay(visit, tmp_path):
    hedgerow.from_passages(2, 1, [((0, 0), (1, 0))]).with_endpoints().save(tmp_path / "a.json")
    page = visit("?width=6&seed=1")
    page.set_input_files("#file", tmp_path / "a.json")
    marks = field(page, "Start and finish")
    expect(marks).to_contain_text("The opened file has its own")
    page.get_by_role("switch", name="Solution").check()
    settle(page)
    expect(marks.locator("input")).to_be_checked()
    expect(marks.locator("input")).to_be_disabled()


@pytest.mark.parametrize("place", ["#algorithm-fields", "#rival-fields"])
def test_a_round_maze_offers_no_hunt_by_columns(visit, place):
    page = visit("?view=compare&vs_algorithm=hunt-and-kill&grid=polar&width=4&seed=1")
    columns = page.locator(f"{place} option[value=columns]")
    expect(columns).to_have_js_property("disabled", True)
    expect(columns).to_have_attribute("label", re.compile("^Columns.*Not with “Cells: Polar”"))
    choose(page, "grid", "hex")
    expect(columns).to_have_js_property("disabled", False)


def test_the_outline_menu_keeps_only_the_emoji_in_use(visit):
    page = visit("?width=6&seed=1")
    page.get_by_text("Shape, words and picture").click()
    choices = page.get_by_label("Outline", exact=True).first.locator("option")
    listed = choices.all_text_contents()
    box = page.get_by_label("Or an emoji as the outline")
    for typed, added in (("🐈", ["🐈"]), ("🐈x", []), ("🐟", ["🐟"]), ("", [])):
        box.fill(typed)
        box.dispatch_event("change")
        assert choices.all_text_contents() == listed + added


def test_no_placeholder_is_an_emoji(visit):
    hints = visit().locator("[placeholder]").evaluate_all("all => all.map(one => one.placeholder)")
    assert not [hint for hint in hints if re.search("[\U0001f300-\U0001faff]", hint)]
