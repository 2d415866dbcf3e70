"""A seal in a file shows which job wrote it, and that nobody has changed it since.

A job replaces a file that the user did not name only if that file has the job's seal.
"""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hedgerow.formats.image import png
from hedgerow.support import files
from hedgerow.support.errors import MazeError

_SEAL = re.compile(rb"hedgerow-job-[0-9a-f]{16}")


class _Holder(NamedTuple):
    """How a kind of file holds a seal where its readers pass over it."""

    place: Callable[[bytes], int]
    wrapped: Callable[[bytes], bytes]


def _second_line(data: bytes) -> int:
    return data.index(b"\n") + 1


_HOLDERS = {
    "pdf": _Holder(lambda data: data.rindex(b"startxref"), lambda seal: b"%%%s\n" % seal),
    "png": _Holder(lambda _: png.HEADER_END, lambda seal: png.framed(b"tEXtComment\0" + seal)),
    "svg": _Holder(_second_line, lambda seal: b"<!-- %s -->\n" % seal),
    "json": _Holder(_second_line, lambda seal: b'  "seal": "%s",\n' % seal),
}


def sealed(data: bytes, kind: str, job: str) -> bytes:
    """The file with the job's seal in it. `kind` is pdf, png, svg or json."""
    holder = _HOLDERS[kind]
    place = holder.place(data)
    return data[:place] + holder.wrapped(_seal_of(data, job)) + data[place:]


def may_replace(path: Path, kind: str, job: str) -> bool:
    """Whether the path is free, or has a file just as this job wrote it."""
    if not os.path.lexists(path):
        return True
    if path.is_symlink() or not path.is_file():
        return False
    try:
        data = files.read_bytes(path)
    except MazeError:
        return False
    wrapped = _HOLDERS[kind].wrapped
    return any(
        seal == _seal_of(data.replace(wrapped(seal), b"", 1), job)
        for seal in _SEAL.findall(data)[:1]
    )


def _seal_of(data: bytes, job: str) -> bytes:
    digest = hashlib.sha256(os.fsencode(job) + b"\0" + data).hexdigest()
    return b"hedgerow-job-" + digest[:16].encode()
