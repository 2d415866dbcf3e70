"""`hedgerow convert`"""

from typing import Any

import click

from hedgerow.analysis import endpoints
from hedgerow.cli import mazes
from hedgerow.cli.flags import command
from hedgerow.reading.text.legend import LEGEND
from hedgerow.support.options import take


@command(
    "legend endpoints start finish format solution cell_size page title",
    Reading=(LEGEND,),
    Start_and_finish=endpoints.OPTIONS,
    **mazes.OUTPUT_GROUPS,
)
@mazes.source
@click.argument("target", metavar="OUT")
def convert(source: str, target: str, legend: str | None, **options: Any) -> None:
    """Save a maze in another format.

    FILE is a maze's file or recipe. Either FILE or OUT may be -, for standard input or output.

    \b
    hedgerow convert maze.json maze.svg --solution
    hedgerow convert maze.png maze.tmx --corridor-tiles 2
    hedgerow convert maze.json plot.svg --format plotter --cell-mm 5
    """
    ends = take(options, endpoints.OPTIONS)
    outputs = mazes.Outputs([target], options, [mazes.file_of(source)])
    maze = mazes.read(source, legend, outputs.admit)
    outputs.write(mazes.with_ends(maze, ends))
