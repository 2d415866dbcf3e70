"""Solved mazes on one square grid, as models take them: pictures, masks, tokens, text and moves."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hedgerow.analysis.answers import prompts
from hedgerow.analysis.answers.said import MOVES
from hedgerow.formats.text.blocks import characters
from hedgerow.formats.text.characters import to_text
from hedgerow.generation.many import LOSES_THE_ITEMS
from hedgerow.grids import Grid
from hedgerow.grids import tiles as t
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import E, N, S, W
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools, Bytes, Ints, places_within
from hedgerow.support.errors import MazeError

# maze-dataset's colours, for floor, wall, start and finish.
COLOURS = np.array([(255, 255, 255), (0, 0, 0), (0, 255, 0), (255, 0, 0)], np.uint8)
_SECTIONS = ("ADJLIST", "ORIGIN", "TARGET", "PATH")
_WORDS = ["<-->", ";", *(f"<{name}_{end}>" for name in _SECTIONS for end in ("START", "END"))]
_LINK, _STOP = _WORDS.index("<-->"), _WORDS.index(";")
_DOWN_AND_RIGHT = np.array([1 << S, 1 << E], np.uint8)


class Examples(NamedTuple):
    """Mazes that share a grid."""

    grid: Grid
    cells: Bytes
    starts: Ints
    finishes: Ints
    solutions: Ints  # as `Batch` has them; that of a maze with no path is empty
    offsets: Ints
    has_loops: bool

    def tiles(self) -> Bytes:
        """Each maze's tiles, with the start and the finish, and no doors."""
        tiles = t.from_openings(self.grid, self.cells, self.has_loops)
        for cells, code in ((self.finishes, t.FINISH), (self.starts, t.START)):
            y, x = np.divmod(cells, self.grid.width)
            tiles[t.CELLS][np.arange(len(tiles)), y, x] = code
        return tiles

    def images(self) -> Bytes:
        with limits.memory_for(52 * self.cells.size, "these pictures"):
            return COLOURS.take(self.tiles(), axis=0)

    def targets(self) -> Bools:
        """A mask of the tiles that each solution covers."""
        t.require_square(self.grid)
        count, (height, width) = len(self.cells), (2 * side + 1 for side in self.grid.shape)
        with limits.memory_for(5 * self.cells.size + 40 * len(self.solutions), "these targets"):
            masks = np.zeros(count * height * width, bool)
            y, x = np.divmod(self.solutions, self.grid.width)
            places = (np.arange(count) * height * width).repeat(np.diff(self.offsets))
            places += (2 * y + 1) * width + 2 * x + 1
            halfway = (places[:-1] + places[1:]) // 2
            masks[places] = masks[halfway[self._is_a_step()]] = True
        return masks.reshape(count, height, width)

    def moves(self) -> tuple[Bytes, Ints]:
        """The solutions' letters end to end, and where each maze's begin."""
        steps, width = np.diff(self.solutions)[self._is_a_step()], self.grid.width
        sides = np.select([steps == -width, steps == width, steps == 1], [N, S, E], W)
        letters = np.frombuffer(MOVES.encode(), np.uint8)[sides]
        return letters, np.append(0, (np.diff(self.offsets) - 1).clip(min=0).cumsum())

    def tokens(self) -> tuple[Ints, Ints]:
        """Places in the grid's `vocabulary` end to end, and where each maze's begin."""
        count, links = len(self.cells), _links(self.grid)
        is_open = _are_open(self.cells).reshape(count, -1)
        path = self.solutions + len(_WORDS)
        origins, targets = self.starts + len(_WORDS), self.finishes + len(_WORDS)
        between = np.column_stack(
            np.broadcast_arrays(
                _WORDS.index("<ADJLIST_END>"),
                _WORDS.index("<ORIGIN_START>"),
                origins,
                _WORDS.index("<ORIGIN_END>"),
                _WORDS.index("<TARGET_START>"),
                targets,
                _WORDS.index("<TARGET_END>"),
                _WORDS.index("<PATH_START>"),
            )
        )
        # Each part has its tokens for all the mazes, and how many of them are each maze's.
        parts = (
            (np.full(count, _WORDS.index("<ADJLIST_START>")), np.ones(count, int)),
            (links[np.nonzero(is_open)[1]], links.shape[1] * is_open.sum(axis=1)),
            (between, np.full(count, between.shape[1])),
            (path, np.diff(self.offsets)),
            (np.full(count, _WORDS.index("<PATH_END>")), np.ones(count, int)),
        )
        offsets = np.append(0, np.sum([lengths for _, lengths in parts], axis=0).cumsum())
        found, firsts = np.empty(offsets[-1], np.int32), offsets[:-1].copy()
        for values, lengths in parts:
            found[firsts.repeat(lengths) + places_within(lengths)] = values.ravel()
            firsts += lengths
        return found, offsets

    def _is_a_step(self) -> Bools:
        """Whether each cell of the solutions belongs to the same maze as the next."""
        is_a_step = np.ones(len(self.solutions) + 1, bool)
        is_a_step[self.offsets] = False
        return is_a_step[1:-1]


def tokens_of_one(grid: Grid, cells: Bytes, solution: Ints) -> list[str]:
    """One maze's tokens as words. This has less to set up than `Examples.tokens`."""
    words, links = _spelled(grid)
    path = words[len(_WORDS) :][solution].tolist()
    return [
        "<ADJLIST_START>",
        *links.compress(_are_open(cells).ravel(), axis=0).ravel().tolist(),
        *("<ADJLIST_END>", "<ORIGIN_START>", path[0], "<ORIGIN_END>"),
        *("<TARGET_START>", path[-1], "<TARGET_END>", "<PATH_START>", *path, "<PATH_END>"),
    ]


def prompt_for(plan: Plan, unit: str) -> str:
    """The question for a plan that has its endpoints. It shows no doors, as a data set does not."""
    if plan.items:
        raise MazeError(LOSES_THE_ITEMS)
    picture = to_text(characters(t.mark(t.solid(plan.without_doors()), plan, None)))
    return prompts.BEFORE + picture.decode().removesuffix("\n") + prompts.after(unit)


def vocabulary(grid: Grid) -> Array:
    return _spelled(grid)[0]


@lru_cache(maxsize=8)
def _spelled(grid: Grid) -> tuple[Array, Array]:
    """The grid's vocabulary, and the words of each passage that it could have."""
    t.require_square(grid)
    with limits.memory_for(200 * grid.size, "these tokens"):
        y, x = (one.astype(str).astype(object) for one in np.indices(grid.shape).reshape(2, -1))
        words = np.concatenate((np.array(_WORDS, object), "(" + y + "," + x + ")"))
        return words, words[_links(grid)]


def _are_open(cells: Bytes) -> Bools:
    is_open: Bools = cells[..., None] & _DOWN_AND_RIGHT != 0
    return is_open


def _links(grid: Grid) -> Ints:
    """The four tokens of the passage down from each cell, and of the one to its right."""
    cells = np.arange(grid.size).repeat(2)
    others = (cells + np.resize([grid.width, 1], len(cells))) % grid.size
    pieces = (cells + len(_WORDS), _LINK, others + len(_WORDS), _STOP)
    return np.column_stack(np.broadcast_arrays(*pieces))
