"""Rebuilds the bundled Noto Color Emoji: `python -m tools.colour_font PACKAGE`.

PACKAGE is the file that `npm pack @fontsource/noto-color-emoji` writes; version 5.3.2 is bundled.
Its font draws each emoji twice, as COLRv1 and as SVG, and only the first is kept.
"""

import argparse
import gzip
import io
import tarfile
from pathlib import Path

from fontTools.ttLib import TTFont

from hedgerow.support import fonts

FONT_IN_PACKAGE = "package/files/noto-color-emoji-emoji-400-normal.woff"
LICENCE_IN_PACKAGE = "package/LICENSE"
LICENCE = fonts.COLOUR_EMOJI.with_name("LICENSE-NotoColorEmoji.txt")
UNUSED_TABLES = ("SVG ", "vhea", "vmtx")


def slimmed(woff: bytes) -> bytes:
    """The font as plain TrueType, without the tables that Hedgerow does not read."""
    font = TTFont(io.BytesIO(woff), recalcTimestamp=False)
    for table in UNUSED_TABLES:
        del font[table]
    font.flavor = None
    font.save(file := io.BytesIO())
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    with tarfile.open(parser.parse_args().package) as package:
        woff = package.extractfile(FONT_IN_PACKAGE).read()
        LICENCE.write_bytes(package.extractfile(LICENCE_IN_PACKAGE).read())
    # WOFF2 would be smaller, but reading it needs Brotli, and seconds in fontTools.
    fonts.COLOUR_EMOJI.write_bytes(gzip.compress(slimmed(woff), mtime=0))


if __name__ == "__main__":
    main()
