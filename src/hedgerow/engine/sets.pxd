# Union-find. Each item holds its parent, and a root holds its set's size, negated.

from libc.string cimport memset


cdef inline void part_all(int* parents, int count) noexcept nogil:
    # Gives each item a set of its own.
    memset(parents, 0xFF, 4 * <size_t>count)


cdef inline int parent_or_self(int* parents, int item) noexcept nogil:
    cdef int parent = parents[item]
    return parent + ((item - parent) & (parent >> 31))


cdef inline int find_root(int* parents, int item) noexcept nogil:
    # Three steps nearly always reach the root, and cost less than a missed branch.
    cdef int parent = parent_or_self(parents, item)
    cdef int root = parent_or_self(parents, parent_or_self(parents, parent))
    while parents[root] >= 0:
        root = parents[root]
    cdef int size = parents[root]
    parents[item] = root
    parents[parent] = root
    parents[root] = size
    return root


cdef inline int unite_roots(int* parents, int first, int second) noexcept nogil:
    cdef int apart = first != second
    cdef int swap = (first ^ second) & -<int>(parents[first] > parents[second])
    cdef int larger = first ^ swap, smaller = second ^ swap
    cdef int size = parents[larger] + (parents[smaller] & -apart)
    parents[smaller] = larger
    parents[larger] = size
    return apart


cdef inline int unite(int* parents, int first, int second) noexcept nogil:
    # 1 if the items were in different sets, else 0.
    return unite_roots(parents, find_root(parents, first), find_root(parents, second))


cdef inline int absorb(int* parents, int root, int item) noexcept nogil:
    # As `unite`, where one set's root is known and stays the root. Fewer loads wait on stores.
    cdef int other = parent_or_self(parents, parent_or_self(parents, item))
    while parents[other] >= 0:
        other = parents[other]
    cdef int apart = other != root
    cdef int size = parents[root] + (parents[other] & -apart)
    parents[other] = root
    parents[item] = root
    parents[root] = size
    return apart
