"""What a compiled loop asks for its next maze. The maze's fields are in the .pxd."""

import cython


class Dealer:
    """A source of solved mazes, one at a time. Each is good until the next is dealt."""

    def deal(self, state: cython.p_ulonglong) -> cython.int:
        """Choose a maze by the random numbers that follow from `state`, and advance that."""
        return 0
