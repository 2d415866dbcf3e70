import io
import subprocess
import sys

import pytest
from PIL import Image

import hedgerow
from hedgerow.support.rendering import capped

PATTERN = '<pattern id="p" width="90000" height="90000" patternUnits="userSpaceOnUse">'
BLUR = '<filter id="f"><feMorphology radius="900" operator="dilate"/></filter>'


def svg(body):
    head = '<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="2000">'
    return f"{head}{body}</svg>".encode()


@pytest.mark.parametrize(
    "body",
    [
        f'{PATTERN}<rect width="9" height="9"/></pattern><circle r="99" fill="url(#p)"/>',
        f'{BLUR}<rect width="2000" height="2000" filter="url(#f)"/>',
    ],
    ids=["memory", "time"],
)
def test_a_greedy_drawing_is_refused(monkeypatch, body):
    monkeypatch.setattr(capped, "SECONDS", 1)
    with pytest.raises(hedgerow.MazeError, match="too complex"):
        hedgerow.load(io.BytesIO(svg(body)))


def test_a_crash_of_the_renderer_is_not_the_caller_s():
    deep = svg("<g>" * 900 + "</g>" * 900)
    done = subprocess.run(
        [sys.executable, "-m", "hedgerow", "solve", "-"], input=deep, capture_output=True
    )
    assert done.returncode == 2 and done.stderr.startswith(b"hedgerow: ")


def test_a_pdf_is_capped_too(monkeypatch):
    png = hedgerow.generate(12, seed=1, endpoints="across").render("png")
    Image.open(io.BytesIO(png)).convert("RGB").save(file := io.BytesIO(), "PDF")
    pdf = file.getvalue()
    assert hedgerow.load(io.BytesIO(pdf)).solve().size
    monkeypatch.setattr(capped, "MEMORY", 10**7)
    with pytest.raises(hedgerow.MazeError, match="PDF is too complex"):
        hedgerow.load(io.BytesIO(pdf))
