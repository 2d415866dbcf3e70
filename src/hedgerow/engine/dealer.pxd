cdef class Dealer:
    # The maze that was dealt last. `items` has a byte a cell, or is NULL.
    cdef unsigned char* open
    cdef unsigned char* items
    cdef unsigned long long seed
    cdef int start, finish, shortest

    cdef int deal(self, unsigned long long* state) except -1 nogil
