"""Finds the table in a Markdown text, such as a chat model's reply."""

import re

_FENCE = re.compile(r" *(```|~~~)[`~]* *\w*")
_UNDER_HEADINGS = re.compile(r"(?=.*\|)(?=.*--)[ |:-]+")
_MARKED_CELL = re.compile(r"(?<![^|]) *(\*\*|`)([^|*`]+)\1 *(?![^|])")  # in bold, or as code


def table_in(lines: list[str]) -> list[str]:
    """The lines, with all but the table's made empty, so that each keeps its number."""
    lines = _fenced(lines)
    if not any(map(_UNDER_HEADINGS.fullmatch, lines)):
        return lines
    return [
        _MARKED_CELL.sub(r"\2", line) if "|" in line and not _UNDER_HEADINGS.fullmatch(line) else ""
        for line in lines
    ]


def _fenced(lines: list[str]) -> list[str]:
    """The lines between fences. A lone fence, from a reply copied in part, is only left out."""
    is_fence = [bool(_FENCE.fullmatch(line)) for line in lines]
    are_paired = any(is_fence) and sum(is_fence) % 2 == 0
    kept, is_inside = [], False
    for line, fence in zip(lines, is_fence, strict=True):
        is_inside ^= fence
        kept.append("" if fence or (are_paired and not is_inside) else line)
    return kept
