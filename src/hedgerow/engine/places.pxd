# Where cells lie: `places` has each one's x and y, from `Geometry.whole_centres`.
from hedgerow.engine.graph cimport Graph


cdef inline long long dot(int* places, int a, int b, int c, int d) noexcept nogil:
    # Of the step from a to b with the step from c to d.
    return (
        <long long>(places[2 * b] - places[2 * a]) * (places[2 * d] - places[2 * c])
        + <long long>(places[2 * b + 1] - places[2 * a + 1]) * (places[2 * d + 1] - places[2 * c + 1])
    )


cdef inline long long gap(int* places, int cell, int other) noexcept nogil:
    # As the crow flies, squared.
    return dot(places, cell, other, cell, other)


cdef inline long long seeming_gap(int* places, int cell, int other) noexcept nogil:
    # Between the crow's way and the way along rows and columns, as solvers may judge by either.
    cdef long long across = places[2 * cell] - places[2 * other]
    cdef long long down = places[2 * cell + 1] - places[2 * other + 1]
    return across * across + down * down + (across * down if across * down > 0 else -across * down)


cdef inline int side_towards(Graph graph, int* places, int cell, int sides, int goal) noexcept nogil:
    # Of these sides, the first whose neighbour is nearest the goal.
    cdef int best = 0, index, side
    cdef long long nearest = -1, length
    for index in range(graph.count(sides)):
        side = graph.nth(sides, index)
        length = gap(places, graph.neighbour(cell, side), goal)
        if nearest < 0 or length < nearest:
            best, nearest = side, length
    return best
