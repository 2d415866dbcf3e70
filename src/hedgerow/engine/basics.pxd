# Random numbers, bit tricks and the way from a NumPy array to a pointer.
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int lowest_bit(unsigned long long word) {
        unsigned long index; _BitScanForward64(&index, word); return (int)index;
    }
    #define prefetch(address) ((void)0)
    #else
    #define lowest_bit(word) __builtin_ctzll(word)
    /* Without the empty assembly, GCC drops the calls of a function that only prefetches. */
    #define prefetch(address) ({ __builtin_prefetch(address); __asm__ volatile(""); })
    #endif
    """
    int lowest_bit(unsigned long long word) noexcept nogil
    void prefetch(const void* address) noexcept nogil

# Each purpose has its own stream, so that using one never moves another.
cdef enum:
    CARVING, ROOMS, LOOPS, ENDPOINTS, SOLVERS, WINDING, WEAVING, PRUNING, CUTTING, EPISODES


cdef inline unsigned long long scramble(unsigned long long z) noexcept nogil:
    # The output function of SplitMix64.
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return z ^ (z >> 31)


cdef inline unsigned long long stream(unsigned long long seed, int purpose) noexcept nogil:
    return scramble(scramble(seed) + (purpose + 1) * 0xD1B54A32D192ED03ULL)


cdef inline unsigned long long draw(unsigned long long* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scramble(state[0])


cdef inline int draw_below(unsigned long long* state, unsigned int bound) noexcept nogil:
    # Lemire's method: the rare redraw makes every value exactly as likely.
    cdef unsigned long long product = (draw(state) >> 32) * bound
    while <unsigned int>product < bound and <unsigned int>product < (0U - bound) % bound:
        product = (draw(state) >> 32) * bound
    return <int>(product >> 32)


cdef inline void* address(object array, Py_ssize_t itemsize, Py_ssize_t count) except NULL:
    # The caller keeps the array alive.
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef bint fits = view.itemsize == itemsize and view.len >= itemsize * count
    cdef void* start = view.buf
    PyBuffer_Release(&view)
    if not fits:
        raise TypeError("a kernel was handed an array of the wrong type or length")
    return start


cdef inline unsigned char* bytes_of(object array, Py_ssize_t count) except NULL:
    return <unsigned char*>address(array, 1, count)


cdef inline int* ints_of(object array, Py_ssize_t count) except NULL:
    return <int*>address(array, 4, count)


cdef inline unsigned long long* words_of(object array, Py_ssize_t count) except NULL:
    return <unsigned long long*>address(array, 8, count)
