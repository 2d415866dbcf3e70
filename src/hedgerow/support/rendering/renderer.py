"""A program that draws an SVG or a page of a PDF on its input, or describes a PDF's pages.

`capped.py` runs it in a process of its own. It imports nothing of Hedgerow, so as to start quickly.
Its output is a line of JSON, with a `fault` or with facts about the file, and then any picture.
"""

import base64
import io
import json
import re
import sys
import zlib
from contextlib import closing, suppress
from string import whitespace
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

USUAL_SIDE = 2000  # pixels, for a page, or for a drawing whose own size will not do
OUR_COMMENT = b"%Hedgerow-mazes "  # begins the line of a page's code that holds its mazes

_LEAST_OWN_SIDE, _GREATEST_OWN_SIDE = 300, 4000
_KINDS_RESVG_READS, _KINDS_TO_CONVERT = ("PNG", "JPEG"), ("GIF", "WEBP", "BMP", "TIFF")

_Result = tuple[dict[str, Any], bytes]


def page_checksum(code: bytes, width: float, height: float) -> str:
    """A checksum of what a page of a PDF shows: the code that draws it, and its size in points."""
    size = f"{width:.1f} {height:.1f}".encode()
    return f"{zlib.crc32(code.translate(None, whitespace.encode()), zlib.crc32(size)):08x}"


def _pdf_outline(data: bytes, most_pages: int) -> _Result:
    import pypdf
    import pypdfium2

    with closing(pypdfium2.PdfDocument(data)) as document:
        count, subject = len(document), document.get_metadata_value("Subject")
    comments = {}
    # PDFium does not give a page's code. A file that only pypdf fails on can still be drawn.
    with suppress(Exception):
        for index, page in enumerate(pypdf.PdfReader(io.BytesIO(data)).pages[:most_pages]):
            comments[index] = _our_comment_on(page)
    listed = [comments.get(index) for index in range(min(count, most_pages))]
    return {"page_count": count, "subject": subject, "comments": listed}, b""


def _our_comment_on(page: Any) -> tuple[str, str] | None:
    """The text of our comment on a page, and the checksum of the page as it now is."""
    contents = page.get_contents()
    before, found, rest = (b"" if contents is None else contents.get_data()).partition(OUR_COMMENT)
    if not found:
        return None
    comment, _, after = rest.partition(b"\n")
    annotations = b"?" * len(page.annotations or ())  # they may draw or hide a wall
    size = float(page.cropbox.width), float(page.cropbox.height)
    return comment.decode(), page_checksum(before + after + annotations, *size)


def _pdf_page(data: bytes, index: int, side: int) -> _Result:
    import pypdfium2

    with closing(pypdfium2.PdfDocument(data)) as document:
        page = document[index]
        picture = page.render(scale=side / max(page.get_size())).to_pil()
        picture.save(file := io.BytesIO(), "BMP")
    return {}, file.getvalue()


def _svg(data: bytes, side: int | None, font: str) -> _Result:
    import resvg_py

    root = _self_contained(data)
    if not side and not _has_a_usable_size(root.attrib):
        side = USUAL_SIDE
    picture = resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(root, "unicode"),
        width=side,
        height=side,
        dpi=96,
        skip_system_fonts=True,
        font_files=[font],
        style_sheet="text, tspan { font-family: 'DejaVu Sans' !important }",
    )
    return {}, bytes(picture)


def _self_contained(data: bytes) -> ElementTree.Element:
    """An SVG without its links to other files, which the renderer would read on this computer."""
    root = ElementTree.fromstring(data.lstrip())
    for element in root.iter():
        for name in [name for name in element.attrib if name.endswith("href")]:
            link = element.attrib.pop(name).strip()
            if link.startswith("#"):
                element.attrib[name] = link
            elif link.startswith("data:"):
                with suppress(OSError, ValueError, ElementTree.ParseError):  # it is no picture
                    kind, picture = _embedded_picture(link)
                    code = base64.b64encode(picture).decode()
                    element.attrib[name] = f"data:image/{kind};base64,{code}"
    return root


def _embedded_picture(link: str) -> tuple[str, bytes]:
    """The picture in a data URL and its kind, as resvg reads it. Its label is often wrong."""
    from PIL import Image

    label, _, text = link.partition(",")
    data = unquote_to_bytes(text)
    if label.endswith("base64"):
        data = base64.b64decode(data + b"==")  # browsers do without the padding
    if "svg" in label:
        return "svg+xml", ElementTree.tostring(_self_contained(data))
    picture = Image.open(io.BytesIO(data), formats=_KINDS_RESVG_READS + _KINDS_TO_CONVERT)
    if picture.format not in _KINDS_TO_CONVERT:
        return "png" if picture.format == "PNG" else "jpeg", data
    picture.convert("RGBA").save(file := io.BytesIO(), "PNG", compress_level=1)
    return "png", file.getvalue()


def _has_a_usable_size(attributes: dict[str, str]) -> bool:
    box = ["", "", *re.split(r"[\s,]+", attributes.get("viewBox", "").strip())]
    lengths = attributes.get("width", box[-2]), attributes.get("height", box[-1])
    pixels = [float(one[1]) for text in lengths if (one := re.fullmatch(r"([\d.]+)(px)?", text))]
    return len(pixels) == 2 and _LEAST_OWN_SIDE <= max(pixels) <= _GREATEST_OWN_SIDE


def _limit_this_process(seconds: int, memory: int) -> None:
    """Where the system has such limits, they act at once, and even if the parent is killed."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
        for limit, most in (limits | {resource.RLIMIT_DATA: memory}).items():
            with suppress(ValueError, OSError):  # a lower one is in force, or macOS refuses it
                resource.setrlimit(limit, (most, most))


def _main(job: str, arguments: str, seconds: str, memory: str) -> None:
    _limit_this_process(int(seconds), int(memory))
    jobs: dict[str, Any] = {"svg": _svg, "pdf_page": _pdf_page, "pdf_outline": _pdf_outline}
    try:
        facts, picture = jobs[job](sys.stdin.buffer.read(), **json.loads(arguments))
    # PDFium's errors are runtime errors, and those of XML are syntax errors.
    except (RuntimeError, SyntaxError, ValueError, LookupError, ZeroDivisionError) as error:
        facts, picture = {"fault": str(error)}, b""
    sys.stdout.buffer.writelines([json.dumps(facts).encode(), b"\n", picture])


if __name__ == "__main__":
    _main(*sys.argv[1:])
