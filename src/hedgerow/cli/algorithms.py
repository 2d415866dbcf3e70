"""`hedgerow algorithms`"""

import textwrap

from hedgerow.algorithms import ALGORITHMS
from hedgerow.cli.console import emit
from hedgerow.cli.flags import command
from hedgerow.generation.options import ALGORITHM


@command()
def algorithms() -> None:
    """List the algorithms, with their textures, steps and options.

    \b
    hedgerow algorithms
    """
    for name, algorithm in ALGORITHMS.items():
        lines = [algorithm.texture]
        lines += [f"{number}. {step}" for number, step in enumerate(algorithm.steps, 1)]
        lines += [f"--{o.name.replace('_', '-')}: {o.help}" for o in algorithm.options]
        lines += ["Needs a full rectangle of square cells."] * algorithm.needs_rectangle
        wrapped = (
            textwrap.fill(line, 79, initial_indent="  ", subsequent_indent="     ")
            for line in lines
        )
        emit("\n".join([name + " (default)" * (name == ALGORITHM.default), *wrapped]) + "\n\n")
