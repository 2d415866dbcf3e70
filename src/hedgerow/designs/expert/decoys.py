"""Lays a solution, and grows false trails from all along it. Recipes depend on every draw here."""

import cython
from cython.cimports.hedgerow.engine.basics import ints_of
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.places import seeming_gap, side_towards

from hedgerow.engine.adjacency import Adjacency
from hedgerow.grids import Grid
from hedgerow.support.arrays import Ints

DEEP = cython.declare(cython.int, 6)  # cells
AIMS_ONE_IN = cython.declare(cython.int, 8)
FORKS_ONE_IN = cython.declare(cython.int, 40)
# The ends from which a solver who always goes nearer its goal would enter a cell.
FROM_START = cython.declare(cython.int, 1)
FROM_FINISH = cython.declare(cython.int, 2)
TEMPTS = cython.declare(cython.int, 2)  # shifts those to the ends from which its decoy tempts


@cython.final
@cython.cclass
class Decoys(Kernel):
    """Unlike other kernels it keeps its result, so a thread needs its own."""

    memory: dict[str, object]
    places: cython.p_int
    route: cython.p_int
    length: cython.int
    # For each place on the route, its cell that is furthest from the goal of those still to come.
    worst_ahead: cython.p_int
    worst_behind: cython.p_int
    tips: cython.p_int
    # For each cell.
    parent: cython.p_int
    root: cython.p_int  # its decoy's place on the route
    depth: cython.p_int
    deepest: cython.p_int  # for each place on the route
    misled_from_start = cython.declare(cython.int, visibility="readonly")
    misled_from_finish = cython.declare(cython.int, visibility="readonly")
    # Cells beyond a glance, in decoys whose first step is nearer the goal than the solution's.
    tempted_from_start = cython.declare(cython.int, visibility="readonly")
    tempted_from_finish = cython.declare(cython.int, visibility="readonly")
    deep_decoys = cython.declare(cython.int, visibility="readonly")

    def __init__(self, grid: Grid) -> None:
        self.memory = {"places": grid.geometry.all_whole_centres(grid.size)}
        self.places = ints_of(self.memory["places"], 2 * grid.size)

    def follow(self, route: Ints) -> None:
        self.memory["route"], self.length = route, len(route)
        self.route = ints_of(route, self.length)

    def work_ints(self, grid: Adjacency) -> int:
        return 7 * grid.size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        self.lay_route(carver)
        count = self.sprout(carver)
        while count:  # in turns, so that each decoy gets its share of the room
            growing: cython.int = 0
            for index in range(count):
                self.tips[growing] = self.grow(carver, self.tips[index])
                growing += self.tips[growing] >= 0
            count = growing
        cell: cython.int
        for on_route in range(2):  # pockets go to a decoy if they can
            for cell in range(carver.size):
                if not carver.fresh[cell] and (self.depth[cell] == 0) == on_route:
                    self.fill_from(carver, cell)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def lay_route(self, carver: Carver) -> cython.int:
        work, size, last = carver.work, carver.size, self.length - 1
        self.parent, self.root, self.depth = work, work + size, work + 2 * size
        self.tips, self.deepest = work + 3 * size, work + 4 * size
        self.worst_ahead, self.worst_behind = work + 5 * size, work + 6 * size
        self.misled_from_start = self.misled_from_finish = self.deep_decoys = 0
        self.tempted_from_start = self.tempted_from_finish = 0
        start, finish = carver.begin(self.route[0]), self.route[last]
        ahead, behind = finish, start
        for place in range(self.length):
            cell, opposite = self.route[place], self.route[last - place]
            if place:
                before = self.route[place - 1]
                carver.carve(before, carver.side_to(before, cell))
            self.root[cell], self.depth[cell], self.deepest[place] = place, 0, 0
            carver.marks[cell] = FROM_START | FROM_FINISH
            self.worst_behind[place], self.worst_ahead[last - place] = behind, ahead
            if seeming_gap(self.places, cell, start) > seeming_gap(self.places, behind, start):
                behind = cell
            if seeming_gap(self.places, opposite, finish) > seeming_gap(self.places, ahead, finish):
                ahead = opposite
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def sprout(self, carver: Carver) -> cython.int:
        """Open a decoy every two to four cells of the route; further apart where room is short."""
        spacing = max(2, 10 * self.length // max(carver.cell_count - self.length, 1))
        count: cython.int = 0
        due: cython.int = 0
        for place in range(1, self.length - 1):
            if place >= due and carver.unvisited(self.route[place]):
                self.tips[count] = self.extend(carver, self.route[place])
                count, due = count + 1, place + spacing + carver.below(2)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def grow(self, carver: Carver, tip: cython.int) -> cython.int:
        """Carve one cell, backing up if need be. Returns the new tip, or -1 if there is no room."""
        if self.depth[tip] > DEEP and carver.below(FORKS_ONE_IN) == 0:
            tip = self.parent[self.parent[tip]]
        while self.depth[tip] and not carver.unvisited(tip):
            tip = self.parent[tip]
        return self.extend(carver, tip) if self.depth[tip] else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def fill_from(self, carver: Carver, first: cython.int) -> cython.int:
        cell = first
        while cell != first or carver.unvisited(cell):
            cell = self.extend(carver, cell) if carver.unvisited(cell) else self.parent[cell]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def extend(self, carver: Carver, cell: cython.int) -> cython.int:
        start, finish, place = self.route[0], self.route[self.length - 1], self.root[cell]
        free = carver.unvisited(cell)
        if self.depth[cell] == 0 or carver.below(AIMS_ONE_IN) == 0:
            goal = finish if 2 * place < self.length else start
            new = carver.carve(cell, side_towards(carver, self.places, cell, free, goal))
        else:
            new = carver.carve(cell, carver.pick(free))
        self.parent[new], self.root[new], self.depth[new] = cell, place, self.depth[cell] + 1
        if self.depth[new] > self.deepest[place]:
            self.deepest[place] = self.depth[new]
            self.deep_decoys += self.depth[new] == DEEP
        # Such a solver enters all that looks better than the worst cell that it must yet pass.
        lures: cython.int = carver.marks[cell]
        if seeming_gap(self.places, new, finish) >= seeming_gap(
            self.places, self.worst_ahead[place], finish
        ):
            lures &= ~FROM_START
        if seeming_gap(self.places, new, start) >= seeming_gap(
            self.places, self.worst_behind[place], start
        ):
            lures &= ~FROM_FINISH
        if self.depth[new] == 1:
            ahead, behind = (
                self.route[min(place + 1, self.length - 1)],
                self.route[max(place - 1, 0)],
            )
            if seeming_gap(self.places, new, finish) < seeming_gap(self.places, ahead, finish):
                lures |= FROM_START << TEMPTS
            if seeming_gap(self.places, new, start) < seeming_gap(self.places, behind, start):
                lures |= FROM_FINISH << TEMPTS
        elif self.depth[new] > DEEP:
            self.tempted_from_start += lures >> TEMPTS & FROM_START != 0
            self.tempted_from_finish += lures >> TEMPTS & FROM_FINISH != 0
        carver.marks[new] = lures
        self.misled_from_start += lures & FROM_START != 0
        self.misled_from_finish += lures & FROM_FINISH != 0
        return new
