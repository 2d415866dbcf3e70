cimport cython

cdef class Graph:
    cdef readonly object adjacency, open_sides
    cdef list buffers
    cdef int size, cell_count, width, height, degree, reach
    cdef bint over_four_sides
    cdef unsigned char* sides
    cdef unsigned char* open
    cdef int* rows
    cdef int* steps
    cdef unsigned char* opposites
    cdef unsigned long long* side_lists

    cdef unsigned char* new_flags(self) except NULL
    cdef int* new_ints(self, Py_ssize_t count) except NULL

    @cython.final
    cdef inline int row(self, int cell) noexcept nogil:
        return 0 if self.rows == NULL else 8 * self.rows[cell]

    @cython.final
    cdef inline int neighbour(self, int cell, int side) noexcept nogil:
        return cell + self.steps[self.row(cell) + side]

    @cython.final
    cdef inline int opposite(self, int cell, int side) noexcept nogil:
        return self.opposites[self.row(cell) + side]

    @cython.final
    cdef inline int count(self, int sides) noexcept nogil:
        return <int>(self.side_lists[sides] >> 32)

    @cython.final
    cdef inline int nth(self, int sides, int index) noexcept nogil:
        # Past the last side, the first one again: loops can then run a fixed number of times.
        return <int>(self.side_lists[sides] >> (4 * index)) & 7

    @cython.final
    cdef inline int side_to(self, int cell, int other) noexcept nogil:
        # The side beyond which a neighbour lies.
        cdef int side = 0
        while side < 7 and not (self.sides[cell] >> side & 1 and self.neighbour(cell, side) == other):
            side += 1
        return side

    @cython.final
    cdef inline int flagged(self, unsigned char* flags, int cell) noexcept nogil:
        # The sides whose neighbour's flag is 0xFF, found with no unpredictable branch.
        cdef int* step = self.steps + self.row(cell)
        cdef unsigned char* here = flags + cell
        cdef int found = (
            (here[step[0]] & 1) | (here[step[1]] & 2) | (here[step[2]] & 4) | (here[step[3]] & 8)
        )
        if self.over_four_sides:
            found |= (
                (here[step[4]] & 16) | (here[step[5]] & 32)
                | (here[step[6]] & 64) | (here[step[7]] & 128)
            )
        return found & self.sides[cell]
