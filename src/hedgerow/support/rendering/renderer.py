"""A program that turns an SVG or a PDF on its input into a picture on its output.

`capped.py` runs it in a process of its own. It imports nothing of Hedgerow, so as to start quickly.
Its output is a line of JSON, with a `fault` or with facts about the file, and then the picture.
"""

import io
import json
import re
import sys
from contextlib import closing, suppress
from typing import Any

_SIDE = 2000  # pixels, for a page, or for a drawing whose own size will not do
_LEAST_OWN_SIDE, _GREATEST_OWN_SIDE = 300, 4000
_LINKS_WITHIN_THE_FILE = ("#", "data:image/png", "data:image/jp")


def _pdf(data: bytes) -> tuple[dict[str, Any], bytes]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            page = document[0]
            facts = {"pages": len(document), "subject": document.get_metadata_value("Subject")}
            picture = page.render(scale=_SIDE / max(page.get_size())).to_pil().convert("RGB")
    except (pypdfium2.PdfiumError, ValueError, IndexError, ZeroDivisionError) as error:
        return {"fault": str(error)}, b""
    picture.save(file := io.BytesIO(), "BMP")
    return facts, file.getvalue()


def _svg(data: bytes, font: str) -> tuple[dict[str, Any], bytes]:
    from xml.etree import ElementTree

    import resvg_py

    try:
        root = ElementTree.fromstring(data.lstrip())
        for element in root.iter():  # or the renderer would read other files on this computer
            for name in [name for name in element.attrib if name.endswith("href")]:
                if not element.attrib[name].startswith(_LINKS_WITHIN_THE_FILE):
                    del element.attrib[name]
        side = None if _has_a_usable_size(root.attrib) else _SIDE
        picture = resvg_py.svg_to_bytes(
            svg_string=ElementTree.tostring(root, "unicode"),
            width=side,
            height=side,
            dpi=96,
            skip_system_fonts=True,
            font_files=[font],
            style_sheet="text, tspan { font-family: 'DejaVu Sans' !important }",
        )
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        return {"fault": str(error)}, b""
    return {}, bytes(picture)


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


def _main(kind: str, font: str, seconds: str, memory: str) -> None:
    _limit_this_process(int(seconds), int(memory))
    data = sys.stdin.buffer.read()
    facts, picture = _pdf(data) if kind == "PDF" else _svg(data, font)
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n" + picture)


if __name__ == "__main__":
    _main(*sys.argv[1:])
