"""The registry of designs: mazes that are built for their endpoints."""

from hedgerow.designs.expert import Expert
from hedgerow.designs.hidden import HiddenPicture
from hedgerow.designs.pruning import Pruned
from hedgerow.designs.spec import Design, Replay
from hedgerow.designs.tasks import Task
from hedgerow.designs.unsolvable import Unsolvable
from hedgerow.support.options import Values

__all__ = ["DESIGNS", "Design", "Replay", "asked_for"]

DESIGNS: tuple[type[Design], ...] = (HiddenPicture, Expert, Pruned, Task, Unsolvable)


def asked_for(values: Values) -> type[Design] | None:
    """The design that a maze's options ask for. The table of clashes allows at most one."""
    for design in DESIGNS:
        if design.asked_by(values):
            return design
    return None
