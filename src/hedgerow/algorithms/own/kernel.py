"""The kernel that carves what a Python function tells it to."""

from collections.abc import Callable

import cython
from cython.cimports.hedgerow.engine.carver import Carver, Kernel
from cython.cimports.hedgerow.engine.walls import cell_of, side_of

from hedgerow.support.arrays import Bytes


@cython.cclass
class Follower(Kernel):
    walls_for: object

    def __init__(self, walls_for: Callable[[int, Bytes], list[int]]) -> None:
        self.walls_for = walls_for

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def run(self, carver: Carver) -> cython.int:
        with cython.gil:
            for wall in self.walls_for(carver.seed, carver.adjacency.sides):  # type: ignore[operator]
                carver.carve(cell_of(wall), side_of(wall))
        return 0
