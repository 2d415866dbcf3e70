"""Where a line of text may break."""

import pytest

from hedgerow.support.fonts.typesetting import set_line
from hedgerow.support.fonts.wrapping import wrapped


@pytest.mark.parametrize(
    "whole",
    ["Lequel\xa0?", "Lequel\u202f?", "10\xa0000", "10\u2007000", "Lequel ?", "« Bravo ! »"],
)
def test_what_belongs_together_moves_to_the_next_line(whole):
    all_but_the_last_sign = set_line(f"un {whole[:-1]}").width
    assert wrapped(f"un {whole}", all_but_the_last_sign, None) == ["un", whole]


def test_a_phrase_too_wide_for_a_line_breaks_between_its_words():
    assert wrapped("bon\xa0voyage", set_line("bon voy").width, None) == ["bon", "voyage"]


def test_a_word_too_wide_for_a_line_breaks_anywhere():
    assert wrapped("00000", set_line("000").width, None) == ["000", "00"]
