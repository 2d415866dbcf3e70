"""The start and finish of a maze in a picture: what a user's answer means, and when to ask.

A picture's `Source.candidates` are the places that may be its ends. Users know them by number,
from 1.
"""

import math
import re

import numpy as np

from hedgerow.generation.source import Source
from hedgerow.grids import Position, spelled
from hedgerow.grids.plan import Plan
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Mention, Message, later
from hedgerow.support.options import Values

ENDS = ("start", "finish")
_OTHER = {"start": "finish", "finish": "start"}
_SAME_PLACE = 2  # corridors. People point at a door or a mark no more exactly than this.
_UNCLEAR = {
    ("start",): later("this picture does not make its start clear; {advice}"),
    ("finish",): later("this picture does not make its finish clear; {advice}"),
    ENDS: later("this picture does not make its start and finish clear; {advice}"),
}


class UnclearEndsError(MazeError):
    """The refusal for a file whose start or finish only the user can tell."""


def are_unclear(plan: Plan, source: Source) -> bool:
    """Whether a picture cannot be solved until the user gives an end."""
    return None in (plan.start, plan.finish) and not source.is_bare


def require_ends(plan: Plan, given: Values) -> None:
    """Ask for the ends that neither a text nor the user gives."""
    if unknown := [end for end in ENDS if end not in given and getattr(plan, end) is None]:
        raise UnclearEndsError(
            "this file does not make both of its ends clear; give {example}",
            unknown[0],
            example=_example([Mention(end, "X,Y") for end in unknown]),
        )


def with_numbers(typed: Values) -> Values:
    """Endpoint options as they were typed, with a lone number as a number."""
    numbers = {
        end: int(typed[end]) for end in ENDS if re.fullmatch(r"-?\d{1,9}", typed.get(end) or "")
    }
    return typed | numbers


def as_cells(plan: Plan, source: Source, given: Values) -> Values:
    """The given ends as positions of cells, with the other end if the picture's own will not do.

    Each is a candidate's number or a position. Positions are pixels, unless all of them name cells.
    """
    numbers = {end: place for end, place in given.items() if isinstance(place, int)}
    positions = {end: place for end, place in given.items() if end not in numbers}
    for end, position in positions.items():
        if len(position) > 2:
            plan.grid.cell(position, end)  # refuses it
    if source.is_traced or any(plan.grid.number(*at) is None for at in positions.values()):
        positions = {end: source.position_at(plan, at, end) for end, at in positions.items()}
    for end, number in numbers.items():
        positions[end] = source.position_at(plan, _candidate(source, number, end), end)
    if len(numbers) == 2 and positions["start"] == positions["finish"]:
        raise MazeError("the start and the finish are the same cell", "finish")
    if len(positions) == 2 or source.is_bare:
        return positions
    if positions:
        ((end, position),) = positions.items()
        return positions | _other_end(plan, source, end, plan.grid.cell(position, end))
    if unknown := tuple(end for end in ENDS if getattr(plan, end) is None):
        known = [cell for cell in (plan.start, plan.finish) if cell is not None]
        raise _question(plan, source, unknown, known)
    return {}


def _candidate(source: Source, number: int, end: str) -> Position:
    if not 1 <= number <= len(source.candidates):
        raise MazeError(
            "this picture has no place numbered {number}; it has {places}",
            end,
            number=quoted(number),
            places=_listed(source),
        )
    return source.candidates[number - 1]


def _other_end(plan: Plan, source: Source, end: str, cell: int) -> Values:
    """The option that goes with one given end; or none, if the picture's own other end will do."""
    other = _OTHER[end]
    own, spare = getattr(plan, other), getattr(plan, end)
    if own is None:
        raise _question(plan, source, (other,), [cell])
    goals = plan.goals if other == "finish" else ()
    if not any(_are_one_place(plan, source, cell, one) for one in (own, *goals)):
        return {}
    if spare is None or _are_one_place(plan, source, cell, spare):
        raise _question(plan, source, (other,), [cell])
    return {other: plan.grid.position(spare)}


def _are_one_place(plan: Plan, source: Source, one: int, other: int) -> bool:
    """Whether two cells are at one door or mark. Two doors may stand side by side, and stay two."""
    here, there = source.points(plan, np.array([one, other])).tolist()
    is_near = math.dist(here, there) <= _SAME_PLACE * source.corridor
    return is_near and _nearest_number(source, here) == _nearest_number(source, there)


def _nearest_number(source: Source, pixel: Position) -> int | None:
    gaps = [math.dist(pixel, candidate) for candidate in source.candidates]
    return gaps.index(min(gaps)) + 1 if gaps else None


def _question(
    plan: Plan, source: Source, unknown: tuple[str, ...], known: list[int]
) -> UnclearEndsError:
    """The refusal that asks for the `unknown` ends. Its example keeps off the `known` cells."""
    pixels = source.points(plan, np.array(known, int)).tolist()
    taken = {_nearest_number(source, pixel) for pixel in pixels}
    free = [number for number in range(1, len(source.candidates) + 1) if number not in taken]
    if len(free) < len(unknown):
        example = _example([Mention(end, "X,Y") for end in unknown])
        advice = Message("give {example}, in pixels from its top left", example=example)
    else:
        advice = Message(
            "choose among {places} by number, as in {example}, "
            "or give X,Y in pixels from its top left",
            places=_listed(source),
            example=_example(list(map(Mention, unknown, free))),
        )
    return UnclearEndsError(_UNCLEAR[unknown], unknown[0], advice=advice)


def _listed(source: Source) -> list[str]:
    return [f"{number} ({spelled(pixel)})" for number, pixel in enumerate(source.candidates, 1)]


def _example(options: list[Mention]) -> Mention | Message:
    if len(options) == 1:
        return options[0]
    return Message("{start} {finish}", start=options[0], finish=options[1])
