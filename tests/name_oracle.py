"""Which letters a route through words passes, judged by each letter's own pixels.

The product says where it put each letter. FreeType's drawing of that letter must agree.
"""

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from hedgerow.shaping.letter_chain import chain_of
from hedgerow.support import fonts

_FONT = ImageFont.truetype(fonts.BOLD, 160, layout_engine=ImageFont.Layout.BASIC)


def _largest_part(ink):
    parts = ndimage.label(ink)[0]
    return parts == np.bincount(parts[ink]).argmax()


def _thumbnail(ink):
    picture = Image.fromarray(_largest_part(ink))
    return np.asarray(picture.crop(picture.getbbox()).convert("L").resize((24, 24))) / 255


def _drawn(character):
    picture = Image.new("L", (400, 400))
    ImageDraw.Draw(picture).text((100, 100), character, 255, _FONT)
    return np.asarray(picture) > 127


def letter_picture(text, is_joined=False):
    """Each pixel's letter, numbered from 1 in the order that they were typed; and their count."""
    chain = chain_of(text, None)
    picture = np.zeros(chain.ink.shape, int)
    for number, letter in enumerate(chain.letters, 1):
        picture[letter.top : letter.bottom, letter.left : letter.right][letter.ink] = number
    if not is_joined:
        for character, letter in zip("".join(text.split()), chain.letters, strict=True):
            assert np.abs(_thumbnail(_drawn(character)) - _thumbnail(letter.ink)).mean() < 0.08
    return picture, len(chain.letters)


def letters_passed(maze, picture):
    """The letters that the solution enters, each once, in order."""
    grid = maze._plan.grid
    route = grid.geometry.centres(grid.numbers(maze.solve()))
    points = np.linspace(route[:-1], route[1:], 12, axis=1).reshape(-1, 2)
    size, extent = np.array(picture.shape[::-1]), np.array(grid.geometry.extent)
    pixels = points / extent * size
    if not grid.has_columns and maze.height == np.ceil(maze.width * size[1] / size[0]):
        pixels = (points - extent / 2) * size[0] / extent[0] + size / 2  # centred, not stretched
    x, y = pixels.astype(int).clip(0, size - 1).T
    return [number for number in dict.fromkeys(picture[y, x].tolist()) if number]


def false_branches(maze):
    """How many turnings off the solution lead at least two cells astray."""
    passages = maze.passages()
    degrees = np.bincount(passages.ravel())
    is_on_route = np.isin(passages, maze._plan.grid.numbers(maze.solve()))
    turnings = passages[~is_on_route & is_on_route[:, ::-1]]
    return int((degrees[turnings] > 1).sum())
