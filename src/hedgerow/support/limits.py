"""The stated limits, and the refusals past them."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from types import MappingProxyType

from hedgerow.support import machine
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message, as_message


class TooLargeError(MazeError):
    """The refusal of a sound input that is past a limit."""


@dataclass(frozen=True, eq=False)
class Limit:
    most: int
    counts: str  # a template, as is the advice
    advice: str = ""

    @property
    def in_force(self) -> int:
        return _ceilings.get().get(self, self.most)

    def check(self, amount: int, option: str | None = None) -> None:
        if amount <= self.in_force:
            return
        fault = Message(
            "too many {things}: {amount:,}, and the limit is {most:,}",
            things=Message(self.counts),
            amount=amount,
            most=self.in_force,
        )
        if self.advice:
            fault = Message("{fault}; {advice}", fault=fault, advice=Message(self.advice))
        raise TooLargeError(fault, option)


CELLS = Limit(250_000_000, "cells")
ORGANIC_CELLS = Limit(100_000, "cells for the organic grid")
OUTLINE_PIXELS = ORGANIC_CELLS.most * 12**2  # the largest organic grid has 12 from cell to cell
PORTRAIT_CELLS = Limit(60_000, "cells for a photograph")  # an SVG path can hold no more
ILLUSTRATED_CELLS = Limit(40_000, "cells for an illustrated maze")
RINGS = Limit(9128, "rings")  # about CELLS
RATED_CELLS = Limit(4_000_000, "cells to choose a difficulty for")
REVEALING_CELLS = Limit(1_000_000, "cells to hide a picture in")
TASK_CELLS = Limit(1_000_000, "cells for a maze with a task")
OWN_CELLS = Limit(4_000_000, "cells for an algorithm in plain Python")
# A random walk needs the square of a grid's length to cross it.
WALKED_SIDE = Limit(30_000, "cells along one side for a random walk", "use another algorithm")
WALKED_STEPS = Limit(
    5_000_000_000,
    "steps for a random walk through this long, narrow outline",
    "use an algorithm other than wilson and aldous-broder",
)
EVENTS = Limit(20_000_000, "steps to record")

DRAWN_CELLS = Limit(
    4_000_000, "cells for a line drawing", "JSON holds more, and so does a PNG of square cells"
)
TRAIL_CELLS = Limit(40_000, "cells for a trail")
QUIZ_CELLS = Limit(2_500, "cells for a quiz")
QUESTIONS = Limit(2_000, "questions")
SOLID_CELLS = Limit(100_000, "cells for a laser, STL or 3MF file")
BOX_CELLS = Limit(10_000, "cells for a puzzle box")
TILES = Limit(1_000_000_000, "tiles or pixels", "use a smaller size")
TILED_TILES = Limit(25_000_000, "tiles for a Tiled map")
SMOOTH_PIXELS = Limit(100_000_000, "pixels", "use a smaller cell_size")

ANIMATED_CELLS = Limit(40_000, "cells to watch or play, or for a GIF")
ANIMATED_EVENTS = Limit(2_000_000, "steps to animate")
FRAME_PIXELS = Limit(400_000_000, "pixels in all the frames", "use fewer frames")
GIF_SIDE = Limit(65_535, "pixels along a GIF's side", "use a smaller cell_size or maze")

FILE_BYTES = Limit(512 * 2**20, "bytes", "this file is too large")
BOOK_FILE_BYTES = Limit(32 * 2**20, "bytes", "this is too large for a book's file")
NAME_LIST_BYTES = Limit(2 * 2**20, "bytes", "this is too large for a list of names")
QUESTION_BYTES = Limit(2**20, "bytes", "this file is too large")
LINES = Limit(5_000_000, "lines")
CHARACTERS = Limit(2**27, "characters")
READ_PIXELS = Limit(100_000_000, "pixels in this picture")

DATASET_CELLS = Limit(4_000_000, "cells for a maze in a data set")
EPISODE_CELLS = Limit(4_000_000, "cells")
DATASET_IMAGE_SIDE = Limit(4096, "pixels along an image's side", "use a smaller cell_size")
SHARD_PIXELS = Limit(2 * 10**10, "pixels in a shard", "lower shard_size")
SHARDS = Limit(100_000, "shards", "raise shard_size")
SHARD_CELLS = Limit(2**30, "cells in a shard", "lower shard_size")

_NOT_WORTH_ASKING = 64 * 2**20
_ceilings: ContextVar[Mapping[Limit, int]] = ContextVar("ceilings", default=MappingProxyType({}))


def lowered(ceilings: Mapping[Limit, int]) -> AbstractContextManager[None]:
    """Put lower limits in force, as a server must."""
    return _in_force({limit: min(most, limit.in_force) for limit, most in ceilings.items()})


def lifted(limit: Limit) -> AbstractContextManager[None]:
    """Undo the lowering of a limit, for work that another limit has bounded already."""
    return _in_force({limit: limit.most})


@contextmanager
def _in_force(ceilings: Mapping[Limit, int]) -> Iterator[None]:
    token = _ceilings.set({**_ceilings.get(), **ceilings})
    try:
        yield
    finally:
        _ceilings.reset(token)


def memory_for(size: float, what: str | Message) -> AbstractContextManager[None]:
    """Refuse work of about `size` bytes that the system would end by killing the process.

    `what` names the work, as a template or a message. Within the `with` block, a `MemoryError` is
    a refusal too.
    """
    if size > _NOT_WORTH_ASKING and size > (free := machine.free_memory()):
        raise MazeError(
            "{what} needs about {size:,.0f} MB of memory, and {free:,.0f} MB is free",
            what=as_message(what),
            size=size / 1e6,
            free=free / 1e6,
        )
    return _refusing_to_run_out(what)


@contextmanager
def _refusing_to_run_out(what: str | Message) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise MazeError("{what} needs more memory than is free", what=as_message(what)) from error
