"""Sets the words that go with a maze on a page, as large as the page allows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.teaching import notes, question_list
from hedgerow.drawing.teaching.blocks import Block
from hedgerow.formats.print.paper import SMALLEST_TYPE, SMALLEST_TYPE_FOR_A_CHILD, Box
from hedgerow.formats.print.typeset import BLACK
from hedgerow.grids.plan import Plan
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values

# In points:
_TYPE, _TYPE_IN_A_NARROW_BOX, _NARROW_BOX = 16, 14, 400
_TYPE_FOR_A_CHILD = 18
_LIST_TYPE, _SHORT_LIST_TYPE = 12, 16
_UNDER_THE_INSTRUCTION, _BESIDE_THE_LIST = 4, 8
# The most of a puzzle's box that is taken by its instruction, and by a list of its questions.
_FOR_THE_INSTRUCTION, _FOR_THE_LIST = 0.3, 0.45
_FOR_A_CHILD_S_INSTRUCTION = 0.6  # as it may not shrink
_WIDE = 1.2  # a box this many times as wide as it is high has the list beside the maze


class Words(NamedTuple):
    """A puzzle's words in their places on the page, and the room that they leave for its maze."""

    layers: list[Layer]
    maze_box: Box
    list_type: int = _LIST_TYPE


def around(plan: Plan | None, look: Values, box: Box) -> Words:
    """A puzzle's instruction, and any list of questions. With no plan, a list gets all it may."""
    heading = _heading(plan, look, box)
    if heading is None:
        raise MazeError(
            "the {name} is too long for this page; shorten it",
            "instruction",
            name=Mention("instruction"),
        )
    layers = heading.placed(box.left, box.top)
    if layers:
        box = box.below(heading.depth + _UNDER_THE_INSTRUCTION)
    if not question_list.is_needed(look):
        return Words(layers, box)
    listed = _with_list(plan, look, box)
    return listed._replace(layers=layers + listed.layers)


def _heading(plan: Plan | None, look: Values, box: Box) -> Block | None:
    """The instruction in the largest type that leaves room for the maze, if any does."""
    set_in = partial(notes.heading, plan, look, box.width, ink=BLACK)
    is_for_a_child = look.get("is_for_children")
    usual = _TYPE_FOR_A_CHILD if is_for_a_child else _TYPE
    most = usual if box.width > _NARROW_BOX else _TYPE_IN_A_NARROW_BOX
    block, size = _largest(set_in, most, _FOR_THE_INSTRUCTION * box.height)
    if not is_for_a_child or size >= SMALLEST_TYPE_FOR_A_CHILD:
        return block
    block = set_in(SMALLEST_TYPE_FOR_A_CHILD)
    return block if block.depth <= _FOR_A_CHILD_S_INSTRUCTION * box.height else None


def _with_list(plan: Plan | None, look: Values, box: Box) -> Words:
    is_beside = box.width > _WIDE * box.height
    if is_beside:
        width = _FOR_THE_LIST * box.width
        room = box._replace(left=box.left + box.width - width, width=width)
        rest = box._replace(width=box.width - width - _BESIDE_THE_LIST)
    else:
        room = box.below((1 - _FOR_THE_LIST) * box.height)
        rest = box.at_most(box.height - room.height - _BESIDE_THE_LIST)
    if plan is None:
        return Words([], rest)
    set_in = partial(question_list.block, plan, look, room.width, ink=BLACK)
    is_short = set_in(_SHORT_LIST_TYPE).depth <= room.height / 2
    block, size = _largest(set_in, _SHORT_LIST_TYPE if is_short else _LIST_TYPE, room.height)
    if block is None:
        raise MazeError(
            "the questions will not fit the page; use a smaller maze, shorter questions "
            "or a larger page",
            "quiz",
        )
    spare = room.height - block.depth
    if is_beside:
        return Words(block.placed(room.left, room.top + spare / 2), rest, size)
    rest = rest._replace(height=rest.height + spare)
    return Words(block.placed(room.left, room.top + spare), rest, size)


def _largest(set_in: Callable[[float], Block], most: int, depth: float) -> tuple[Block | None, int]:
    """The block in the largest type that is no deeper than `depth`, and the size of that type."""
    for size in range(most, SMALLEST_TYPE - 1, -1):
        if (block := set_in(size)).depth <= depth:
            return block, size
    return None, 0
