cimport cython
from hedgerow.engine.carver cimport Carver, Kernel


@cython.final
cdef class KernelSequence:
    cdef readonly Carver carver
    cdef Kernel kernel
    cdef KernelSequence following

    cdef int apply(self, unsigned long long seed) except -1 nogil
    cdef int remake(self, unsigned long long seed) except -1 nogil
    cdef int rehearse(self, unsigned long long seed) except -1 nogil
