"""`hedgerow book`"""

from typing import Any

import click

from hedgerow.book import FORMAT, write
from hedgerow.book import options as declared
from hedgerow.cli.console import say
from hedgerow.cli.flags import command


@command(
    "output cover title author language page layout seed count per_page level theme color "
    "text names",
    Book=(FORMAT, *declared.WHOLE),
    Cover=declared.COVER,
    Puzzles=[one for one in declared.PUZZLES if one not in (*declared.PASSED_ON, *declared.LOOK)],
    Each_maze=declared.PASSED_ON,
    Drawing=declared.LOOK,
)
@click.argument("source", metavar="[FILE.toml]", required=False)
@click.option("-o", "--output", metavar="FILE", help="The PDF to write, or a folder for --format.")
@click.option("--key", metavar="FILE", help="The worksheets' key; NAME-key.pdf by default.")
@click.option("--cover", metavar="FILE", help="A full-wrap cover to write, as a PDF.")
@click.option("--manifest", metavar="FILE", help="A JSON list of the puzzles and their recipes.")
def book(source: str | None, **options: Any) -> None:
    """Make a puzzle book or a set of worksheets, with answers.

    FILE.toml has the same options, and may have sections. Flags override its top level.

    \b
    hedgerow book --count 60 --page 6x9in --title "Mazes for Anna" -o book.pdf
    hedgerow book --layout worksheet --names class.txt --language cs -o sheets.pdf
    hedgerow book my-book.toml --cover cover.pdf
    """
    made, (first, *others), faults = write(source, options)
    for note in made.get("notes", ()):
        say(note)
    counts = _counted(len(made["puzzles"]), "puzzle")
    if first.is_file():
        counts += ", " + _counted(made["pages"], "page")
    say(f"wrote {first}: {counts}, seed {made['seed']}")
    for path in others:
        say(f"wrote {path}")
    if faults:
        say(f"To have it printed on demand, a book {' and '.join(faults)}.")


def _counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"
