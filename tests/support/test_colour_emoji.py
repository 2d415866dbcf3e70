"""Emoji as pictures in colour."""

import gzip

import numpy as np
import pytest
import uharfbuzz
from PIL import Image

import hedgerow
from hedgerow.support import fonts
from hedgerow.support.fonts import colour_emoji

# Between them: both gradients, a faded group, a flag's mask and folds, and each kind of sequence.
SAMPLES = ["🦀", "🎂", "🌍", "🔮", "🫧", "👍🏿", "👩🏽‍🚀", "🇨🇿", "🏳️‍🌈", "1️⃣"]
SIDE = 200


@pytest.fixture(scope="module")
def font():
    return uharfbuzz.Font(uharfbuzz.Face(gzip.decompress(fonts.COLOUR_EMOJI.read_bytes())))


def drawn_by_harfbuzz(font, emoji):
    buffer = uharfbuzz.Buffer()
    buffer.add_str(emoji.replace("\ufe0f", ""))
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    glyph, painter = buffer.glyph_infos[0].codepoint, uharfbuzz.RasterPaint()
    painter.set_glyph_extents(font.get_glyph_extents(glyph))
    painter.paint_glyph(font, glyph)
    drawn = painter.render()
    size = drawn.extents.width, drawn.extents.height
    picture = Image.frombytes("RGBA", size, bytes(drawn.buffer), "raw", "BGRa", 0, -1)
    return picture.crop(picture.getbbox())


def on_grey(picture):
    small = picture.resize((32, 32), Image.Resampling.BOX)
    return np.asarray(Image.alpha_composite(Image.new("RGBA", small.size, "grey"), small), int)


@pytest.mark.skipif(not hasattr(uharfbuzz, "RasterPaint"), reason="this HarfBuzz cannot rasterise")
@pytest.mark.parametrize("emoji", SAMPLES)
def test_an_emoji_looks_as_harfbuzz_draws_it(font, emoji):
    ours, theirs = colour_emoji.picture(emoji, SIDE), drawn_by_harfbuzz(font, emoji)
    assert np.abs(on_grey(ours) - on_grey(theirs)).mean() < 2


@pytest.mark.parametrize("emoji", SAMPLES)
def test_a_picture_is_cropped_to_its_ink(emoji):
    picture = colour_emoji.picture(emoji, SIDE)
    assert picture.mode == "RGBA" and max(picture.size) == SIDE
    assert picture.getbbox() == (0, 0, *picture.size) and picture.getpixel((0, 0))[3] < 255


@pytest.mark.parametrize("text", ["", "7", "é", "crab", "🐶🐶", "🐶\u200d🦀", "\u200d", "🇦🇦"])
def test_what_is_not_one_emoji_is_refused(text):
    with pytest.raises(hedgerow.MazeError, match="not an emoji"):
        colour_emoji.picture(text, SIDE)


def test_the_font_stays_small():
    assert fonts.COLOUR_EMOJI.stat().st_size < 4_000_000
