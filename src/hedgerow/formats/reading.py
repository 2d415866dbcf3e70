"""Recognises a maze file by its content, and reads it."""

import io

from hedgerow.formats import native
from hedgerow.formats.games import npy
from hedgerow.formats.image import png, scan
from hedgerow.formats.spec import Line
from hedgerow.formats.text import blocks, csv_tiles, hex_digits, mms, moving_ai, posts, underscores
from hedgerow.formats.text.sheet import filled
from hedgerow.generation.maze_data import MazeData
from hedgerow.support import images, limits
from hedgerow.support.errors import MazeError

_PICTURE_SIGNATURES = (
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF87a",
    b"GIF89a",
    b"RIFF",
    b"II*\0",
    b"MM\0*",
)
# Among equals, the first wins.
_TEXT_READERS = (
    underscores.READER,
    posts.READER,
    blocks.READER,
    *csv_tiles.READERS,
    hex_digits.READER,
)
_LINES_TO_JUDGE_BY = 100
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # those of `str.splitlines`


def read(data: bytes) -> MazeData:
    if data.startswith(_PICTURE_SIGNATURES) or (data.startswith(b"BM") and b"\0" in data[:16]):
        embedded = png.read_embedded(data)
        return embedded or MazeData(scan.read(images.open_picture(io.BytesIO(data))))
    if data.startswith((b"%PDF", b"<svg", b"<?xml")):
        raise MazeError("PDF, SVG and XML files are not read; use a PNG of the maze, or its recipe")
    if data.startswith(npy.MAGIC):
        return MazeData(npy.read(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MazeError("this is not a picture, and not UTF-8 text; save it as UTF-8") from error
    if not text.strip():
        raise MazeError("this file is empty")
    if text.lstrip().startswith("{"):
        return native.read(text)
    limits.LINES.check(sum(map(text.count, _LINE_ENDS)) - text.count("\r\n"))
    rows = text.replace("\xa0", " ").splitlines()
    sample = filled(_numbered(rows[: 10 * _LINES_TO_JUDGE_BY]))[:_LINES_TO_JUDGE_BY]
    for with_header in (moving_ai, mms):
        if with_header.recognises(sample):
            return MazeData(with_header.read(_numbered(rows)))
    scores = [
        sum(len(text.strip()) for _, text in sample if reader.pattern.fullmatch(text))
        for reader in _TEXT_READERS
    ]
    if not max(scores):
        raise MazeError(
            "no maze found here; Hedgerow reads its own JSON, pictures, NumPy and CSV tiles, and "
            "text of posts and bars, box drawing, blocks, underscores, hex digits, mms .num or "
            "Moving AI .map"
        )
    return MazeData(_TEXT_READERS[scores.index(max(scores))].read(_numbered(rows)))


def _numbered(rows: list[str]) -> list[Line]:
    with limits.memory_for(200 * len(rows), "reading this text"):
        return [Line(number, row.expandtabs().rstrip()) for number, row in enumerate(rows, 1)]
