# Cells in order of age, from which any can be removed at once. A removal from the middle leaves a
# gap; random picks skip the gaps, and the list closes up when they become too many.
from hedgerow.engine.carver cimport Carver

cdef enum:
    GAP = -1

cdef struct AgedList:
    int* cells
    int first, end, gaps


cdef inline AgedList new_aged_list(int* memory) noexcept nogil:
    # Takes an int for each cell that is ever appended.
    cdef AgedList listed
    listed.cells, listed.first, listed.end, listed.gaps = memory, 0, 0, 0
    return listed


cdef inline bint is_empty(AgedList* listed) noexcept nogil:
    return listed.first >= listed.end


cdef inline void append(AgedList* listed, int cell) noexcept nogil:
    listed.cells[listed.end] = cell
    listed.end += 1


cdef inline int newest_place(AgedList* listed) noexcept nogil:
    return listed.end - 1


cdef inline int oldest_place(AgedList* listed) noexcept nogil:
    return listed.first


cdef inline int random_place(AgedList* listed, Carver carver) noexcept nogil:
    if 4 * listed.gaps > listed.end - listed.first:
        listed.end, listed.gaps = close_up(listed.cells, listed.first, listed.end), 0
    cdef int place = listed.first + carver.below(listed.end - listed.first)
    while listed.cells[place] == GAP:
        place = listed.first + carver.below(listed.end - listed.first)
    return place


cdef inline void remove(AgedList* listed, int place) noexcept nogil:
    if place == listed.first:
        listed.first += 1
        while listed.gaps and listed.cells[listed.first] == GAP:
            listed.first, listed.gaps = listed.first + 1, listed.gaps - 1
    elif place == listed.end - 1:
        listed.end -= 1
        while listed.cells[listed.end - 1] == GAP:
            listed.end, listed.gaps = listed.end - 1, listed.gaps - 1
    else:
        listed.cells[place], listed.gaps = GAP, listed.gaps + 1


cdef inline int close_up(int* cells, int first, int end) noexcept nogil:
    cdef int kept = first, place, cell
    for place in range(first, end):
        cell = cells[place]
        cells[kept] = cell
        kept += cell != GAP
    return kept
