from cython import Pointer

from hedgerow.grids import Grid
from hedgerow.support.arrays import Bytes

class Graph:
    grid: Grid
    open_sides: Bytes
    def __init__(self, grid: Grid, cells: Bytes) -> None: ...

    # For kernels only.
    size: int
    cell_count: int
    width: int
    height: int
    degree: int
    sides: Pointer[int]
    open: Pointer[int]
    rows: Pointer[int] | None
    steps: Pointer[int]
    def new_flags(self) -> Pointer[int]: ...
    def new_ints(self, count: int) -> Pointer[int]: ...
    def neighbour(self, cell: int, side: int) -> int: ...
    def count(self, sides: int) -> int: ...
    def nth(self, sides: int, index: int) -> int: ...
    def flagged(self, flags: Pointer[int], cell: int) -> int: ...
