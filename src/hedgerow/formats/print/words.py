"""Sets the words that go with a maze on a page, as large as the page allows."""

from collections.abc import Callable

from hedgerow.drawing.teaching import notes
from hedgerow.drawing.teaching.notes import Block
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import BLACK
from hedgerow.grids.plan import Plan
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values

# In points:
_TYPE, _TYPE_IN_A_NARROW_BOX, _NARROW_BOX = 16, 14, 400
_GAP = 4
_MOST_OF_THE_HEIGHT = 0.3


def instruction(plan: Plan | None, look: Values, box: Box) -> Block:
    """A puzzle's instruction, placed at the top of its box. Its depth includes a gap."""
    block = _largest(
        lambda size: notes.heading(plan, look, box.width, size, BLACK),
        _TYPE if box.width > _NARROW_BOX else _TYPE_IN_A_NARROW_BOX,
        _MOST_OF_THE_HEIGHT * box.height,
    )
    if block is None:
        raise MazeError(
            "the {name} is too long for this page; shorten it",
            "instruction",
            name=Mention("instruction"),
        )
    return Block(block.placed(box.left, box.top), block.depth + _GAP) if block.layers else block


def _largest(set_in: Callable[[float], Block], size: int, depth: float) -> Block | None:
    """The block in the largest type, up to `size`, that is no deeper than `depth`."""
    blocks = map(set_in, range(size, SMALLEST_TYPE - 1, -1))
    return next((block for block in blocks if block.depth <= depth), None)
