"""The telling of a design that lays its solution first, and then the rest."""

from hedgerow.algorithms.spec import Algorithm
from hedgerow.designs.spec import Replay
from hedgerow.engine.carver import Kernel
from hedgerow.engine.log import Event
from hedgerow.grids.plan import Plan
from hedgerow.story.board import Events, Storyboard
from hedgerow.story.looks import BLUE, UNVISITED, Tone
from hedgerow.support.arrays import Ints

_ON_THE_WAY = Tone(BLUE, "The solution")


def solution_first(
    plan: Plan, events: Ints, algorithm: Algorithm, laying: str, carving_the_rest: str
) -> Replay:
    """A replay under the algorithm's title, with a line of words for each of its two stages."""

    def narrate(story: Storyboard, events: Events) -> None:
        is_laid = False
        for kind, cell, other in events:
            if kind == Event.START:
                continue
            new = cell if is_laid and story.has_tone(cell, UNVISITED) else other
            story.open(cell, other)
            if not is_laid:
                story.paint(cell, _ON_THE_WAY)
                story.paint(other, _ON_THE_WAY)
            story.step(carving_the_rest if is_laid else laying, new, (cell, other))
            is_laid = is_laid or other == plan.finish

    steps = laying, carving_the_rest
    return Replay(
        plan, Algorithm(algorithm.name, algorithm.title, Kernel, "", steps, narrate), {}, events
    )
