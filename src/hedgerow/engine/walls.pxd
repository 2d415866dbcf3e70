# A wall as one number, and lists of walls.
from hedgerow.engine.basics cimport lowest_bit, prefetch
from hedgerow.engine.graph cimport Graph
from hedgerow.engine.pulse cimport pulse
from hedgerow.engine.sets cimport parent_or_self


cdef inline int wall_at(int cell, int side) noexcept nogil:
    return 8 * cell + side


cdef inline int cell_of(int wall) noexcept nogil:
    return wall >> 3


cdef inline int side_of(int wall) noexcept nogil:
    return wall & 7


cdef inline int cell_beyond(Graph graph, int wall) noexcept nogil:
    return graph.neighbour(cell_of(wall), side_of(wall))


cdef inline int list_inner_walls(Graph graph, int* walls) except -1 nogil:
    # Each once. Returns how many.
    cdef int count = 0, cell, sides
    for cell in range(graph.size):
        pulse("Listing walls", cell, graph.size)
        sides = graph.sides[cell]
        while sides:
            walls[count] = wall_at(cell, lowest_bit(sides))
            count += graph.neighbour(cell, lowest_bit(sides)) > cell
            sides &= sides - 1
    return count


cdef inline void fetch_ahead(Graph graph, int* sets, int* walls, int left) noexcept nogil:
    # Gets the cells of the walls to come into the cache in time, and then those cells' parents.
    cdef int wall = walls[min(16, left - 1)]
    prefetch(sets + cell_of(wall))
    prefetch(sets + cell_beyond(graph, wall))
    prefetch(graph.open + cell_of(wall))
    prefetch(graph.open + cell_beyond(graph, wall))
    wall = walls[min(8, left - 1)]
    prefetch(sets + parent_or_self(sets, cell_of(wall)))
    prefetch(sets + parent_or_self(sets, cell_beyond(graph, wall)))
