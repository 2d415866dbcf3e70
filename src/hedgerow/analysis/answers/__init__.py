"""A maze as a question, and the verdict on someone's answer. See docs/scoring.md.

An answer goes through `replies`, which finds it in a longer text; `wording`, which reads its moves
or positions; `walks`, which lays those on the maze; and `judging`. Only the last two see the maze,
so what is taken as the answer never depends on whether it is right.
"""
