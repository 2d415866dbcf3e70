"""A task's items as they are drawn, and the instruction that goes with them."""

from collections.abc import Container

import numpy as np

from hedgerow.drawing import glyphs, icons, parts
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.grids.items import HAZARD, KEY, LETTERS, LOCK, START, TREASURE, Placed, task_of
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Floats
from hedgerow.support.colours import is_grey
from hedgerow.support.errors import MazeError
from hedgerow.support.fonts.typesetting import CAP_HEIGHT
from hedgerow.support.languages import tr, tr_count
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values

USUAL_ICONS = {TREASURE: "💎", HAZARD: "🔥"}
OPTIONS = (
    icons.option(KEY, "An emoji or a picture for the keys.", "Key picture", "🦴", "task"),
    icons.option(LOCK, "An emoji or a picture for the locks.", "Lock picture", "🐶", "task"),
    icons.option(
        TREASURE, "An emoji or a picture for the treasures.", "Treasure picture", "💎", "task"
    ),
    icons.option(HAZARD, "An emoji or a picture for the hazards.", "Hazard picture", "🔥", "task"),
)
_ICONS_NEED = {
    "key_icon": "keys",
    "lock_icon": "keys",
    "treasure_icon": "treasures",
    "hazard_icon": "hazards",
}
# A colour for each letter. All are dark enough for white type.
COLOURS = dict(
    zip(LETTERS, ("#d9480f", "#862e9c", "#087f5b", "#c2255c", "#8a5a00", "#1b3a8c"), strict=True)
)

_WHITE = "#ffffff"
# The shapes, as shares of the room round 0,0. All lie within a disc of diameter 1.
_ICON_SIDE, _BADGED_ICON_SIDE, _BADGED_ICON_AT = 0.86, 0.7, (-0.07, -0.07)
_BADGE_AT, _BADGE_RADIUS, _BADGE_TYPE = (0.19, 0.19), 0.24, 0.4
_START_RADIUS, _START_TYPE = 0.46, 0.7
_TYPE_SIZE = 0.46  # on a key or a lock
_BOW_AT, _BOW_RADIUS = (-0.14, -0.14), 0.29
_BLADE = [(0, 0), (0.33, 0.33)], [(0.31, 0.31), (0.2, 0.42)], [(0.18, 0.18), (0.09, 0.27)]
_BODY_AT, _BODY_HALF, _BODY_CORNER = (0, 0.13), (0.33, 0.25), 0.09
_SHACKLE, _SHACKLE_BEND = [(-0.19, 0), (-0.19, -0.42), (0.19, -0.42), (0.19, 0)], 0.19
_METAL = 0.11  # the thickness of a blade or a shackle


def instruction(plan: Plan) -> str:
    """What the solver of a maze with items is asked to do, in the language in force."""
    return instruction_for(task_of(plan.items)).replace("\n", " ")


def instruction_for(task: Values) -> str:
    """The instruction for a task, which is given as its options: a sentence a line."""
    sentences = []
    if task.get("keys") == 1:
        sentences.append(tr("Fetch the key to open the lock."))
    elif task.get("keys"):
        sentences.append(tr("Fetch each key to open the lock with the same letter."))
    if task.get("treasures"):
        sentences.append(
            tr_count(
                "Collect {count} treasure, and then go to the finish.",
                "Collect {count} treasures, and then go to the finish.",
                task["treasures"],
            )
        )
    if task.get("hazards"):
        sentences.append(tr("Find the way that avoids every danger."))
    if task.get("starts"):
        sentences.append(tr("Only one start leads to the finish. Which is it?"))
    return "\n".join(sentences)


def require_a_use_for_icons(look: Values, task: Container[str]) -> None:
    """Refuse an icon for items that no option of the task asks for."""
    for name, needed in _ICONS_NEED.items():
        if look.get(name) and needed not in task:
            raise MazeError(
                "{name} applies only with {others}",
                name,
                name=Mention(name),
                others=Mention(needed),
            )


def least_room(task: Values, smallest_type: float) -> float:
    """The room in a corridor at which a task's items can be told apart, in the type's unit."""
    if task.get("keys"):
        return smallest_type / _TYPE_SIZE
    return smallest_type / _START_TYPE if task else 0


def colour_of(item: Placed, look: Values) -> str:
    if _is_plain(look):
        return str(look["wall_color"])
    return COLOURS.get(item.label, str(look["finish_color"]))


def _is_plain(look: Values) -> bool:
    """Whether the picture is to have no colours, as in a book that is printed in black."""
    return is_grey(look["finish_color"])


def layers(item: Placed, look: Values, centre: Floats, room: float) -> list[Layer]:
    """One item, within a disc of diameter `room`. Its layers have the role `item`."""
    name = f"item.{item.kind}-{item.label}"
    colour = colour_of(item, look)
    ink = str(look["background"]).replace("none", _WHITE) if _is_plain(look) else _WHITE
    icon = look.get(f"{item.kind}_icon") if item.kind != START else None
    origin = np.zeros(2)
    if item.kind in USUAL_ICONS:
        icon = icon or icons.as_icon(USUAL_ICONS[item.kind])
        drawn = [icon.layer(name, colour, origin, _ICON_SIDE)]
    elif item.kind == START:
        disc = Layer(name, parts.disc(origin, _START_RADIUS), look["start_color"], filled=True)
        drawn = [disc, _letter(item, name, ink, origin, _START_TYPE)]
    elif icon:
        at = np.array(_BADGE_AT)
        badge = parts.disc(at, _BADGE_RADIUS) if item.kind == KEY else _block(at, _BADGE_RADIUS)
        drawn = [
            icon.layer(name, colour, np.array(_BADGED_ICON_AT), _BADGED_ICON_SIDE),
            Layer(f"{name}.badge", badge, colour, filled=True),
            _letter(item, name, ink, at, _BADGE_TYPE),
        ]
    else:
        metal, body, at = _key() if item.kind == KEY else _lock()
        drawn = [
            Layer(f"{name}.metal", metal, colour, _METAL),
            Layer(name, body, colour, filled=True),
            _letter(item, name, ink, at, _TYPE_SIZE),
        ]
    if look.get("answers_only"):  # as in a book's key, where no printer would take such small type
        drawn = [layer for layer in drawn if not layer.texts]
    return [layer.placed(room, *centre) for layer in drawn]


def _key() -> tuple[Paths, Paths, Floats]:
    """A key's blade, its bow, and the place of its letter."""
    at = np.array(_BOW_AT)
    return Paths.pairs(np.array(_BLADE).reshape(-1, 2)), parts.disc(at, _BOW_RADIUS), at


def _lock() -> tuple[Paths, Paths, Floats]:
    """A padlock's shackle, its body, and the place of its letter."""
    at = np.array(_BODY_AT)
    return Paths.line(np.array(_SHACKLE)).rounded(_SHACKLE_BEND), _block(at, _BODY_HALF), at


def _block(centre: Floats, half: float | tuple[float, float]) -> Paths:
    ring = np.array([(0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (0, -1)])
    return Paths.line(centre + ring * half).rounded(_BODY_CORNER)


def _letter(item: Placed, name: str, ink: str, centre: Floats, size: float) -> Layer:
    line = (item.label, centre[0], centre[1] + CAP_HEIGHT * size / 2, size)
    return glyphs.lettered(f"{name}.letter", ink, [line], bold=True)
