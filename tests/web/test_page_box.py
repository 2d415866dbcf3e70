"""The puzzle box in the page's downloads."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from test_page import press

import hedgerow

pytestmark = pytest.mark.thorough


def test_a_cylinder_downloads_as_a_box_with_only_a_box_s_options(visit):
    page = visit("?width=12&height=8&wrap=cylinder&seed=7")
    press(page, "Download")
    page.get_by_label("Format").select_option(label="Puzzle box (3MF)")
    page.get_by_text("Options", exact=True).click()
    expect(page.get_by_label("Cell (mm)")).to_have_count(0)
    page.get_by_label("Inner diameter (mm)").fill("30")
    page.get_by_label("Inner diameter (mm)").dispatch_event("change")
    expect(page.get_by_label("Clearance (mm)")).not_to_have_attribute("type", "range")
    with page.expect_download() as download:
        press(page, "Save the file")
    maze = hedgerow.generate(12, 8, wrap="cylinder", seed=7)
    assert Path(download.value.path()).read_bytes() == maze.render("3mf", inner_diameter_mm=30)
    expect(page.locator("#notice")).to_contain_text("room 30 mm across")

    page = visit("?width=6&seed=7")
    press(page, "Download")
    page.get_by_label("Format").select_option(label="3D print (3MF)")
    expect(page.get_by_label("Cell (mm)")).to_have_count(1)
    expect(page.get_by_label("Clearance (mm)")).to_have_count(0)
