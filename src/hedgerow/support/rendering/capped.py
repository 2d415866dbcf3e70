"""Renders other people's SVG and PDF files where time and memory are capped.

A few hundred bytes of either can crash a renderer, or make it ask for gigabytes.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from hedgerow.support import fonts
from hedgerow.support.errors import MazeError
from hedgerow.support.rendering import renderer

SECONDS = 7  # of work, however busy the computer is
MEMORY = 800 * 10**6  # bytes, besides two copies of the file
_LONGEST_WAIT, _SECONDS_BETWEEN_LOOKS = 120, 0.02


class RenderingError(MazeError):
    """The refusal of a file that cannot be drawn at all."""


class Outline(NamedTuple):
    """What a PDF says of itself, with no page drawn."""

    page_count: int
    subject: str
    # For each of its first pages that Hedgerow wrote: our comment, and the page's checksum now.
    comments: list[tuple[str, str] | None]


def svg(data: bytes, side: int | None) -> bytes:
    """An SVG as a PNG with this longer side; or, with None, at its own size if that will do."""
    return _ask("SVG", "svg", data, side=side, font=str(fonts.REGULAR))[1]


def pdf_page(data: bytes, index: int, side: int | None) -> bytes:
    """A page of a PDF as a BMP with this longer side; or, with None, at the usual size."""
    return _ask("PDF", "pdf_page", data, index=index, side=side or renderer.USUAL_SIDE)[1]


def pdf_outline(data: bytes, most_pages: int) -> Outline:
    return Outline(**_ask("PDF", "pdf_outline", data, most_pages=most_pages)[0])


def _ask(kind: str, job: str, data: bytes, **arguments: object) -> tuple[dict[str, Any], bytes]:
    """The facts and the picture that one of the renderer's jobs gives for a file."""
    try:
        with TemporaryFile() as source, TemporaryFile() as result:
            source.write(data)
            source.seek(0)
            has_finished = _run(
                [job, json.dumps(arguments)], source, result, MEMORY + 2 * len(data)
            )
            result.seek(0)
            first_line, picture = result.readline(), result.read()
    except OSError as error:
        raise RenderingError(
            "cannot start the program that draws this {kind}: {fault}", kind=kind, fault=str(error)
        ) from error
    if not has_finished:
        raise RenderingError(
            "this {kind} is too complex to draw in {seconds} seconds and {megabytes} MB; "
            "save it as a PNG, and open that",
            kind=kind,
            seconds=SECONDS,
            megabytes=MEMORY // 10**6,
        )
    facts = json.loads(first_line)
    if "fault" in facts:
        if kind == "PDF":
            raise RenderingError("this PDF is damaged, or locked: {fault}", fault=facts["fault"])
        raise RenderingError("this SVG is damaged: {fault}", fault=facts["fault"])
    return facts, picture


def _run(job: list[str], source: IO[bytes], result: IO[bytes], memory: int) -> bool:
    """Whether the renderer ended well within its limits."""
    import psutil

    limits = str(SECONDS + 1), str(memory)
    command = [sys.executable, "-P", renderer.__file__, *job, *limits]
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
