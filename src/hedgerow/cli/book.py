"""`hedgerow book`"""

from typing import Any

import click

import hedgerow
from hedgerow.book import OPTIONS, key_path
from hedgerow.book.layout import FEWEST_PAGES, MOST_PAGES
from hedgerow.cli.console import say
from hedgerow.cli.flags import command


@command(Book=OPTIONS)
@click.option("-o", "--output", "target", required=True, metavar="FILE", help="The PDF to write.")
@click.option("--key", metavar="FILE", help="The worksheets' key; NAME-key.pdf by default.")
@click.option("--manifest", metavar="FILE", help="A JSON list of the puzzles and their recipes.")
def book(target: str, key: str | None, manifest: str | None, **options: Any) -> None:
    """Make a puzzle book or a set of worksheets, with answers.

    \b
    hedgerow book --count 60 --page 6x9in --title "Mazes for Anna" -o book.pdf
    hedgerow book --layout worksheet --count 30 --level easy -o sheets.pdf
    """
    made = hedgerow.make_book(target, key=key, manifest=manifest, **options)
    puzzles, pages = len(made["puzzles"]), made["pages"]
    counts = f"{puzzles:,} puzzle{'s' * (puzzles > 1)}, {pages:,} page{'s' * (pages > 1)}"
    say(f"wrote {target}: {counts}, seed {made['seed']}")
    if made["layout"] == "worksheet":
        say(f"wrote {key_path(target, key)}")
    elif not FEWEST_PAGES <= pages <= MOST_PAGES:
        say(f"To have it printed on demand, a book needs {FEWEST_PAGES} to {MOST_PAGES} pages.")
