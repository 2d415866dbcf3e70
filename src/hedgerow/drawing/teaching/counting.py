"""The rule of a trail of numbers, in a teacher's words."""

from collections.abc import Sequence
from itertools import pairwise

from hedgerow.support.languages import tr
from hedgerow.support.messages import later

_FEWEST_FOR_A_RULE = 3
# Each is a whole sentence, as other languages bend the number to suit it.
ONWARDS = {
    2: later("Count in twos."),
    3: later("Count in threes."),
    4: later("Count in fours."),
    5: later("Count in fives."),
    6: later("Count in sixes."),
    7: later("Count in sevens."),
    8: later("Count in eights."),
    9: later("Count in nines."),
    10: later("Count in tens."),
}
BACK = {
    1: later("Count back from {first}."),
    2: later("Count back in twos from {first}."),
    3: later("Count back in threes from {first}."),
    4: later("Count back in fours from {first}."),
    5: later("Count back in fives from {first}."),
    10: later("Count back in tens from {first}."),
}
ONWARDS_BY_ANY = later("Count in steps of {step}.")
BACK_BY_ANY = later("Count back in steps of {step} from {first}.")


def rule_of(numbers: Sequence[int]) -> str:
    """The sentence that tells how to count the numbers, or nothing if their steps differ."""
    steps = {after - before for before, after in pairwise(numbers)}
    if len(numbers) < _FEWEST_FOR_A_RULE or len(steps) > 1 or steps == {0}:
        return ""
    first, step = numbers[0], steps.pop()
    if step < 0:
        return tr(BACK.get(-step, BACK_BY_ANY), step=-step, first=first)
    if step == 1:
        return tr("Count from {first} to {last}.", first=first, last=numbers[-1])
    rule = tr(ONWARDS.get(step, ONWARDS_BY_ANY), step=step)
    return rule if first == step else f"{rule} {tr('Begin at {first}.', first=first)}"
