"""`hedgerow algorithms`"""

import textwrap

import click

from hedgerow.algorithms import ALGORITHMS
from hedgerow.cli.console import emit
from hedgerow.cli.flags import command
from hedgerow.generation.options import ALGORITHM
from hedgerow.solvers import SOLVERS
from hedgerow.story.board import Steps, numbered


@command()
@click.option("--solvers", is_flag=True, help="List the solvers instead.")
def algorithms(solvers: bool) -> None:
    """List the algorithms, with their textures, steps and options.

    \b
    hedgerow algorithms
    """
    if solvers:
        for name, solver in SOLVERS.items():
            _describe(name, solver.about, solver.steps)
        return
    for name, algorithm in ALGORITHMS.items():
        more = [f"--{o.name.replace('_', '-')}: {o.help}" for o in algorithm.options]
        if algorithm.needs_rectangle:
            more.append("Needs a full rectangle of square cells.")
        heading = f"{name} (default)" if name == ALGORITHM.default else name
        _describe(heading, algorithm.texture, algorithm.steps, *more)


def _describe(heading: str, about: str, steps: Steps, *more: str) -> None:
    lines = [about, *(f"{number}. {line}" for line, number in numbered(steps).items()), *more]
    wrapped = (
        textwrap.fill(line, 79, initial_indent="  ", subsequent_indent="     ") for line in lines
    )
    emit("\n".join([heading, *wrapped]) + "\n\n")
