"""`hedgerow dataset`"""

from contextlib import ExitStack
from typing import Any

import click

import hedgerow
from hedgerow.cli.console import say
from hedgerow.cli.flags import command
from hedgerow.dataset.order import MAZE_OPTIONS, OWN_OPTIONS
from hedgerow.designs.pruning import PRUNE
from hedgerow.support.errors import MazeError
from hedgerow.support.extras import import_extra
from hedgerow.support.threads import WORKERS


@command(
    "target count split algorithm seed min_solution columns exclude grid endpoints",
    Data_set=(*OWN_OPTIONS, WORKERS),
    Maze=[o for o in MAZE_OPTIONS if o is not PRUNE],
)
@click.argument("size")
@click.option("-o", "--output", "target", required=True, metavar="FOLDER", help="Where to write.")
@click.option("--scheduler", metavar="ADDRESS", help="Make the mazes on this Dask cluster.")
def dataset(size: str, target: str, scheduler: str | None, **options: Any) -> None:
    """Write solved mazes as Parquet, with no repeats. Run it again to resume.

    SIZE is cells, as 10x10; or several, as 8x8,10x10. A split's own follow its name, as
    10x10,test:20x20. Endpoints are random by default.

    \b
    hedgerow dataset 10x10 --count 100000 --split train:90,test:10 --seed 1 -o mazes/
    hedgerow dataset 10x10 --count 5000 --columns image,moves --exclude mazes/ -o fresh/
    hedgerow dataset 8x8,12x12 --count 5000 --algorithm wilson,prim --endpoints longest -o mixed/
    """
    with ExitStack() as stack:
        if scheduler:
            distributed = import_extra("distributed")
            try:
                client = stack.enter_context(distributed.Client(scheduler, timeout=10))
            except (OSError, ValueError) as error:
                raise MazeError(
                    "cannot reach a Dask scheduler at {scheduler}: {cause}",
                    scheduler=scheduler,
                    cause=error,
                ) from error
            options["executor"] = client.get_executor(pure=False)
            options["workers"] = options["workers"] or max(sum(client.nthreads().values()), 2)
        manifest = hedgerow.make_dataset(target, size, **options)
    counts = ", ".join(f"{rows:,} in {name}" for name, rows in manifest["counts"].items())
    say(f"wrote {target}: {counts}, seed {manifest['options']['seed']}")
