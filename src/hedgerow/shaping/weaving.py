"""Lays a maze's crossings before it is carved. Recipes depend on every draw here.

Both passages of a crossing are given, and the algorithm carves on a grid where the cells on either
side of the bridge are neighbours. A crossing keeps one of its corners plain, so that the way over
and the way under always stay within reach of each other.
"""

import cython
from cython.cimports.hedgerow.engine.basics import WEAVING, bytes_of, stream
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.events import OPEN_CROSSING
from cython.cimports.hedgerow.engine.pulse import pulse
from cython.cimports.hedgerow.engine.sets import (
    find_root,
    parent_or_self,
    part_all,
    unite,
    unite_roots,
)
from cython.cimports.libc.string import memcpy, memset

from hedgerow.grids import Grid, sides

UNDER = cython.declare(cython.int, sides.UNDER)
ALL_FOUR = cython.declare(cython.int, 0b1111)
CROSSING = cython.declare(cython.int, 1)
STAYS_PLAIN = cython.declare(cython.int, 2)


@cython.final
@cython.cclass
class Weaving(Kernel):
    memory: object
    plain: cython.p_uchar
    chance: cython.int  # for each cell, out of 256
    fewest: cython.int  # with less, as in a small or narrow maze, more are fitted in
    has_own_seed: cython.bint
    own_seed: cython.ulonglong

    def __init__(self, share: float, grid: Grid, own_seed: int | None) -> None:
        """With a seed of its own, every maze gets the same crossings."""
        self.purpose = WEAVING
        self.memory = grid.topology.sides & ALL_FOUR
        self.plain = bytes_of(self.memory, grid.size)
        self.chance = max((hundredths := round(share * 100)) * (hundredths + 150) // 580, 1)
        self.fewest = -(-grid.cell_count * hundredths // 950)
        self.has_own_seed, self.own_seed = own_seed is not None, own_seed or 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        if self.has_own_seed:
            carver.state = stream(self.own_seed, WEAVING)
        memcpy(carver.sides, self.plain, carver.size)
        memset(carver.open, 0, carver.size)
        memset(carver.marks, 0, carver.size)
        part_all(carver.pieces, carver.size)
        dice = carver.new_dice()
        cell: cython.int
        count: cython.int = 0
        for cell in range(carver.size):
            pulse("Weaving", cell, carver.size)
            if carver.toss(cython.address(dice), 8) < self.chance and self.is_free(carver, cell):
                count += self.cross(carver, cell, carver.toss(cython.address(dice), 3))
        turns: cython.longlong = carver.size if count < self.fewest else 0
        for turn in range(16 * turns):
            pulse("Weaving", turn, 16 * turns)
            cell = carver.below(carver.size)
            if self.is_free(carver, cell):
                count += self.cross(carver, cell, carver.toss(cython.address(dice), 3))
                if count == self.fewest:
                    break
        memcpy(carver.given, carver.open, carver.size)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_free(self, carver: Carver, cell: cython.int) -> cython.bint:
        return self.plain[cell] == ALL_FOUR and not carver.marks[cell]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cross(self, carver: Carver, cell: cython.int, luck: cython.int) -> cython.int:
        """1 if it could, and 0 if the crossing would close a loop or has no corner to spare."""
        steps, pieces = carver.steps, carver.pieces
        corner: cython.int = -1
        for turn in range(4):
            near = cell + steps[(luck + turn) & 3] + steps[(luck + turn + 1) & 3]
            is_plain: cython.bint = self.plain[near] != 0 and carver.marks[near] != CROSSING
            if is_plain and (corner < 0 or carver.marks[near] > carver.marks[corner]):
                corner = near
        under = luck >> 2  # north or east
        over = 1 - under
        one, other = cell - steps[under], cell + steps[under]
        left, right = cell - steps[over], cell + steps[over]
        a, b = find_root(pieces, one), find_root(pieces, other)
        c, d = find_root(pieces, left), find_root(pieces, right)
        if corner < 0 or a == b or c == d or (a == c and b == d) or (a == d and b == c):
            return 0
        unite_roots(pieces, c, cell)
        unite_roots(pieces, parent_or_self(pieces, c), d)
        unite(pieces, a, b)
        carver.marks[corner] = STAYS_PLAIN
        for side in range(4):
            carver.marks[cell + steps[side]] = STAYS_PLAIN
        carver.marks[cell] = CROSSING
        carver.sides[cell] = 0b101 << over
        carver.sides[one] ^= (1 | 1 << UNDER) << under
        carver.sides[other] ^= (1 | 1 << UNDER) << under + 2
        carver.link(left, over)
        carver.link(cell, over)
        carver.link(one, UNDER + under)
        if carver.recording:
            carver.note(OPEN_CROSSING, left, cell)
            carver.note(OPEN_CROSSING, cell, right)
            carver.note(OPEN_CROSSING, one, other)
        return 1
