"""Rebuilds the typeface of children's books: `python -m tools.primer_font FOLDER`.

FOLDER has Andika-Regular.ttf and Andika-Bold.ttf; version 6.101 is bundled, from Debian's
fonts-sil-andika. Only the Latin and Cyrillic letters are kept. Andika's licence reserves its name
for the whole font, so the subset has another.
"""

import argparse
from itertools import chain
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from hedgerow.support import fonts

FAMILY = "Hedgerow Primer"
STYLES = {"Regular": fonts.PRIMER, "Bold": fonts.PRIMER_BOLD}
CHARACTERS = (
    range(0x20, 0x7F),  # ASCII
    range(0xA0, 0x180),  # Latin-1 and Latin Extended-A
    range(0x218, 0x21C),  # Romanian
    range(0x400, 0x460),  # Cyrillic
    range(0x490, 0x492),  # Ukrainian
    range(0x2010, 0x203B),  # dashes, quotation marks and the narrow space of French
    map(ord, "ẞ€−"),
)
KEPT_NAMES = [0, 13, 14]  # the copyright and the licence
WINDOWS_ENGLISH = (3, 1, 0x409)


def renamed_subset(path: Path, style: str, characters: list[int]) -> TTFont:
    font = TTFont(path, recalcTimestamp=False)
    options = subset.Options(layout_features=[], hinting=False, name_IDs=KEPT_NAMES)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "Silt"]
    options.notdef_outline = True
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    full = f"{FAMILY} {style}"
    names = {1: FAMILY, 2: style, 3: full, 4: full, 6: f"{FAMILY.replace(' ', '')}-{style}"}
    for number, name in names.items():
        font["name"].setName(name, number, *WINDOWS_ENGLISH)
    return font


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, characters = parser.parse_args().folder, list(chain(*CHARACTERS))
    for style, target in STYLES.items():
        renamed_subset(folder / f"Andika-{style}.ttf", style, characters).save(target)


if __name__ == "__main__":
    main()
