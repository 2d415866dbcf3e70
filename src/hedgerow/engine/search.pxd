cimport cython
from hedgerow.engine.graph cimport Graph


@cython.final
cdef class Search:
    cdef Graph graph
    cdef readonly object distances
    cdef object candidates
    cdef int* distance
    cdef int* queue
    cdef int* bounds
    cdef unsigned char* eligible
    cdef int reached, source, starts, finishes
    cdef readonly int start, finish
    cdef bint is_plain_tree

    cdef int sweep(self, int source, int target) except -1 nogil
    cdef int sweep_tree(self, int source, int target) except -1 nogil
    cdef int place(self, int start, int finish, unsigned long long seed) except -1 nogil
    cdef int furthest(self, int role) noexcept nogil
    cdef int furthest_only(self, int role) noexcept nogil
    cdef int place_far_apart(self) except -1 nogil
    cdef int place_across(self) except -1 nogil
    cdef int widen(self) except -1 nogil
    cdef int nearer(self, int cell) noexcept nogil
    cdef int measure(self) except -1 nogil
    cdef int write_path(self, int* path) except -1 nogil
