"""Tells a random walk, which will find a new cell in the end, from a solver that is stuck."""

_STEPS_A_STRETCH = 64
# On average a random walk leaves k cells within k² steps. It hardly ever takes 50 times as many.
_PATIENCE = 50


class Wandering:
    """The steps that a solver has taken since it last reached a new cell."""

    def __init__(self) -> None:
        self._cells: set[int] = set()
        self._stretch: list[int] = []
        self._stretches: set[int] = set()  # their hashes
        self._steps = 0

    def is_hopeful_after(self, cell: int) -> bool:
        """Take a step to a known cell. Does it end a stretch that shows the walk is not stuck?

        A solver that goes in circles repeats its stretches. One that is trapped at random
        takes too many steps among too few cells.
        """
        self._stretch.append(cell)
        if len(self._stretch) < _STEPS_A_STRETCH:
            return False
        stretch, self._stretch = tuple(self._stretch), []
        is_new = hash(stretch) not in self._stretches
        self._stretches.add(hash(stretch))
        self._cells.update(stretch)
        self._steps += _STEPS_A_STRETCH
        return is_new and self._steps <= _PATIENCE * len(self._cells) ** 2
