from hedgerow.engine.basics cimport lowest_bit, scramble
from hedgerow.engine.graph cimport Graph

cdef enum:
    MOST_VIEWS = 24


cdef inline unsigned long long fingerprint(Graph graph, unsigned char* maze, unsigned long long* keys, int views) noexcept nogil:
    # Each view sums a number for each passage. The least sum is the same however the maze lies.
    cdef unsigned long long sums[MOST_VIEWS]
    cdef Py_ssize_t cell, other
    cdef int view, sides
    for view in range(views):
        sums[view] = 0
    for cell in range(graph.size):
        sides = maze[cell]
        while sides:
            other = graph.neighbour(cell, lowest_bit(sides))
            sides &= sides - 1
            if other > cell:
                for view in range(views):
                    sums[view] += scramble(keys[cell * views + view] + keys[other * views + view])
    for view in range(views):
        sums[0] = min(sums[0], sums[view])
    return sums[0]
