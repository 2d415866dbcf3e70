"""An animated GIF of the maze being carved, or of a solver at work in it.

The maze's JSON rides along in an application extension. Some editors keep that, so it begins with a
checksum of the rest of the file.
"""

import io
import struct
import zlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from hedgerow import solvers
from hedgerow.drawing import film, style
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.layers import draw, pixel_size, without_corridors
from hedgerow.drawing.painter import Painter, Patch
from hedgerow.drawing.palette import UNCHANGED
from hedgerow.drawing.raster import Canvas
from hedgerow.formats import native
from hedgerow.formats.image import png
from hedgerow.formats.spec import Format
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid, LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.solvers import SOLVER
from hedgerow.story.board import OPENINGS, THREADS
from hedgerow.support import limits, progress
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, number, whole

if TYPE_CHECKING:
    from PIL.Image import Image

_LAST_FRAME_MS = 3000
_TICK_MS, _FEWEST_TICKS = 10, 2  # browsers show a frame of one tick for ten
_BYTES_A_PIXEL = 64  # for the painter's stencils, and for the last frame
_PIXELS_A_BYTE = 4  # in the file, at the worst
_KEPT_FOR_THE_END = {"solution": False, "shade": False, "trail": None}

# From the GIF89a specification.
_HAS_256_COLOURS = 0x87
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_BEFORE_CONTROL, _EIGHT_BITS_A_PIXEL = b"!\xf9\x04", b"\x08"
_LEAVE_IN_PLACE, _HAS_A_CLEAR_COLOUR = 0b100, 0b1  # a frame's flags
_LONGEST_SUB_BLOCK, _TRAILER = 255, b";"

_OUR_EXTENSION = b"!\xff\x0bHEDGEROW1.0"
_CHECKSUM_BYTES = 4


def _sizes(grid: Grid, look: Values) -> tuple[int, float, int]:
    """The cell size, the wall width and the pixels in a frame."""
    if look["background"] == "none":
        raise MazeError("a GIF needs a background colour", "background")
    cell, wall = style.pixel_sizes(grid, look, smallest=6, longest_side=720)
    width, height = pixel_size(grid, look, cell, wall)
    limits.GIF_SIDE.check(max(width, height), "cell_size")
    limits.SMOOTH_PIXELS.check(width * height)
    return cell, wall, width * height


def write(maze: MazeData, options: Values) -> bytes:
    cell, wall, frame_pixels = _sizes(maze.plan.grid, options)
    solver = options["solver"] and solvers.find(options["solver"])
    reel = film.of_search(maze.plan, solver) if solver else film.of_carving(maze)
    steps, durations = _timing(int(reel.beats[-1]), options)
    all_pixels = frame_pixels * len(durations)
    limits.FRAME_PIXELS.check(all_pixels)
    memory = _BYTES_A_PIXEL * frame_pixels + all_pixels / _PIXELS_A_BYTE
    with limits.memory_for(memory, "this animation"):
        animation = _animate(maze.plan, reel, steps, durations, options, cell, wall / cell)
        return _holding(animation, maze)


def _holding(animation: bytes, maze: MazeData) -> bytes:
    held = _checksum(animation) + native.pack(maze)
    parts = (held[at : at + _LONGEST_SUB_BLOCK] for at in range(0, len(held), _LONGEST_SUB_BLOCK))
    extension = _OUR_EXTENSION + b"".join(bytes([len(part)]) + part for part in parts) + b"\0"
    return animation.removesuffix(_TRAILER) + extension + _TRAILER


def read_embedded(data: bytes) -> MazeData | None:
    """The maze in a GIF that Hedgerow wrote, unless it has been edited."""
    if not data.startswith(b"GIF") or _OUR_EXTENSION not in data:
        return None
    before, _, after = data.rpartition(_OUR_EXTENSION)
    rest, held = io.BytesIO(after), bytearray()
    while length := int.from_bytes(rest.read(1)):
        held += rest.read(length)
    is_whole = held[:_CHECKSUM_BYTES] == _checksum(before + rest.read())
    return native.unpack(bytes(held[_CHECKSUM_BYTES:])) if is_whole else None


def _checksum(animation: bytes) -> bytes:
    return zlib.crc32(animation).to_bytes(_CHECKSUM_BYTES)


def _timing(last_step: int, options: Values) -> tuple[list[int], list[int]]:
    """The step that each frame shows, and the milliseconds of each but the last."""
    ticks = round(options["seconds"] * 1000 / _TICK_MS)
    count = min(options["frames"] - 1, last_step, ticks // _FEWEST_TICKS)
    steps = np.linspace(0, last_step, count + 1).round().astype(int)
    durations = np.diff(np.arange(count + 1) * ticks // count) * _TICK_MS
    return steps.tolist(), durations.tolist()


def _animate(
    plan: Plan,
    reel: film.Film,
    steps: list[int],
    durations: list[int],
    look: Values,
    cell: int,
    wall: float,
) -> bytes:
    plan, end_look = _as_it_ends(plan, look)
    ending = draw(plan, end_look, wall)
    canvas = Canvas(*ending.pixels(cell), cell, ending.margin * cell)
    # Shading, a hidden picture and pruning give the finished maze another floor than the film's.
    is_revealed = end_look["solution"] and plan.reveals
    has_own_floor = look["shade"] or is_revealed or plan.grid != reel.plan.grid
    signs = _signs_throughout(reel, look, cell, wall)
    end_signs = None if has_own_floor else _signs_of(ending, cell)
    all_signs = [one for one in (signs, end_signs) if one is not None]
    painter = Painter(reel, look, wall, canvas, all_signs, _backdrop_of(ending, cell))
    file, frames = _File(canvas, painter.palette.colours), reel.frames(steps)
    painter.show_signs(signs)
    for step, duration, frame in zip(steps, durations, frames, strict=False):
        progress.report("Animating", step / steps[-1])
        file.add(painter.paint(frame), duration)
    if has_own_floor:
        file.add_picture(_picture(ending, cell), _LAST_FRAME_MS)
    else:
        end = next(frames)
        end.planes[OPENINGS] = plan.openings()
        if end_look["solution"]:
            end.planes[THREADS] = 0
        painter.show_signs(end_signs)
        file.add(painter.paint(end), _LAST_FRAME_MS)
    return file.finished()


def _as_it_ends(plan: Plan, look: Values) -> tuple[Plan, Values]:
    """The plan and the look of the last frame. A search ends on the solver's own path."""
    if not look["solver"]:
        return plan, look
    path = solvers.find(look["solver"]).explore(plan).path()
    return replace(plan, route=path), look | {"solution": len(path) > 0}


def _signs_throughout(reel: film.Film, look: Values, cell: int, wall: float) -> Bytes | None:
    """The signs of all frames but the last. A search shows its endpoints; a carving does not."""
    if not look["solver"] and not reel.plan.grid.has(LinkKind.STAIR):
        return None
    plan = reel.plan if look["solver"] else reel.plan.bare()
    return _signs_of(draw(plan, look | _KEPT_FOR_THE_END, wall), cell)


def _signs_of(drawing: Drawing, cell: int) -> Bytes | None:
    signs = without_corridors(drawing)
    return np.asarray(_picture(signs, cell).convert("RGBA")) if signs.layers else None


def _backdrop_of(drawing: Drawing, cell: int) -> Bytes | None:
    art = replace(drawing, layers=[layer for layer in drawing.layers if layer.role == "art"])
    return np.asarray(_picture(art, cell).convert("RGBA")) if art.layers else None


def _picture(drawing: Drawing, cell: int) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(png.rasterise(drawing, cell)))


class _File:
    """A GIF that is written a patch at a time. Pillow's own writer would compare whole frames."""

    def __init__(self, canvas: Canvas, colours: Bytes) -> None:
        screen = struct.pack("<HHBxx", canvas.width, canvas.height, _HAS_256_COLOURS)
        self._head = b"GIF89a" + screen + _colour_table(colours.tobytes()) + _LOOP_FOR_EVER
        self._frames: list[_Frame] = []

    def add(self, patch: Patch | None, duration: int) -> None:
        """Add a frame. With no patch, the frame before it lasts longer instead."""
        if patch is None:
            self._frames[-1].duration += duration
            return
        # With a clear colour in its first frame, readers would give the GIF an alpha channel.
        flags = _LEAVE_IN_PLACE | _HAS_A_CLEAR_COLOUR if self._frames else _LEAVE_IN_PLACE
        self._frames.append(_Frame(flags, duration, _encoded(patch)))

    def add_picture(self, picture: "Image", duration: int) -> None:
        """Add a whole frame with a palette of its own."""
        reduced = picture.convert("RGB").quantize()
        data = _encoded(Patch(0, 0, np.asarray(reduced)), bytes(reduced.getpalette() or ()))
        self._frames.append(_Frame(_LEAVE_IN_PLACE, duration, data))

    def finished(self) -> bytes:
        parts = [self._head]
        for frame in self._frames:
            control = struct.pack("<BHBx", frame.flags, frame.duration // _TICK_MS, UNCHANGED)
            parts += [_BEFORE_CONTROL, control, frame.data]
        return b"".join([*parts, _TRAILER])


@dataclass
class _Frame:
    flags: int
    duration: int  # milliseconds
    data: bytes


def _encoded(patch: Patch, own_colours: bytes = b"") -> bytes:
    """A GIF's image block: where it lies, its own colours if any, and its compressed pixels."""
    from PIL import Image

    height, width = patch.pixels.shape
    flags, table = (_HAS_256_COLOURS, _colour_table(own_colours)) if own_colours else (0, b"")
    place = struct.pack("<cHHHHB", b",", patch.left, patch.top, width, height, flags)
    compressed = Image.fromarray(patch.pixels).tobytes("gif", "L")
    return place + table + _EIGHT_BITS_A_PIXEL + compressed + b"\0"


def _colour_table(colours: bytes) -> bytes:
    return colours.ljust(3 * 256, b"\0")


_OPTIONS = (
    *style.PICTURE,
    whole("frames", "The most frames in an animation.", 2, 5000, 120),
    number("seconds", "How long the carving or the search takes in an animation.", 0.1, 600, 8.0),
    SOLVER,
)
FORMATS = (
    Format(
        "gif",
        "Animated GIF",
        "gif",
        "image/gif",
        write,
        _OPTIONS,
        most_cells=limits.ANIMATED_CELLS,
        check=_sizes,
        keeps_items=True,
    ),
)
