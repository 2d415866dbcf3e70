"""An episode as it stands, for people to watch: a picture, or text."""

from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hedgerow.drawing.items import COLOURS, USUAL_ICONS
from hedgerow.envs import codes
from hedgerow.envs.episodes import Episodes
from hedgerow.envs.setting import Setting
from hedgerow.grids import tiles as tile_maps
from hedgerow.grids.items import HAZARD, LETTERS, TREASURE
from hedgerow.support.arrays import Bytes
from hedgerow.support.fonts import colour_emoji
from hedgerow.support.messages import Message
from hedgerow.support.options import Option

METADATA: dict[str, Any] = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}

_MODES = METADATA["render_modes"]
_MODE = Option(
    "render_mode",
    "How an episode is shown.",
    Message("one of {names}", names=_MODES),
    lambda mode: _MODES[_MODES.index(mode)],
)
_CHARACTERS = np.array(list(" #@*$!" + LETTERS.lower() + LETTERS))  # by tile code
_EMOJI = {
    codes.AGENT: "🦔",
    codes.FINISH: "🏁",
    codes.TREASURE: USUAL_ICONS[TREASURE],
    codes.HAZARD: USUAL_ICONS[HAZARD],
}
# The ground and the hedges, out of the agent's view and in it.
_PALETTE = np.array([[(226, 222, 203), (84, 122, 88)], [(255, 251, 235), (36, 110, 58)]], np.uint8)
# Pixels from one cell to the next: the most, the fewest, and the most for a whole side.
_MOST_PITCH, _LEAST_PITCH, _USUAL_SIDE = 40, 4, 1024
_WALLS_A_PITCH = 4
_SPRITE_SIDE = 128  # at which a sprite is drawn, before it is shrunk
_ICON_SIDE, _BADGE_RADIUS, _BADGE_TYPE = 112, 34, 56


def checked_mode(mode: str | None) -> str | None:
    return None if mode is None else str(_MODE.parse(mode))


def frame(mode: str, setting: Setting, episodes: Episodes, index: int) -> str | Bytes:
    tiles = episodes.tiles(index)
    if mode == "ansi":
        return "".join("".join(row) + "\n" for row in _CHARACTERS[tiles])
    return _picture(tiles, setting.view)


def _picture(tiles: Bytes, view: int | None) -> Bytes:
    """The whole maze, with what the agent sees lit up."""
    pitch = min(max(_USUAL_SIDE // (max(tiles.shape) // 2), _LEAST_PITCH), _MOST_PITCH)
    wall = pitch // _WALLS_A_PITCH // 2 * 2 or 1  # even where it can be, as video wants even sides
    corridor = pitch - wall
    rows, columns = np.arange(tiles.shape[0])[:, None], np.arange(tiles.shape[1])
    ((agent_row, agent_column),) = np.argwhere(tiles == codes.AGENT)
    distances = np.maximum(abs(rows - agent_row), abs(columns - agent_column))
    is_seen = distances <= (view // 2 if view else max(tiles.shape))
    colours = _PALETTE[is_seen.astype(int), (tiles == codes.WALL).astype(int)]
    planes = [tile_maps.widen(colours[..., channel], corridor, wall) for channel in range(3)]
    picture = Image.fromarray(np.stack(planes, axis=-1))
    for row, column in np.argwhere(tiles > codes.WALL).tolist():
        sprite = _sprite(int(tiles[row, column]), corridor)
        picture.paste(sprite, (column // 2 * pitch + wall, row // 2 * pitch + wall), sprite)
    return np.array(picture)


@lru_cache(maxsize=256)
def _sprite(code: int, side: int) -> Image.Image:
    """A tile's emoji. A key or a lock has a badge with its letter, in that letter's colour."""
    sprite = Image.new("RGBA", (_SPRITE_SIDE, _SPRITE_SIDE))
    emoji = _EMOJI.get(code) or ("🔑" if code < codes.FIRST_LOCK else "🔒")
    icon = colour_emoji.picture(emoji, _ICON_SIDE)
    sprite.paste(icon, ((_SPRITE_SIDE - icon.width) // 2, (_SPRITE_SIDE - icon.height) // 2))
    if code >= codes.FIRST_KEY:
        letter = LETTERS[(code - codes.FIRST_KEY) % len(LETTERS)]
        pen, centre = ImageDraw.Draw(sprite), (_SPRITE_SIDE - _BADGE_RADIUS,) * 2
        pen.circle(centre, _BADGE_RADIUS, COLOURS[letter])
        font = ImageFont.load_default(_BADGE_TYPE)
        pen.text(centre, letter, "white", font, anchor="mm", stroke_width=1)
    return sprite.resize((side, side), Image.Resampling.LANCZOS)
