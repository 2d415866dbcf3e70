"""Clears rooms in a perfect maze, then walls up the doorways that they make needless.

Every grid numbers its sides so that EAST runs along a row or ring and SOUTH leads to the next.
"""

import cython
import numpy as np
from cython.cimports.hedgerow.engine.basics import ROOMS, bytes_of, stream
from cython.cimports.hedgerow.engine.carver import EAST, SOUTH, Carver, Kernel
from cython.cimports.hedgerow.engine.events import CLOSE_DOORWAY, OPEN_ROOM
from cython.cimports.hedgerow.engine.pulse import heed, pulse
from cython.cimports.hedgerow.engine.sets import part_all, unite
from cython.cimports.hedgerow.engine.walls import cell_of, side_of, wall_at
from cython.cimports.libc.string import memcpy, memset

from hedgerow.engine.adjacency import Adjacency
from hedgerow.grids import Grid
from hedgerow.support.arrays import Bools
from hedgerow.support.errors import MazeError

TRIES = cython.declare(cython.int, 200)
LOOKS_A_PULSE = cython.declare(cython.int, 4_000_000)


@cython.final
@cython.cclass
class Rooms(Kernel):
    count: cython.int
    least: cython.int
    most: cython.int
    cells_across: cython.int
    floor_size: cython.int

    def __init__(self, count: int, sizes: tuple[int, int], grid: Grid) -> None:
        assert grid.has_rooms
        self.purpose, self.floor_size = ROOMS, grid.storey.size
        self.count, self.cells_across = count, grid.cells_across
        self.least, self.most = sizes
        if count * sizes[0] ** 2 > grid.cell_count:
            raise self.refusal()

    def work_ints(self, grid: Adjacency) -> int:
        return grid.size + max(grid.size, grid.most_passages)

    def cells(self, carver: Carver, seed: cython.ulonglong) -> Bools:
        """Those in the rooms of the maze with this seed."""
        marks = np.empty(carver.size, np.uint8)
        carver.state = stream(seed, self.purpose)
        with cython.nogil:
            self.rehearse(carver)
        memcpy(bytes_of(marks, carver.size), carver.marks, carver.size)
        is_marked: Bools = marks != 0
        return is_marked

    def refusal(self) -> Exception:
        return MazeError(
            "there is no space for {count} rooms of at least {least}x{least} cells with a "
            "corridor between them; ask for fewer or smaller rooms, or a larger maze",
            "rooms",
            count=self.count,
            least=self.least,
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def rehearse(self, carver: Carver) -> cython.int:
        """Mark the rooms' cells. Where they go does not depend on the passages."""
        if not self.scatter(carver) and not self.pack(carver):
            with cython.gil:
                raise self.refusal()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        self.rehearse(carver)
        return clear(carver)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def scatter(self, carver: Carver) -> cython.int:
        memset(carver.marks, 0, carver.size)
        looks: cython.longlong = 0
        for room in range(self.count):
            for attempt in range(TRIES):
                choices = 1 + (self.most - self.least) * (TRIES - attempt) // TRIES
                across = (self.least + carver.below(choices)) * self.cells_across
                down = self.least + carver.below(choices)
                looks += across * down
                if looks > LOOKS_A_PULSE:
                    looks = heed("Placing rooms", 1.0 * room / self.count)
                if claim(carver, carver.random_cell(), across, down, self.floor_size):
                    break
            else:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def pack(self, carver: Carver) -> cython.int:
        """For a tight fit: the smallest rooms, each in the first free place.

        Only places that are likely to be free are claimed, as a claim looks at a whole room.
        """
        memset(carver.marks, 0, carver.size)
        across, depths = self.least * self.cells_across, carver.work + carver.size
        measure_depths(carver, across, depths)
        placed: cython.int = 0
        free: cython.int = 0  # cells in a run that ends at `last`
        last: cython.int
        for last in range(carver.size):
            pulse("Placing rooms", last, carver.size)
            free = 0 if is_taken(carver, last) else free + 1
            corner = last - across + 1
            is_likely: cython.bint = free >= across and depths[corner] >= self.least
            if is_likely and claim(carver, corner, across, self.least, self.floor_size):
                placed, free = placed + 1, 0
                if placed == self.count:
                    return True
        return False


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def measure_depths(carver: Carver, across: cython.int, depths: cython.p_int) -> cython.int:
    """For each cell, how many rows of `across` cells the grid has from that corner down."""
    run: cython.int = 0
    cell: cython.int
    for cell in range(carver.size - 1, -1, -1):
        pulse("Placing rooms", carver.size - cell, carver.size)
        run = run + 1 if leads_east(carver, cell) else 1
        below = carver.neighbour(cell, SOUTH)
        further = depths[below] if cell + across <= below < carver.size else 0
        depths[cell] = 1 + further if run >= across else 0
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leads_east(carver: Carver, cell: cython.int) -> cython.bint:
    return carver.sides[cell] >> EAST & 1 and carver.neighbour(cell, EAST) == cell + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_taken(carver: Carver, cell: cython.int) -> cython.bint:
    return not carver.sides[cell] or carver.marks[cell] or carver.flagged(carver.marks, cell)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def claim(
    carver: Carver, corner: cython.int, across: cython.int, down: cython.int, floor_size: cython.int
) -> cython.bint:
    """Mark a room's cells, if they all exist and none touches another room."""
    listed = carver.work
    count: cython.int = 0
    end = (corner // floor_size + 1) * floor_size
    for _ in range(down):
        # Rows come in rising order; anything else has run off the floor or round a ring.
        if corner >= end or (count and corner <= listed[count - 1]):
            return False
        for cell in range(corner, corner + across):
            if is_taken(carver, cell) or not (
                cell == corner + across - 1 or leads_east(carver, cell)
            ):
                return False
            listed[count] = cell
            count += 1
        corner = carver.neighbour(corner, SOUTH)
    for index in range(count):
        carver.marks[listed[index]] = 0xFF
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def clear(carver: Carver) -> cython.int:
    sets, doorways, in_room = carver.work, carver.work + carver.size, carver.marks
    part_all(sets, carver.size)
    count: cython.int = 0
    cell: cython.int
    for cell in range(carver.size):
        pulse("Clearing rooms", cell, carver.size)
        for index in range(carver.count(carver.sides[cell])):
            side = carver.nth(carver.sides[cell], index)
            other = carver.neighbour(cell, side)
            is_open = carver.open[cell] >> side & 1
            if in_room[cell] and in_room[other] and not is_open:
                carver.note(OPEN_ROOM, cell, carver.link(cell, side))
                unite(sets, cell, other)
            elif is_open and in_room[cell] == in_room[other]:
                unite(sets, cell, other)
            elif is_open and in_room[cell]:
                doorways[count] = wall_at(cell, side)
                count += 1
    carver.shuffle(doorways, count)
    for index in range(count):
        pulse("Clearing rooms", index, count)
        cell, side = cell_of(doorways[index]), side_of(doorways[index])
        if not unite(sets, cell, carver.neighbour(cell, side)):
            carver.note(CLOSE_DOORWAY, cell, carver.unlink(cell, side))
    return 0
