"""The `hedgerow` command. Results go to standard output, and all else to standard error."""

import gc
import importlib
import io
import os
import signal
import sys

import click

import hedgerow
from hedgerow.cli.console import progress_bar, say
from hedgerow.cli.flags import showing, with_help

_SUMMARIES = {
    "generate": "Make a maze, and show it or save it.",
    "solve": "Find the shortest path through a maze from any file.",
    "stats": "Measure a maze, and say whether it is perfect.",
    "convert": "Save a maze in another format.",
    "algorithms": "List the algorithms, with their textures, steps and options.",
    "serve": "Open the maze page: make, watch, solve and play.",
    "book": "Make a puzzle book or a set of worksheets, with answers.",
    "dataset": "Write solved mazes as Parquet, with no repeats.",
    "score": "Score a model's replies to a data set.",
}


class _Commands(click.Group):
    """The commands. Each is a module of its name, which is imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_SUMMARIES.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        wanted = [cmd_name] if cmd_name in _SUMMARIES else _SUMMARIES  # all, to suggest the nearest
        # Modules are never garbage, so the collector need not walk them, now or at exit.
        gc.disable()
        for name in wanted:
            self.add_command(getattr(importlib.import_module(f"hedgerow.cli.{name}"), name))
        gc.freeze()
        gc.enable()
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Commands, context_settings={"max_content_width": 100})
@showing("--version", "Show the version.", lambda _: f"hedgerow {hedgerow.__version__}")
@with_help
def _commands() -> None:
    """Make, solve, watch and print mazes. Try: hedgerow generate 20x10 --solution"""


def main() -> None:
    # Unwind on a kill too, so that no half-written draft stays behind.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    sys.stderr = sys.stderr or io.StringIO()  # it may be closed
    if sys.platform == "win32":
        os.system("")  # after which an older console obeys colour and cursor codes
    try:
        with progress_bar():
            # On Windows, Click would expand $, % and * even within quotation marks.
            status = _commands.main(
                prog_name="hedgerow", standalone_mode=False, windows_expand_args=False
            )
    except hedgerow.MazeError as error:
        say(f"hedgerow: {error}")
        status = 1 if isinstance(error, hedgerow.NoPathError) else 2
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort:
        status = 128 + signal.SIGINT
    sys.exit(status or 0)
