"""The colours of an animation. Each has a meaning, from which the legend is made."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, eq=False)
class Tone:
    """The colour of a cell's floor."""

    colour: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Mark:
    """A sign on the side between two cells."""

    shape: Literal["arrow", "wall"]
    colour: str
    meaning: str


BLUE, YELLOW, PINK, GREEN, LILAC = "#8fd3ff", "#ffe066", "#ffb3c1", "#8ce99a", "#dbcdff"

UNVISITED = Tone("#b9c0c9", "Not visited yet")
DONE = Tone("#ffffff", "")
CURSOR = Tone("#ff8a3d", "The cell at work")
VISITED = Tone(LILAC, "Visited")
FILLED = Tone("#c2a878", "Visited, and filled in")

ARROW = Mark("arrow", "#7950f2", "This step’s way")
KEPT = Mark("wall", "#fa5252", "The wall stays")
BUILT = Mark("wall", "#fa5252", "A new wall")

# A thread runs through a passage, from the middle of one cell to the middle of the next.
LIVE_THREAD, SPENT_THREAD = "#1c7ed6", "#9aa3ad"
