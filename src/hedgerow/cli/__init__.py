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

_NAMES = (
    "generate",
    "solve",
    "stats",
    "convert",
    "algorithms",
    "serve",
    "book",
    "dataset",
    "score",
)


class _Commands(click.Group):
    """The commands. Each is a module of its name, which is imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_NAMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in _NAMES else _NAMES:  # all, to suggest one for a slip
            self.add_command(getattr(importlib.import_module(f"hedgerow.cli.{name}"), name))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_Commands, context_settings={"max_content_width": 100})
@showing("--version", "Show the version.", lambda _: f"hedgerow {hedgerow.__version__}")
@with_help
def _commands() -> None:
    """Make, solve, watch and print mazes. Try: hedgerow generate 20x10 --solution"""


def main() -> None:
    gc.freeze()  # the collector need not walk the modules, now or at exit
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
