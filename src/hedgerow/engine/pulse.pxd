# Every long loop calls `pulse`, so that it shows progress and can be stopped.
from cpython.exc cimport PyErr_CheckSignals


cdef inline int heed(const char* stage, double share_done) except -1 with gil:
    PyErr_CheckSignals()
    from hedgerow.support import progress
    progress.report(stage.decode("ascii"), min(share_done, 1))
    return 0


cdef inline int pulse(const char* stage, long long done, long long total) except -1 nogil:
    # `done` goes up one at a time.
    if done & 0x1FFFFF == 0x1FFFFF:
        return heed(stage, <double>done / total)
    return 0
