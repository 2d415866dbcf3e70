"""The sides of cells that stand in rows and columns: a chess king's eight moves."""

from typing import Final

N: Final = 0
E: Final = 1
S: Final = 2
W: Final = 3
NE: Final = 4
SE: Final = 5
SW: Final = 6
NW: Final = 7
UNDER: Final = 4  # on a woven grid, added to N, E, S or W
MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
OPPOSITES = (S, W, N, E, SW, NW, NE, SE)
