cimport cython
from hedgerow.engine.basics cimport draw, draw_below, prefetch
from hedgerow.engine.events cimport CARVE, JOIN, KEEP
from hedgerow.engine.graph cimport Graph
from hedgerow.engine.log cimport Log
from hedgerow.engine.pulse cimport pulse

# The square grid's sides.
cdef enum:
    NORTH, EAST, SOUTH, WEST

# Random bits that a kernel keeps in registers, and spends a few at a time.
cdef struct Dice:
    unsigned long long bits
    int left


@cython.final
cdef class Carver(Graph):
    cdef unsigned long long seed, state
    cdef unsigned char* fresh
    cdef unsigned char* marks
    cdef int* work
    cdef object given_sides
    cdef unsigned char* given
    cdef int* pieces
    cdef int grown  # the root of the piece that got the last passage, and usually gets the next
    cdef int countdown, plain_openings
    cdef bint recording, is_woven
    cdef Log log

    cdef int attend(self, int kind, int cell, int other) except -1 nogil
    cdef int clear(self) except -1 nogil
    cdef int attend_opening(self, int kind, int cell, int side, int other) except -1 nogil
    cdef int begin(self, int cell) except -1 nogil

    cdef inline int note(self, int kind, int cell, int other) except -1 nogil:
        # One countdown serves Ctrl-C (every few million events) and recording (every event).
        self.countdown -= 1
        if self.countdown < 0:
            return self.attend(kind, cell, other)
        return 0

    cdef inline int note_opening(self, int kind, int cell, int side, int other) except -1 nogil:
        # A countdown of its own, so that the usual opening costs one test.
        self.plain_openings -= 1
        if self.plain_openings < 0:
            return self.attend_opening(kind, cell, side, other)
        return 0

    cdef inline unsigned long long bits(self) noexcept nogil:
        return draw(&self.state)

    cdef inline int below(self, int bound) noexcept nogil:
        return draw_below(&self.state, bound)

    cdef inline int pick(self, int sides) noexcept nogil:
        return self.nth(sides, self.below(self.count(sides)))

    cdef inline Dice new_dice(self) noexcept nogil:
        cdef Dice dice
        dice.bits, dice.left = 0, 0
        return dice

    cdef inline int toss(self, Dice* dice, int coins) noexcept nogil:
        if dice.left < coins:
            dice.bits, dice.left = self.bits(), 64
        cdef int tossed = <int>dice.bits & ((1 << coins) - 1)
        dice.bits >>= coins
        dice.left -= coins
        return tossed

    cdef inline int roll(self, Dice* dice, int cell) noexcept nogil:
        # A random side. With the usual four, the next step need not wait for this cell's data.
        if self.sides[cell] == 0b1111:
            return self.toss(dice, 2)
        return self.pick(self.sides[cell])

    cdef inline int random_cell(self) except -1 nogil:
        cdef int cell = self.below(self.size)
        cdef long long misses = 0
        while not self.sides[cell]:
            cell = self.below(self.size)
            misses += 1
            pulse("Carving", misses, self.size)
        return cell

    cdef inline int unvisited(self, int cell) noexcept nogil:
        return self.flagged(self.fresh, cell)

    cdef inline int visited(self, int cell) noexcept nogil:
        return self.sides[cell] & ~self.flagged(self.fresh, cell)

    cdef inline int link(self, int cell, int side) noexcept nogil:
        # Opens a side, and returns the cell beyond it.
        cdef int index = self.row(cell) + side
        cdef int other = cell + self.steps[index]
        cdef int back = self.opposites[index]
        cdef unsigned char* open = self.open
        open[cell] |= 1 << side
        open[other] |= 1 << back
        return other

    cdef inline int carve(self, int cell, int side) except -1 nogil:
        # Opens a side and visits the neighbour, which it returns.
        cdef int other = self.link(cell, side)
        self.fresh[other] = 0
        self.note_opening(CARVE, cell, side, other)
        return other

    cdef inline int join(self, int cell, int side) except -1 nogil:
        # Visits a cell by opening a side towards the maze.
        self.fresh[cell] = 0
        return self.note_opening(JOIN, cell, side, self.link(cell, side))

    cdef inline int link_if(self, int wanted, int cell, int side) except -1 nogil:
        # `wanted` is 0 or 1. There is no branch here for a coin toss to mislead.
        cdef int other = self.neighbour(cell, side)
        cdef int back = self.opposite(cell, side)
        cdef unsigned char* open = self.open
        open[cell] |= wanted << side
        open[other] |= wanted << back
        return self.note_opening(CARVE if wanted else KEEP, cell, side, other)

    cdef inline int unlink(self, int cell, int side) noexcept nogil:
        return self.unlink_if(1, cell, side)

    cdef inline int unlink_if(self, int wanted, int cell, int side) noexcept nogil:
        cdef int other = self.neighbour(cell, side)
        cdef int back = self.opposite(cell, side)
        cdef unsigned char* open = self.open
        open[cell] &= ~(wanted << side)
        open[other] &= ~(wanted << back)
        return other

    cdef inline int shuffle(self, int* items, int count) except -1 nogil:
        # Fisher-Yates, drawing 64 swaps ahead so that their items are in the cache in time.
        cdef int others[64]
        cdef int drawn, place, other
        for drawn in range(count - 1, -64, -1):
            place = drawn + 64
            if place < count:
                other = others[place & 63]
                items[place], items[other] = items[other], items[place]
            if drawn > 0:
                others[drawn & 63] = self.below(drawn + 1)
                prefetch(items + others[drawn & 63])
            pulse("Shuffling", count - drawn, count)
        return 0


cdef class Kernel:
    cdef int purpose
    cdef int rehearse(self, Carver carver) except -1 nogil
    cdef int run(self, Carver carver) except -1 nogil
