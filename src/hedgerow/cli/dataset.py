"""`hedgerow dataset`"""

from contextlib import ExitStack
from typing import Annotated, Any

import typer

import hedgerow
from hedgerow.cli.console import say
from hedgerow.cli.flags import with_flags
from hedgerow.dataset.order import MAZE_OPTIONS, OWN_OPTIONS
from hedgerow.errors import MazeError, import_extra
from hedgerow.threads import WORKERS


@with_flags(Data_set=(*OWN_OPTIONS, WORKERS), Maze=MAZE_OPTIONS)
def dataset(
    size: Annotated[str, typer.Argument(help="Cells, as 10x10; or several, as 8x8,10x10.")],
    target: Annotated[
        str, typer.Option("-o", "--output", metavar="FOLDER", help="Where to write.")
    ],
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Make the mazes on this Dask cluster.")
    ] = None,
    **options: Any,
) -> None:
    """Write solved mazes as Parquet, with no repeats. Run it again to resume.

    \b
    hedgerow dataset 10x10 --count 100000 --split train:90,test:10 --seed 1 -o mazes/
    hedgerow dataset 8x8,12x12 --count 5000 --algorithm wilson,prim --endpoints random -o mixed/
    """
    with ExitStack() as stack:
        if scheduler:
            distributed = import_extra("distributed", "dask")
            try:
                client = stack.enter_context(distributed.Client(scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise MazeError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error
            options["executor"] = client.get_executor(pure=False)
            options["workers"] = options["workers"] or max(sum(client.nthreads().values()), 2)
        manifest = hedgerow.make_dataset(target, size, **options)
    counts = ", ".join(f"{rows:,} in {name}" for name, rows in manifest["counts"].items())
    say(f"wrote {target}: {counts}, seed {manifest['options']['seed']}")
