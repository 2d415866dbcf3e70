"""What a sheet tells its solver to do, in the language being spoken."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hedgerow.drawing import trails
from hedgerow.drawing.items import instruction_for
from hedgerow.drawing.teaching import counting, forms
from hedgerow.grids.items import task_of
from hedgerow.grids.plan import Plan
from hedgerow.support.languages import tr
from hedgerow.support.options import Values, words

NONE = "none"
_FIRST_NUMBERS = 3  # of a trail that has no rule
_MOST_WORDS_LISTED = 12
_TYPED = words("instruction", "Your own sentence to tell the solver what to do, or none.", 300)


def _as_instruction(value: Any) -> str:
    text: str = _TYPED.convert(value)
    return NONE if text.lower() == NONE else text


INSTRUCTION = replace(_TYPED, convert=_as_instruction).shown("Instruction", none="Usual")


def text_for(plan: Plan | None, look: Values) -> str:
    """The instruction for a puzzle, which is empty if there is nothing to say.

    To find the room that it needs before a maze is carved, give no plan.
    """
    own = look.get("instruction")
    if own == NONE or look.get("seamless"):
        return ""
    return own or " ".join(_usual_sentences(plan, look))


def _usual_sentences(plan: Plan | None, look: Values) -> Iterator[str]:
    if task := task_of(plan.items) if plan else look.get("task"):
        yield instruction_for(task)
    if trail := look.get("trail"):
        yield _for_a_trail(trail)
    if quiz := look.get("quiz"):
        if forms.form_of(quiz, look.get("font")).is_numbered:
            yield tr("Look up each question, and follow the right answer.")
        else:
            yield tr("At each question, follow the right answer.")


def _for_a_trail(items: trails.Items) -> str:
    if trails.is_a_word(items):
        return tr("Follow the letters of {word}.", word="".join(items))
    shown = _MOST_WORDS_LISTED
    if trails.are_numbers(items):
        if rule := counting.rule_of([int(item) for item in items]):
            return rule
        shown = _FIRST_NUMBERS
    listed = [*items[:shown], "…"] if len(items) > shown else items
    return tr("Follow {trail}", trail=", ".join(listed))


def hidden_word(look: Values) -> trails.Items:
    """The letters of a trail's word, if the teacher's own instruction does not give it away."""
    own, items = look.get("instruction"), look.get("trail")
    if not items or own in (None, NONE) or not trails.is_a_word(items):
        return ()
    word = "".join(items).casefold()
    said = ["".join(filter(str.isalpha, one)) for one in str(own).casefold().split()]
    # A trail such as ICECREAM may be several words of the sentence; but CAT is not in "locate".
    phrases = ("".join(said[first:end]) for end in range(len(said) + 1) for first in range(end))
    return () if word in phrases else tuple(items)
