"""The scenes that a user defines, and the order in which a section shows its scenes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from hedgerow.book.themes import BARE, THEMES, Scene, Theme
from hedgerow.drawing import icons
from hedgerow.shaping import illustration
from hedgerow.support.errors import MazeError
from hedgerow.support.fonts import colour_emoji
from hedgerow.support.messages import Mention, Message, later
from hedgerow.support.options import Option, Values, parse_options, words

AT_A_KEY = later("{place}, key {key}: {fault}")
PICTURES = (illustration.PICTURE, *icons.OPTIONS)
_KEYS = (*PICTURES, words("caption", "", 120))
_A_SCENE = Message("a scene")


def _as_scenes(value: Any) -> tuple[Scene, ...]:
    is_list = isinstance(value, list | tuple)
    if not (is_list and value and all(isinstance(table, Mapping) for table in value)):
        raise ValueError
    scenes = []
    for number, table in enumerate(value, 1):
        try:
            scenes.append(_as_scene(table))
        except MazeError as error:
            place = Message("scene {number}", number=number)
            raise MazeError(AT_A_KEY, place=place, key=error.option, fault=error) from error
    return tuple(scenes)


def _as_scene(table: Mapping[str, Any]) -> Scene:
    values = parse_options(_KEYS, table, _A_SCENE)
    if missing := [one.name for one in PICTURES if values[one.name] is None]:
        raise MazeError("every scene needs {name}", missing[0], name=Mention(missing[0]))
    typed = table["picture"]  # an emoji stays a text, to be known for a theme's
    is_emoji = isinstance(typed, str) and colour_emoji.has(typed)
    picture = colour_emoji.plain(typed) if is_emoji else values["picture"]
    ends = values["start_icon"], values["finish_icon"]
    return Scene(picture, *ends, values["caption"] or "", is_the_user_s=True)


SCENES = Option("scenes", "", later("a list of tables, as [[scenes]] gives"), _as_scenes)


def theme_of(wanted: Values) -> Theme | None:
    """A section's theme, with the user's scenes before its own."""
    if not (wanted["theme"] or wanted["scenes"]):
        return None
    theme = THEMES.get(wanted["theme"], BARE)
    return theme._replace(scenes=(*(wanted["scenes"] or ()), *theme.scenes))


def freshest_first(scenes: Iterable[Scene], shown: Iterable[Scene]) -> list[Scene]:
    """The scenes in order, but those last whose picture or caption the book has shown most."""
    uses: Counter[object] = Counter()
    for scene in shown:
        uses.update(_traits(scene))
    left, dealt = list(scenes), []
    while left:
        scene = min(left, key=lambda one: max(uses[trait] for trait in _traits(one)))
        left = [one for one in left if one is not scene]
        uses.update(_traits(scene))
        dealt.append(scene)
    return dealt


def _traits(scene: Scene) -> list[object]:
    return [scene.picture, scene.caption] if scene.caption else [scene.picture]
