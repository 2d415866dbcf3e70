cimport cython


@cython.final
cdef class Log:
    cdef object rows
    cdef int* entries
    cdef Py_ssize_t length, limit

    cdef int add(self, int kind, int cell, int other) except -1 nogil
