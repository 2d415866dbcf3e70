"""A phone's keyboard may cover the page without making it any smaller."""

import pytest
from playwright.sync_api import expect
from test_page import QUERY

pytestmark = [pytest.mark.thorough, pytest.mark.chromium]


def test_the_maze_is_not_pinned_while_a_field_is_typed_in(visit):
    page = visit(QUERY, viewport={"width": 375, "height": 667}, is_mobile=True, has_touch=True)
    stage, width = page.locator("#stage"), page.get_by_role("spinbutton", name="Width")
    expect(stage).to_have_css("position", "sticky")
    width.tap()
    expect(stage).to_have_css("position", "relative")
    expect(width).to_have_css("font-size", "16px")  # or iOS would zoom in
    width.blur()
    expect(stage).to_have_css("position", "sticky")
