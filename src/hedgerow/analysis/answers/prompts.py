"""A maze as a complete question. All but its picture is the same for every maze."""

from hedgerow.analysis.answers.said import NO_PATH
from hedgerow.analysis.answers.walks import CELLS, TILES

USUAL_UNIT = TILES  # as a reader of the text would count

BEFORE = """\
Here is a maze, drawn with one character for each tile. The character # is a wall, a space is open \
floor, S is the start and E is the finish.

```
"""
_A_MOVE = {
    TILES: "Count in tiles: one move goes exactly one character up, down, left or right. "
    "You may not move onto a wall.",
    CELLS: "Count in cells: one move goes exactly two characters up, down, left or right, from one "
    "cell to the next. Neither of those two characters may be a wall.",
}


def after(unit: str) -> str:
    """What follows the picture."""
    return (
        f"\n```\n\nFind a shortest path from S to E. {_A_MOVE[unit]} Write each move as one "
        "letter: U for up, D for down, L for left and R for right. Up is towards the top."
        f'\n\nIf E cannot be reached, your answer is the words "{NO_PATH}". Otherwise it is all of '
        "your moves in order, with nothing between them.\n\n"
        "End your reply with your answer, between the tags <answer> and </answer>."
    )
