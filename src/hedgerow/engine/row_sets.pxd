# The sets of one row of cells. The cells of a set form a ring, in order from left to right. Sets
# never cross, so two neighbours share a set exactly when one follows the other in its ring: there
# are no labels to run out of. `wanted` is 0 or 1, and no branch is left for a coin toss to mislead.

cdef struct RowSets:
    int* after
    int* before


cdef inline RowSets row_sets_in(int* memory, int width) noexcept nogil:
    # Takes two ints a cell.
    cdef RowSets sets
    sets.after, sets.before = memory, memory + width
    return sets


cdef inline void part_row(RowSets sets, int width) noexcept nogil:
    cdef int x
    for x in range(width):
        sets.after[x] = sets.before[x] = x


cdef inline int is_apart_from_next(RowSets sets, int x) noexcept nogil:
    return sets.after[x] != x + 1


cdef inline int has_company(RowSets sets, int x) noexcept nogil:
    return sets.after[x] != x


cdef inline void merge_with_next_if(int wanted, RowSets sets, int x) noexcept nogil:
    # Splicing a ring at its own next cell changes nothing.
    cdef int following = sets.after[x]
    cdef int head = following + wanted * (x + 1 - following)
    cdef int tail = sets.before[head]
    sets.after[tail], sets.before[following] = following, tail
    sets.after[x], sets.before[head] = head, x


cdef inline void leave_set_if(int wanted, RowSets sets, int x) noexcept nogil:
    cdef int following = sets.after[x], preceding = sets.before[x]
    sets.after[x] = following + wanted * (x - following)
    sets.before[x] = preceding + wanted * (x - preceding)
    sets.after[preceding] = x + wanted * (following - x)
    sets.before[following] = x + wanted * (preceding - x)
