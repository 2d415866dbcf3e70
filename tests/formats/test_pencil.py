"""A PDF whose size nobody gave has cells that a pencil can follow."""

import re

import numpy as np
import pypdfium2
import pytest

import hedgerow

CARD = ("generate", "--text", r"Happy\nBirthday\nSophie", "--start-icon", "🎈", "-o", "card.pdf")


def printed_cell_mm(recipe):
    """From the width of the walls' ink on the page."""
    page = pypdfium2.PdfDocument("card.pdf")[0].render(scale=4).to_pil().convert("RGB")
    columns = np.flatnonzero((np.asarray(page).max(axis=2) < 90).any(axis=0))
    return np.ptp(columns) / 4 / 72 * 25.4 / hedgerow.from_recipe(recipe).width


@pytest.mark.thorough
def test_the_command_chooses_a_size_or_names_a_page_that_would_do(run):
    page = re.search(r"page=([\w-]+)", run(*CARD, "--page", "A5", status=2).stderr)[1]
    for flags in (("--page", page), ()):
        run(*CARD, *flags, "-o", "card.json")
        assert printed_cell_mm(hedgerow.load("card.json").recipe) > 3


def test_a_name_too_long_for_one_line_is_broken_at_a_space(run):
    run("generate", "--text", "Mary Jane", "--page", "A5", "-o", "card.pdf", "-o", "card.json")
    recipe = hedgerow.load("card.json").recipe
    assert "text-lines-2" in recipe and printed_cell_mm(recipe) > 2.5


def test_a_size_that_was_given_is_kept(run):
    run(*CARD, "--page", "A5", "--width", 130, "-o", "card.json")
    assert hedgerow.load("card.json").width == 130


def test_a_maze_that_is_made_already_is_refused_with_a_width_and_a_page():
    maze = hedgerow.generate(text="Christopher")
    with pytest.raises(hedgerow.MazeError, match="too fine for a pencil") as refusal:
        maze.save("card.pdf")
    width, page = re.findall(r"=(\w+)", str(refusal.value))
    for other, options in (
        (hedgerow.generate(width, text="Christopher"), {}),
        (maze, {"page": page}),
    ):
        other.save("card.pdf", **options)
        assert printed_cell_mm(other.recipe) > 3
