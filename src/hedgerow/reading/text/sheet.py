"""The part of a text file that is the maze, as a rectangle of characters."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bools
from hedgerow.support.errors import MazeError, damaged, quoted
from hedgerow.support.messages import Message, later

BLANK = " "
SAMPLE = 300  # lines: a text's kind and layout are judged by this many
MOST_STRAYS = 0.2  # of a line: with more foreign characters it is a caption, and not a damaged row
_MOST_PADDING = 20  # times the text's length, in a rectangle of over _SMALL characters
_SMALL = 2**20

UNKNOWN_LAYOUT = Message("this layout is not one that Hedgerow knows")
SEVERAL_TABLES = Message(
    "this holds several tables, such as a batch, or floors with no stairs; give one of them"
)
# Faults that several kinds of text can have.
STRAY = later("{found} does not belong in this kind of maze")
OUT_OF_LINE = later("{found} is out of line")
ONLY_A_TOP_WALL = Message("the maze ends after its top wall")
GAPS_IN_THE_BOTTOM_WALL = Message("the bottom wall is full of gaps; is it cut short?")


class Line(NamedTuple):
    number: int
    text: str


def body(
    lines: list[Line], alphabet: str, signs: str, ignored: re.Pattern[str] | None = None
) -> list[Line]:
    """The lines from the first to the last that look like a maze, without titles or captions.

    Such a line has one of `signs`, and is nearly all from `alphabet`: a slip of the finger in the
    first row must be reported, and not taken for a title.
    """
    foreign = dict.fromkeys(map(ord, alphabet))

    def belongs(line: Line) -> bool:
        text = ignored.sub("", line.text, 1) if ignored else line.text
        strays = len(text.strip().translate(foreign))
        return strays <= MOST_STRAYS * len(line.text.strip()) and not set(signs).isdisjoint(
            line.text
        )

    first = next((index for index, line in enumerate(lines) if belongs(line)), 0)
    last = next((index for index in range(len(lines), 0, -1) if belongs(lines[index - 1])), 0)
    if not last:
        raise MazeError(UNKNOWN_LAYOUT)
    return lines[first:last]


@dataclass(frozen=True)
class Sheet:
    codes: Array  # upper-case code points; short lines are padded with spaces
    lines: list[Line]
    indent: int

    @classmethod
    def of(cls, lines: list[Line], alphabet: str, lead: int = 0) -> "Sheet":
        lines = realigned([Line(number, text.expandtabs()) for number, text in lines], lead)
        indent, width = margins(lines)
        with limits.memory_for(20 * width * len(lines), "reading this text"):
            padded = "".join(text[indent:].ljust(width) for _, text in lines)
            codes = np.frombuffer(padded.encode("utf-32-le"), "<u4").reshape(len(lines), width)
            sheet = cls(np.where((codes > 96) & (codes < 123), codes - 32, codes), lines, indent)
            sheet.refuse(~sheet.among(alphabet), STRAY)
        return sheet

    def among(self, characters: str) -> Bools:
        return np.isin(self.codes, [ord(character) for character in characters])

    def refuse(self, wrong: Bools, fault: str) -> None:
        """Raise at the first wrong character, if any. It is `{found}` in the template `fault`."""
        if wrong.any():
            row, column = map(int, np.unravel_index(wrong.argmax(), wrong.shape))
            number, text = self.lines[row]
            found = text[self.indent + column : self.indent + column + 1] or " "
            raise damaged(number, self.indent + column + 1, Message(fault, found=quoted(found)))

    def require_full_rows(self, blank_fault: str) -> None:
        """Refuse a row that is not as long as most, or that has a space in it."""
        usual = Counter(len(text) for _, text in self.lines).most_common(1)[0][0]
        for number, text in self.lines:
            if len(text) != usual:
                fault = Message(
                    "this row has a length of {length}, and most have {usual}",
                    length=len(text) - self.indent,
                    usual=usual - self.indent,
                )
                raise damaged(number, min(len(text), usual) + 1, fault)
        self.refuse(self.among(BLANK), blank_fault)


def margins(lines: list[Line]) -> tuple[int, int]:
    """The indent that the lines share, and the width of what follows it."""
    require_rectangle([(number, len(text)) for number, text in lines])
    indent = min(len(text) - len(text.lstrip(BLANK)) for _, text in lines if text.strip(BLANK))
    return indent, max(len(text) for _, text in lines) - indent


def require_rectangle(lengths: list[tuple[int, int]]) -> None:
    """Refuse lines, by number and length, that would be mostly padding in a rectangle."""
    number, width = max(lengths, key=lambda line: line[1])
    if width * len(lengths) > _SMALL + _MOST_PADDING * sum(length for _, length in lengths):
        raise damaged(number, width, Message("this row is far longer than the others"))
    limits.CHARACTERS.check(width * len(lengths))


def realigned(lines: list[Line], lead: int = 0) -> list[Line]:
    """The lines, with the indent that a paste's first line lost put back.

    That line is an outer wall, which should end `lead` characters short of the others.
    """
    (number, first), rest = lines[0], [text for _, text in lines[1:] if text]
    if not rest or first[:1] == " " or 2 * first[::2].count(" ") > len(first[::2]):
        return lines
    indent = min(len(text) - len(text.lstrip()) for text in rest)
    lost = Counter(map(len, rest)).most_common(1)[0][0] - lead - len(first)
    is_lost = 0 < indent <= lost <= indent + len(first) // 2
    return [Line(number, " " * lost + first), *lines[1:]] if is_lost else lines


def filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text]
