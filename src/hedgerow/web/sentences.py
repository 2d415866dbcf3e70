"""The library's refusals and notes, in the page's language.

The library speaks English. Those of its sentences that the page's users meet are recognised here.
"""

import re
from functools import cache

from hedgerow.support.languages import later, spoken, tr

SENTENCES = (
    later("{option} must be {expected}, not {value}"),
    later("a whole number from {least} to {most}"),
    later("a number from {least} to {most}"),
    later("text of 1 to {most} characters"),
    later("a position such as 3,4"),
    later("an opaque colour such as navy or #1a2b3c"),
    later("{option} applies only with {others}"),
    later("the server no longer has this file; choose it again"),
    later("the font has no {letters}; give a {option} that has it"),
    later("the font is not a TrueType or OpenType file"),
    later("the text is too fine at this size; give a width of {width} or more"),
    later(
        "the text is too fine for a {grid}; give a width of {width} or more and no height, "
        "or no size at all"
    ),
    later("the figure is too fine for cells of this size; make the maze larger"),
    later("{name} needs a plain, full rectangle of square cells; these work here: {others}"),
    later("{place} is outside this {grid}; positions count from 0,0"),
    later("{place} is in a wall or outside the maze's outline"),
    later("no path leads from {start} to {finish}"),
    later("too many {things}: {amount}, and the limit is {most}"),
    later("cells to watch or play, or for a GIF"),
    later("pixels in this picture"),
    later("steps to animate"),
    later("cells"),
    later("this file is too large: the limit is {most} bytes"),
    later("this is not a picture ({kinds}), or it is damaged"),
    later("{what} will not fit the page with room for a pencil and a legible key; {advice}"),
    later("these puzzles"),
    later("{what} cannot be made {level} here: the nearest is {nearest}"),
    later("such a puzzle"),
    later("what would fit: {one} with {other}"),
    later("ask for smaller or easier puzzles, or a larger page"),
    later("the {option} is too long for this page; shorten it"),
    later("{steps} steps from {start} to {finish}, counted in {unit}"),
    later("pixels"),
    later("Legend: {legend}"),
    later("Of several starts, the one nearest a finish is used."),
    later("With no marks and no outer wall, it runs from top left to bottom right."),
    later("With no finish marked, it ends at the nearest door."),
    later("It has one door, so its finish is taken to be its centre."),
    later("It is read as a picture of {size} pixels."),
)
_LONGEST = 600  # characters; a pattern's time grows faster than its text


def in_language(text: str) -> str:
    if spoken() == "en" or len(text) > _LONGEST:
        return text
    first, _, rest = text.partition("; ")
    for sentence in SENTENCES:
        whole = "; " in sentence or not rest
        if found := _pattern(sentence).fullmatch(text if whole else first):
            parts = {name: in_language(part) for name, part in found.groupdict().items()}
            parts |= {name: tr(parts[name].title()) for name in parts.keys() & {"level", "nearest"}}
            return tr(sentence, **parts) + ("" if whole else f"; {in_language(rest)}")
    return text


@cache
def _pattern(sentence: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(sentence)))
