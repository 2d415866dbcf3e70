"""Recognises a maze file by its content, and reads it."""

import re

from hedgerow.formats import html, native
from hedgerow.generation.maze_data import MazeData
from hedgerow.reading import arrays
from hedgerow.reading.pictures import kinds as pictures
from hedgerow.reading.text import kinds as texts
from hedgerow.reading.text.legend import Legend
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message

_NOT_MAZES = {
    rb"PK\x03\x04.*3D/3dmodel\.model": Message(
        "this is a 3MF model, which cannot be read; open the maze's SVG or JSON"
    ),
    rb"PK\x03\x04": Message(
        "this is a zip archive or an office document; unpack it, or save it as CSV or PDF"
    ),
    rb"\x1f\x8b|Rar!|7z\xbc\xaf|BZh\d|\xfd7zXZ": Message(
        "this is a compressed archive; unpack it first"
    ),
    rb"\xd0\xcf\x11\xe0": Message("this is an office document; save it as CSV, PDF or a picture"),
    rb"....ftypavi[fs]": Message("this is an AVIF picture; save it as JPEG or PNG"),
    rb"\s*0\s+SECTION\s": Message(
        "this is a DXF drawing, which cannot be read; open the maze's SVG or JSON"
    ),
    rb'.{0,99}<map version=|\s*\{.*"tilesets"': Message(
        "this is a Tiled map; open the maze's JSON or CSV"
    ),
    rb"(?i)\s*(<\?xml|<!DOCTYPE html|<html)": Message(
        "this is a web page or XML file, and not a drawing of a maze"
    ),
    rb"(?!\xff\xfe|\xfe\xff).{0,999}\x00": Message(
        "this is a program's binary file, and not text or a picture"
    ),
}
# Our own JSON runs from the first brace to the end of the text, or of its Markdown fence.
_OWN_JSON = re.compile(r'(?s)\A(?=.*"(?:hedgerow-maze|recipe_check))[^{]*+(\{.*?)(?:```|\Z)')


def read(data: bytes, legend: Legend | None = None) -> MazeData:
    reader = arrays.read if data.startswith(arrays.MAGIC) else pictures.reader_for(data)
    if reader:
        if legend:
            raise MazeError("a {@legend} applies only to text, tables and lists", "legend")
        return reader(data)
    if saved := html.read_embedded(data):
        return saved
    for signature, refusal in _NOT_MAZES.items():
        if re.match(signature, data, re.S):
            raise MazeError(refusal)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise MazeError("this is not a picture, and not UTF-8 text; save it as UTF-8") from error
    if not text.strip():
        raise MazeError("this file is empty")
    if own := _OWN_JSON.match(text):
        return native.read("\n" * text.count("\n", 0, own.start(1)) + own[1])  # lines keep count
    return texts.read(text, legend)
