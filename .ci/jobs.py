"""A job for each library that Hedgerow depends on, to run with their lowest declared versions."""

import io
import json
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pillow_heif
from PIL import Image

import hedgerow
from hedgerow import formats
from hedgerow.support.fonts import typesetting

maze = hedgerow.generate(6, seed=1, endpoints="across")
for name, format in formats.FORMATS.items():
    maze.save(f"{name}.{format.extension}", name)
drawing = re.sub("<(metadata|desc).*", "", Path("svg.svg").read_text())
assert hedgerow.load("pdf.pdf").recipe == maze.recipe
picture = Image.open("png.png").convert("RGB")
picture.save("scan.pdf")
pillow_heif.from_pillow(picture).save("photo.heic")
for other in ("scan.pdf", "photo.heic", io.StringIO(drawing)):
    assert len(hedgerow.load(other).solve()) >= len(maze.solve())
assert hedgerow.generate(mask=Image.radial_gradient("L"), grid="organic").stats().perfect
assert typesetting.set_line("ם A (b)").shown_order == "A (b) ם"
assert hedgerow.make_book("book.pdf", count=2, theme="sea", language="cs", cover="cover.pdf")
assert hedgerow.make_dataset("data", 5, count=50, columns="image,moves")["complete"]

command = [sys.executable, "-m", "hedgerow", "serve", "--port", "0", "--no-browser"]
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
for flags in ([], ["--host", "127.0.0.1"]):
    with subprocess.Popen([*command, *flags], stderr=subprocess.PIPE, text=True) as server:
        try:
            address, _, key = re.findall(r"http://\S+", server.stderr.readline())[0].partition("?")
            assert b"Hedgerow" in fetch(f"{address}?{key}").read()
            assert json.load(fetch(f"{address}api/stats?width=99&{key}"))["perfect"]
        finally:
            server.terminate()
print("Every job works.")
