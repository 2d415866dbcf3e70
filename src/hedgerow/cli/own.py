"""A user's own functions on the command line, which is the only place that can name a file."""

import sys
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path

from hedgerow.api.maze import as_solver
from hedgerow.support.options import Values
from hedgerow.support.own_code import running
from hedgerow.support.own_code.loading import script_in


def printing_aside() -> AbstractContextManager[object]:
    """What a user's function prints is no part of the result, so it goes to standard error."""
    return redirect_stdout(sys.stderr)


def load(options: Values, role: running.Role) -> list[Path]:
    """Put the function that an option names in its place. Gives its file, if it names one."""
    typed = options.get(role.option)
    script = script_in(typed, role) if isinstance(typed, str) else None
    if not script:
        return []
    with printing_aside():
        function = script.load()
    options[role.option] = as_solver(function) if role is running.SOLVER else function
    return [script.path]
