"""Optional dependencies, and the command that installs them into this very Python."""

import importlib
import os
import shlex
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from types import ModuleType

from hedgerow.support.errors import MazeError


def command_line(words: Iterable[str]) -> str:
    """A command, quoted as this system's shell wants."""
    if os.name != "nt":
        return shlex.join(words)
    # Both cmd and PowerShell take double quotes, with a doubled one inside.
    plain = set("-_./:\\~=")
    return " ".join(
        word if word and all(c.isalnum() or c in plain for c in word) else _doubled(word)
        for word in words
    )


def _doubled(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def command_to_install(modules: Iterable[str]) -> str | None:
    """The command that installs the modules that are missing; None if none is."""
    if not (missing := [module for module in modules if not find_spec(module)]):
        return None
    if find_spec("pip"):
        return command_line([sys.executable, "-m", "pip", "install", *missing])
    return command_line(["uv", "pip", "install", "--python", sys.executable, *missing])


def require(*modules: str) -> None:
    if command := command_to_install(modules):
        raise MazeError("this needs more to be installed; run: {command}", command=command)


def import_extra(module: str) -> ModuleType:
    require(module)
    return importlib.import_module(module)
