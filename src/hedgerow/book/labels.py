"""The user's own words in place of any that a book prints."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from hedgerow.book import levels
from hedgerow.book.themes import THEMES
from hedgerow.drawing.teaching import counting
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import later
from hedgerow.support.options import Option, nearest, words

# A name for each text that a book may print, besides a theme's captions. A test keeps it whole.
LABELS = {
    "maze": later("Maze"),
    "mazes": later("Mazes"),
    "one_maze": "{count} maze",
    "many_mazes": "{count} mazes",
    "answers": later("Answers"),
    "solution": later("Solution"),
    "name": later("Name"),
    "date": later("Date"),
    **dict(zip(levels.NAMES, levels.TITLES, strict=True)),
    "ages": later("Ages"),
    "belongs_to": later("This book belongs to"),
    "certificate": later("Certificate"),
    "well_done": later("Well done!"),
    "solved_all": later("has found the way through every maze in this book."),
    "signed": later("Signed"),
    "how_to_play": later("How to play"),
    "stars_rule": later("More stars mean a harder maze."),
    "answers_begin": later("The answers begin on page {page}."),
    "plain_title": later("From dot to star"),
    "plain_rule": later(
        "Begin at the dot ● and find your way to the star ★ without crossing a wall."
    ),
    "icons_title": later("From picture to picture"),
    "icons_rule": later("Follow the arrows from one picture to the other without crossing a wall."),
    "reveal_title": later("Hidden pictures"),
    "reveal_rule": later("Shade in your path to see a picture."),
    "trail_title": later("Trails"),
    "trail_rule": later("The letters or numbers show the way."),
    "quiz_title": later("Questions"),
    "quiz_rule": later("At each question, follow the right answer."),
    "weave_title": later("Bridges"),
    "weave_rule": later("Paths cross over and under each other."),
    "wrap_title": later("Edges that join"),
    "wrap_rule": later("A path that leaves by one edge comes in at the other."),
    "floors_title": later("Stairs"),
    "floors_rule": later("A stair leads to the one with the same letter or number."),
    "keys_title": later("Keys and locks"),
    "keys_rule": later("Fetch each key to open the lock with the same letter."),
    "treasures_title": later("Treasures"),
    "treasures_rule": later("Collect every treasure, and then go to the finish."),
    "hazards_title": later("Dangers"),
    "hazards_rule": later("Find the way that avoids every danger."),
    "starts_title": later("False starts"),
    "starts_rule": later("Only one start leads to the finish. Which is it?"),
    "one_key": "Fetch the key to open the lock.",
    "key": "key",
    "lock": "lock",
    "one_treasure": "Collect {count} treasure, and then go to the finish.",
    "many_treasures": "Collect {count} treasures, and then go to the finish.",
    "collect": "Collect on the way:",
    "keep_away": "Keep away from these:",
    "look_up": "Look up each question, and follow the right answer.",
    "times": "×",
    "divided_by": "÷",
    "follow": "Follow {trail}",
    "follow_letters": "Follow the letters of {word}.",
    "count": "Count from {first} to {last}.",
    "begin_at": "Begin at {first}.",
    "count_in_steps": counting.ONWARDS_BY_ANY,
    "count_back_in_steps": counting.BACK_BY_ANY,
    **{f"count_in_{step}s": text for step, text in counting.ONWARDS.items()},
    **{f"count_back_in_{step}s": text for step, text in counting.BACK.items()},
}
_SHORT = ("maze", "name", "date", "signed", *levels.NAMES)  # these share a line, and cannot wrap
_WORD, _SENTENCE = words("labels", "", 40), words("labels", "", 300)
_BEFORE_A_PAIR = re.compile(r",(?=\s*[\w-]+\s*:)")  # other commas belong to a sentence
_TRAIL = "{trail}"


def _as_labels(value: Any) -> dict[str, str]:
    """The user's texts, each under the English one that it replaces."""
    if isinstance(value, Mapping):
        pairs: Iterable[Any] = value.items()
    else:
        pairs = (one.split(":", 1) for one in _BEFORE_A_PAIR.split(str(value)))
    short = {LABELS[name] for name in _SHORT}
    found = {}
    for name, text in pairs:
        english = _english(str(name))
        found[english] = (_WORD if english in short else _SENTENCE).convert(text)
    if _TRAIL not in found.get(LABELS["follow"], _TRAIL):  # it is a word before a list
        found[LABELS["follow"]] += f" {_TRAIL}"
    return found


def _english(name: str) -> str:
    """The English text that a label's name stands for. That text is a name for itself too."""
    captions = [scene.caption for theme in THEMES.values() for scene in theme.scenes]
    known = {_plain(text): text for text in (*captions, *LABELS.values())} | LABELS
    for spelling in (name, _plain(name)):
        if spelling in known:
            return known[spelling]
    if near := nearest(_plain(name), list(LABELS)):
        raise MazeError("{name} is not a label; did you mean {near}?", name=quoted(name), near=near)
    raise MazeError("{name} is not a label; the documentation lists them all", name=quoted(name))


def _plain(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower())) or text


OPTION = Option(
    "labels",
    "Your own words for any that the book prints, such as maze:Puzzle,answers:Solutions.",
    "pairs such as maze:Puzzle",
    _as_labels,
    {},
    annotation="str | Mapping[str, str]",
)
