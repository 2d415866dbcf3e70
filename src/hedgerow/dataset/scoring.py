"""Scores a model's replies to a data set, by split, size and solution length."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hedgerow.analysis.answers.judging import Check
from hedgerow.analysis.answers.walks import UNREADABLE
from hedgerow.api.functions import from_recipe
from hedgerow.dataset import finished, replies
from hedgerow.dataset.folder import MANIFEST
from hedgerow.dataset.replies import Reply
from hedgerow.support import progress
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import Values

_Z = NormalDist().inv_cdf(0.975)  # for intervals of 95%
_FACTS = ("recipe", "width", "height", "solution_length", "solvable")
_NO_PATH = math.inf  # sorts after every length


class Row(NamedTuple):
    """A maze of the set, with the verdicts on the replies to it."""

    split: str
    size: tuple[int, int]
    length: float  # of its solution, in cells
    checks: list[Check]
    in_another_unit: int  # how many replies failed, but would solve it in the other unit


def score(folder: Path, source: Any, unit: str | None, rows_first: bool) -> Values:
    """The figures for a file of replies. Every maze that has a reply counts the same."""
    if (folder.parent / MANIFEST).is_file() and any(folder.glob("part-*")):
        folder = folder.parent  # it is a split's own
    manifest = finished.manifest_in(folder)
    asked = manifest["options"].get("unit")
    if asked and unit not in (None, asked):
        raise MazeError("this set's prompts ask for {asked}, not {unit}", asked=asked, unit=unit)
    unit = asked or unit
    given = replies.read(source, ("recipe", *manifest["options"].get("columns", ())))
    grouped = _by_row(folder, manifest, given)
    rows = []
    for facts, answers in grouped:
        rows.append(_judged(facts, answers, unit, rows_first))
        progress.report("Scoring", len(rows) / len(grouped))
    splits = [name for name in manifest["counts"] if any(row.split == name for row in rows)]
    faults = [check.fault or "" for row in rows for check in row.checks]
    return {
        "unit": unit,
        "replies": len(given),
        "unreadable": sum(fault.endswith(UNREADABLE) for fault in faults),
        "in_another_unit": sum(row.in_another_unit for row in rows),
        "unanswered": sum(manifest["counts"][name] for name in splits) - len(rows),
        "all": _figures(rows),
        "split": _by(rows, lambda row: splits.index(row.split), splits.__getitem__),
        "size": _by(rows, lambda row: row.size, lambda size: "{}x{}".format(*size)),
        "solution_length": _by(rows, _band_of, _band_named),
    }


def _by_row(folder: Path, manifest: Values, given: list[Reply]) -> list[tuple[Values, list[Any]]]:
    """The facts of each row that was replied to, and its replies."""
    wanted: dict[str, set[str]] = defaultdict(set)
    for reply in given:
        wanted[reply.column].add(reply.key)
    found: dict[str, Values] = {}
    for split, table in finished.tables(folder, manifest, (*_FACTS, *wanted)):
        for column, keys in wanted.items():
            for facts in table.filter(pc.is_in(table[column], pa.array(keys))).to_pylist():
                found.setdefault(facts[column], facts | {"split": split})
    answers: dict[str, tuple[Values, list[Any]]] = {}
    for reply in given:
        if reply.key not in found:
            raise MazeError(
                "line {line} of the replies has the {column} {value}, which is not in {folder}",
                line=reply.line,
                column=reply.column,
                value=quoted(reply.key),
                folder=folder,
            )
        facts = found[reply.key]
        answers.setdefault(facts["recipe"], (facts, []))[1].append(reply.answer)
    return list(answers.values())


def _judged(facts: Values, answers: list[Any], unit: str | None, rows_first: bool) -> Row:
    maze = from_recipe(facts["recipe"])
    checks = [maze.check(one, unit=unit, rows_first=rows_first) for one in answers]
    failed = (one for one, check in zip(answers, checks, strict=True) if unit and not check.solved)
    in_another_unit = sum(maze.check(one, rows_first=rows_first).solved for one in failed)
    length = facts["solution_length"] if facts.get("solvable", True) else _NO_PATH
    return Row(facts["split"], (facts["width"], facts["height"]), length, checks, in_another_unit)


def _band_of(row: Row) -> float:
    """The upper end of the row's band of lengths. Each band is twice as wide as the last."""
    return _NO_PATH if row.length == _NO_PATH else 2 ** math.ceil(math.log2(max(row.length, 2)))


def _band_named(most: float) -> str:
    if most == _NO_PATH:
        return "no path"
    return "up to 2" if most == 2 else f"{most // 2 + 1}-{most}"


def _by(rows: list[Row], group_of: Callable[[Row], Any], name: Callable[[Any], str]) -> Values:
    groups = defaultdict(list)
    for row in rows:
        groups[group_of(row)].append(row)
    return {name(group): _figures(groups[group]) for group in sorted(groups)}


def _figures(rows: Sequence[Row]) -> Values:
    solved, optimal, made = (
        fmean(fmean(getattr(check, name) for check in row.checks) for row in rows)
        for name in ("solved", "optimal", "progress")
    )
    return {
        "mazes": len(rows),
        "accuracy": solved,
        "interval": _wilson(solved, len(rows)),
        "optimal": optimal,
        "progress": made,
    }


def _wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's interval for a share, which stays honest near 0 and 1."""
    pull = _Z**2 / count
    middle = (share + pull / 2) / (1 + pull)
    reach = _Z * math.sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull)
    return max(middle - reach, 0), min(middle + reach, 1)
