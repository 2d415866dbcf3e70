"""Renders other people's SVG and PDF files where time and memory are capped.

A few hundred bytes of either can crash a renderer, or make it ask for gigabytes.
"""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any, Literal

from hedgerow.support import fonts, images
from hedgerow.support.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

SECONDS = 7  # of work, however busy the computer is
MEMORY = 800 * 10**6  # bytes, besides two copies of the file
_LONGEST_WAIT, _SECONDS_BETWEEN_LOOKS = 120, 0.02
_RENDERER = Path(__file__).with_name("renderer.py")


def render(data: bytes, kind: Literal["SVG", "PDF"]) -> tuple["Image", dict[str, Any]]:
    """A file drawn as a picture; and for a PDF, its `subject` and its number of `pages`."""
    try:
        with TemporaryFile() as source, TemporaryFile() as result:
            source.write(data)
            source.seek(0)
            has_finished = _run(kind, source, result, MEMORY + 2 * len(data))
            result.seek(0)
            first_line, picture = result.readline(), result.read()
    except OSError as error:
        raise MazeError(
            "cannot start the program that draws this {kind}: {fault}", kind=kind, fault=str(error)
        ) from error
    if not has_finished:
        raise MazeError(
            "this {kind} is too complex to draw in {seconds} seconds and {megabytes} MB; "
            "save it as a PNG, and open that",
            kind=kind,
            seconds=SECONDS,
            megabytes=MEMORY // 10**6,
        )
    facts = json.loads(first_line)
    if "fault" in facts:
        if kind == "PDF":
            raise MazeError("this PDF is damaged, or locked: {fault}", fault=facts["fault"])
        raise MazeError("this SVG is damaged: {fault}", fault=facts["fault"])
    return images.open_picture(io.BytesIO(picture)), facts


def _run(kind: str, source: IO[bytes], result: IO[bytes], memory: int) -> bool:
    """Whether the renderer ended well within its limits."""
    import psutil

    limits = str(SECONDS + 1), str(memory)
    command = [sys.executable, "-P", str(_RENDERER), kind, str(fonts.REGULAR), *limits]
    same_libraries = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    deadline = time.monotonic() + _LONGEST_WAIT
    process = psutil.Popen(
        command, stdin=source, stdout=result, stderr=subprocess.DEVNULL, env=same_libraries
    )
    family: list[psutil.Process] = [process]
    try:
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(psutil.Error):  # it has just ended
                if os.name == "nt":  # an environment's Python only starts the real one
                    family = [process, *process.children()]
                is_too_slow = sum(sum(one.cpu_times()[:2]) for one in family) > SECONDS
                if is_too_slow or sum(one.memory_info().rss for one in family) > memory:
                    break
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        return bool(process.poll() == 0)
    finally:
        for one in family:
            with suppress(psutil.Error):
                one.kill()
        process.wait()
