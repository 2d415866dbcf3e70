cimport cython
from hedgerow.engine.events cimport BACK, FILL, VISIT
from hedgerow.engine.graph cimport Graph
from hedgerow.engine.log cimport Log
from hedgerow.engine.pulse cimport pulse


@cython.final
cdef class Explorer(Graph):
    cdef readonly int visited
    cdef int start, finish
    cdef unsigned char* fresh
    cdef unsigned char* way_back
    cdef long long notes
    cdef Log log

    cdef inline int note(self, int kind, int cell, int other) except -1 nogil:
        self.notes += 1
        self.visited += kind == VISIT or kind == FILL
        if self.log is not None:
            self.log.add(kind, cell, other)
        return pulse("Exploring", self.notes, 2 * self.cell_count)

    cdef inline int new_ways(self, int cell) noexcept nogil:
        return self.flagged(self.fresh, cell) & self.open[cell]

    cdef inline int discover(self, int cell, int side) noexcept nogil:
        # Returns the cell beyond a side, which remembers the way back.
        cdef int other = self.neighbour(cell, side)
        self.fresh[other] = 0
        self.way_back[other] = self.opposite(cell, side)
        return other

    cdef inline int came_from(self, int cell) noexcept nogil:
        return cell if cell == self.start else self.neighbour(cell, self.way_back[cell])

    cdef inline int visit(self, int cell) except -1 nogil:
        self.note(VISIT, cell, self.came_from(cell))
        return cell

    cdef inline int step_back(self, int cell) except -1 nogil:
        self.note(BACK, self.came_from(cell), cell)
        return self.came_from(cell)


cdef class Strategy:
    cdef int run(self, Explorer explorer) except -1 nogil
