"""Reading users' files, and checking where theirs will be written."""

import io
import os
import stat
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, Protocol

from hedgerow.support import limits
from hedgerow.support.errors import MazeError, quoted

PathLike = str | os.PathLike[str]


class Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


def as_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise MazeError("expected the name of a file, not {path}", path=quoted(path))
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on an unknown ~user)


def is_open(file: object, method: str) -> bool:
    return hasattr(file, method) and not isinstance(file, str | os.PathLike)


def name_of(file: PathLike | Writable) -> str:
    return str(getattr(file, "name", "")) if is_open(file, "write") else as_path(file).name


def write_to(file: Any, data: bytes) -> None:
    """Write all the data to an open file, which stays open."""
    try:
        while data:  # an unbuffered file may take a part
            data = data[file.write(data) or len(data) :]
    except TypeError as error:
        raise MazeError("this file is open for text; open it with mode 'wb'") from error
    except io.UnsupportedOperation as error:
        raise MazeError("this file is not open for writing; open it with mode 'wb'") from error
    except (OSError, ValueError) as error:
        raise MazeError("cannot write to this file: {cause}", cause=error) from error


def read_bytes(source: PathLike | IO[Any], limit: limits.Limit = limits.FILE_BYTES) -> bytes:
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
                path = as_path(source)
                limit.check(path.stat().st_size)
                source = stack.enter_context(path.open("rb"))
            data = io.BytesIO()
            while block := source.read(2**20):  # a pipe has no size to ask for
                data.write(block.encode() if isinstance(block, str) else block)
                limit.check(data.tell())
            return data.getvalue()
    except OSError as error:
        raise MazeError(
            "cannot read {source}: {cause}", source=source, cause=error.strerror or error
        ) from error


def check_targets(targets: Iterable[Path], sources: Iterable[PathLike | int] = ()) -> None:
    """Refuse, before any long work, files that cannot be written or whose writing would lose data.

    A source is a path or a file descriptor.
    """
    read = {identity(source) for source in sources}
    written: dict[object, Path] = {}
    for path in targets:
        if os.path.isdir(path):  # noqa: PTH112 (Path's own raises on a name that is too long)
            raise MazeError("cannot write {path}: it is a folder", path=path)
        if not os.path.isdir(path.parent):  # noqa: PTH112
            raise MazeError(
                "cannot write {path}: there is no folder {folder}", path=path, folder=path.parent
            )
        if (file := identity(path)) in read:
            raise MazeError(
                "{path} is the input, and would be replaced; choose another name", path=path
            )
        if file in written:
            if written[file] == path:
                raise MazeError("{path} would be written twice; give each its own name", path=path)
            raise MazeError(
                "{path} would be written twice, once as {other}; give each its own name",
                path=path,
                other=written[file],
            )
        written[file] = path


def identity(file: PathLike | int) -> object:
    """A value that is equal for every spelling of one file, whether or not it exists yet."""
    place = file if isinstance(file, int) else as_path(file)
    try:
        status = os.stat(place)  # noqa: PTH116 (it may be a descriptor)
    except OSError:
        return _full_name(place)
    if not stat.S_ISREG(status.st_mode):  # writing to a terminal or a pipe replaces nothing
        return object()
    if not status.st_ino:  # some network drives number no file
        return _full_name(place)
    return status.st_dev, status.st_ino


def _full_name(place: Path | int) -> object:
    if isinstance(place, int):
        return place
    real = os.path.realpath(place)
    return real if sys.platform == "linux" else unicodedata.normalize("NFD", real).casefold()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MazeError("cannot write {path}: {cause}", path=path, cause=error.strerror) from error
