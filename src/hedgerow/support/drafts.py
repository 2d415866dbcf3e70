"""Writing files whole or not at all. Each is first a hidden draft beside its place."""

import os
import platform
import re
import signal
import threading
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from hedgerow.support.errors import MazeError
from hedgerow.support.files import identity

_STANDARD_OUTPUT = 1
_DRAFT = re.compile(r"\.hedgerow-(?:(?P<computer>\w+)-(?P<process>\d{1,9})-)?\w+\.tmp")
_SECONDS_TO_BE_ABANDONED = 24 * 3600  # for another computer's draft, whose process we cannot see
# Searching a larger folder at every save would take time that grows with the square of its files.
_MOST_FILES_TO_SEARCH_AGAIN = 1000
_crowded_folders: set[Path] = set()


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path` only once it is whole."""
    with _Drafts() as drafts, drafts.open(path) as file:
        yield file


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Write several files. If one cannot be written, or the run is stopped, none is."""
    with _Drafts() as drafts:
        for path, data in contents.items():
            with drafts.open(path) as file:
                file.write(data)


class _Drafts:
    """Drafts that all take their places when the `with` block ends well, and else are removed."""

    def __init__(self) -> None:
        self._places: dict[Path, Path] = {}  # by draft
        self._cleared_folders: set[Path] = set()

    def __enter__(self) -> "_Drafts":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with _signals_postponed():
            try:
                if not failure:
                    _put_in_place(self._places)
            finally:
                for draft in self._places:
                    with suppress(OSError):
                        draft.unlink()

    @contextmanager
    def open(self, path: Path) -> Iterator[IO[bytes]]:
        with _refusing_failures(path):
            if _is_a_stream(path):
                with path.open("ab") as file:
                    yield file
                return
            place = Path(os.path.realpath(path))
            if place.parent not in self._cleared_folders:
                self._cleared_folders.add(place.parent)
                remove_abandoned(place.parent)
            draft = _new_draft(place)
            self._places[draft] = place
            with draft.open("xb") as file:
                if os.path.lexists(place):
                    place.open("ab").close()  # a read-only file stays as it is
                    draft.chmod(place.stat().st_mode)
                yield file
                if not file.closed:
                    file.flush()
                    os.fsync(file.fileno())


def _is_a_stream(path: Path) -> bool:
    """Whether a path is a device, a pipe or /dev/stdout, which must not be replaced."""
    if path.is_symlink() and identity(path) == identity(_STANDARD_OUTPUT):
        return True
    return path.exists() and not path.is_file()


def _put_in_place(places: Mapping[Path, Path]) -> None:
    """Rename the drafts. Old files all leave before a new one comes, so no kill mixes them."""
    old_files = [place for place in places.values() if place.exists()] if len(places) > 1 else []
    set_aside = {place: _new_draft(place) for place in old_files}
    with ExitStack() as undo:
        for source, target in (*set_aside.items(), *places.items()):
            with _refusing_failures(places.get(source, source)):
                source.replace(target)
            if len(places) > 1:
                undo.callback(target.replace, source)
        undo.pop_all()
    for old_file in set_aside.values():
        old_file.unlink(missing_ok=True)


@contextmanager
def _refusing_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MazeError(
            "cannot write {path}: {cause}", path=path, cause=error.strerror or error
        ) from error


@contextmanager
def _signals_postponed() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM until after the block. Only the main thread hears them."""
    heard: list[int] = []

    def take_effect() -> None:
        if heard:
            signal.raise_signal(heard[0])

    with ExitStack() as restore:
        restore.callback(take_effect)
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if signal.getsignal(number) is not None:  # None is a handler outside Python
                    before = signal.signal(number, lambda number, _: heard.append(number))
                    restore.callback(signal.signal, number, before)
        yield


def _this_computer() -> str:
    return f"{zlib.crc32(platform.node().encode()):08x}"


def _new_draft(place: Path) -> Path:
    return place.with_name(f".hedgerow-{_this_computer()}-{os.getpid()}-{os.urandom(6).hex()}.tmp")


def remove_abandoned(folder: Path) -> None:
    """Remove the drafts that a killed run left in a folder."""
    if folder in _crowded_folders:
        return
    with suppress(OSError):  # a folder may allow writing, and not listing
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each is slow)
        if len(names) > _MOST_FILES_TO_SEARCH_AGAIN:
            _crowded_folders.add(folder)
        for found in filter(None, map(_DRAFT.fullmatch, names)):
            with suppress(OSError):
                if not _is_in_use(folder / found[0], found["computer"], found["process"]):
                    (folder / found[0]).unlink()


def _is_in_use(draft: Path, computer: str | None, process: str) -> bool:
    import psutil

    if computer == _this_computer():
        return psutil.pid_exists(int(process))
    return bool(computer) and time.time() - draft.stat().st_ctime < _SECONDS_TO_BE_ABANDONED
