cimport cython
from hedgerow.engine.graph cimport Graph


@cython.final
cdef class DifficultyModel:
    cdef Graph graph
    cdef object places
    cdef int* place
    cdef int* stack
    cdef unsigned char* promising
    cdef unsigned char* untried
    cdef unsigned long long state
    cdef long long looks

    cdef Py_ssize_t effort(self, int start, int finish) except -1 nogil
    cdef int glance(self, int start, int finish) except -1 nogil
    cdef int look_down(self, int tip, int start, int finish) noexcept nogil
    cdef Py_ssize_t attempt(self, int start, int finish) except -1 nogil
