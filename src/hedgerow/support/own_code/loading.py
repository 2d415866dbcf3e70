"""Finds a function in a Python file. Only what is typed on a command line ever comes here."""

import inspect
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from hedgerow.support import files
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.own_code.running import Function, Role, failure

_MODULE = "hedgerow_own_code"


class Script(NamedTuple):
    path: Path
    name: str | None  # of the function; needless where the file has one generator
    role: Role

    def load(self) -> Function:
        """Run the file as it is now. Its `if __name__ == "__main__"` part does not run."""
        from hedgerow.support.own_code import watchdog

        source, folder = files.read_bytes(self.path), self.path.resolve().parent
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(self.path)
        if str(folder) not in sys.path:  # for the files beside it
            sys.path.append(str(folder))
        for name, loaded in list(sys.modules.items()):
            if (
                name not in (_MODULE, "__main__")
                and Path(getattr(loaded, "__file__", None) or "/").parent == folder
            ):
                del sys.modules[name]  # those may have been edited too
        try:
            with watchdog.stopping_after(15, int):
                exec(compile(source, self.path, "exec"), vars(module))
        except watchdog.Stalled:
            raise MazeError(
                "{path} was stopped: loading it seems endless", path=self.path
            ) from None
        except (Exception, SystemExit) as error:
            raise failure(
                Message("loading {file}", file=self.path.name), error, self.role
            ) from error
        return self._function_in(vars(module))

    def _function_in(self, names: dict[str, Function]) -> Function:
        if self.name and callable(names.get(self.name)):
            return names[self.name]
        own = [name for name, one in names.items() if getattr(one, "__module__", "") == _MODULE]
        found = [name for name in own if inspect.isgeneratorfunction(names[name])] or own
        if not self.name and len(found) == 1:
            return names[found[0]]
        if self.name:
            fault = Message("{path} has no function {name}", path=self.path, name=self.name)
        else:
            fault = Message("{path} needs its function named", path=self.path)
        if found:
            advice = Message("give {path}:NAME, with one of {names}", path=self.path, names=found)
        else:
            advice = Message("it has none")
        raise MazeError("{fault}; {advice}", self.role.option, fault=fault, advice=advice)

    def __str__(self) -> str:
        return f"{self.path}:{self.name}" if self.name else str(self.path)


def script_in(text: str, role: Role) -> Script | None:
    """The script that a text such as `mine.py:depth_first` or `mine.py` names, if it does."""
    found = re.fullmatch(r"(?is)(.+\.py)(?::+(\w*)(?:\(\))?)?", text.strip())
    return found and Script(files.as_path(found[1]), found[2] or None, role)
