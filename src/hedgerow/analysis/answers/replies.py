"""Finds the final answer in a model's whole reply, by its form and its place alone."""

import re
from collections.abc import Iterator

from hedgerow.analysis.answers import wording
from hedgerow.analysis.answers.wording import Moves, Said

_THOUGHT = "(?:think|thinking|thought|reasoning)"
_MARK = re.compile(
    r"(?P<tag><answer>(?:(?!<answer>).)*?</answer>)|(?P<box>\\(?:boxed|fbox) ?\{)"
    r"|\banswer(?: is)?[*_\"]{0,3} ?[:=]|^[#* ]{1,8}(?:final )?answer[* ]{0,4}$|<answer>(?! tag)",
    re.I | re.S | re.M,
)
_LEAD_IN = re.compile(
    r":|\b(?:answer|path|route|solution|moves|sequence)\b[^:.]{0,40}?\b(?:is|are)\b"
)
_LIST_ITEM = re.compile(r"[ *]{0,8}(?:\d+[.):]|step ?\d+\W|[-*•] )", re.I)
_REMARK = re.compile(r"(?<=[\w*)`])(?: [-–—] |[.!] (?=[A-Z][a-z]+ )| \((?=[^()]*[a-z]{3}))")
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|`([^`]+)`")
_SECOND_THOUGHT = re.compile(
    r"\b(?:wait|hmm+|oops|wrong|incorrect|mistake|fails?|failed|give up|unable|cannot|can[’']t|but"
    r"|however|instead|actually|maybe|perhaps|or|try|let me|blocked|dead end|not sure|not? path"
    r"|(?:not|n[’']t) (?:work|know|reach)|(?<!not )(?<!n['’]t )(?<!never )hits?)\b",
    re.I,
)
_MOST_CLOSING_LINES = 3  # of prose, after an answer that has no mark


def final_answer(reply: str) -> Said | None:
    """What the reply's last marked answer says; or, if it marks none, the answer that ends it."""
    text = re.split(rf"(?i)</{_THOUGHT}>", "\n".join(reply.splitlines()))[-1]
    if (whole := wording.read(text)) is not None:
        return whole
    marks = list(_MARK.finditer(text))
    if re.search(rf"(?i)<{_THOUGHT}>", text):  # it was cut off while it was still thinking
        return None
    if not marks:
        return _at_the_end(text)
    last = marks[-1]
    if last["tag"]:
        return _within_a_mark(re.sub(r"(?i)</?answer>", "", last["tag"]))
    if last["box"]:
        return _something_in(_up_to_the_brace(text[last.end() :]))
    return _at_the_beginning(text[last.end() :])


def _within_a_mark(text: str) -> Said | None:
    if not text.strip():
        return Moves("")
    return final_answer(text) if "<" not in text and _MARK.search(text) else _at_the_beginning(text)


def _up_to_the_brace(text: str) -> str:
    """The text before the brace that closes one that is already open."""
    depth = 1
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return text[: brace.start()]
    return ""


def _something_in(text: str) -> Said | None:
    """What a text says, unless that is nothing at all."""
    said = wording.read(text)
    return None if said == Moves("") else said


def _lines_of(text: str) -> list[str]:
    """The lines that have more than markup in them."""
    return [line for line in text.split("\n") if not re.fullmatch(r" *```\w*|[^\w←↑→↓]*", line)]


def _without_remark(line: str) -> str:
    """A line without any remark after its answer, as in "RRD (3 moves)"."""
    item = _LIST_ITEM.match(line)
    remark = _REMARK.search(line, item.end() if item else 0)
    if not remark or _SECOND_THOUGHT.search(line, remark.start()):
        return line
    is_a_count = item and re.match(r" (?:\(|- )\d+ \w+\)?\W*$", line[remark.start() :])
    return line if is_a_count else line[: remark.start()]


def _answering(lines: Iterator[str]) -> list[str]:
    """The first of the lines, for as long as each is a piece of an answer."""
    found = []
    for line in map(_without_remark, lines):
        if wording.read(line) is None:
            break
        found.append(line)
    return found


def _at_the_beginning(text: str) -> Said | None:
    """The answer that follows a mark. An explanation may come after it."""
    if (whole := _something_in(text)) is not None:
        return whole
    lines = _lines_of(text)
    found = _answering(iter(lines))
    rest = lines[len(found) :]
    if rest and _breaks_off(found, rest[0]):
        return None
    return _something_in("\n".join(found))


def _breaks_off(found: list[str], following: str) -> bool:
    """Whether a list goes on with an item that cannot be read, or another answer is offered."""
    is_same_list = bool(found and _LIST_ITEM.match(found[-1]) and _LIST_ITEM.match(following))
    return is_same_list or bool(re.match(r"(?i)\W*(?:or|alternatively)\b", following))


def _at_the_end(text: str) -> Said | None:
    """The answer that stands last, set off from the prose, unless the reply takes it back."""
    lines = _lines_of(text)
    for _ in range(_MOST_CLOSING_LINES + 1):
        if not lines:
            break
        found = _answering(reversed(lines))[::-1]
        if found:
            before = lines[-len(found) - 1 : -len(found)]
            is_whole = not (before and _breaks_off(found[:1], before[0]))
            return _something_in("\n".join(_last_list(found))) if is_whole else None
        closing = lines.pop()
        if (said := _in_a_sentence(closing)) is not None:
            return said
        is_idle = not _LIST_ITEM.match(closing) and not wording.names_a_direction(closing)
        if not is_idle or _SECOND_THOUGHT.search(closing):
            break
    return None


def _last_list(lines: list[str]) -> list[str]:
    """The lines after a numbered list, if there are some, as they sum it up."""
    items = [place for place, line in enumerate(lines) if _LIST_ITEM.match(line)]
    return (lines[items[-1] + 1 :] if items else []) or lines


def _in_a_sentence(line: str) -> Said | None:
    """The answer at the end of a line that announces it, or the line's only emphasised one."""
    sentence = re.split(r"(?<=[a-z][.!]) (?=[A-Z])", line)[-1]
    if isinstance(claim := wording.read(sentence), wording.NoWay):
        return claim
    if _SECOND_THOUGHT.search(sentence):
        return None
    lead_ins = list(_LEAD_IN.finditer(line))
    if lead_ins and not _LIST_ITEM.match(line):
        announced = _something_in(_without_remark(line[lead_ins[-1].end() :]))
        if announced is not None:
            return announced
    spans = (_something_in(bold or code) for bold, code in _EMPHASIS.findall(line))
    emphasised = [said for said in spans if said is not None]
    is_alone = len(emphasised) == 1 and not wording.names_a_direction(_EMPHASIS.sub("", line))
    return emphasised[0] if is_alone and not _LIST_ITEM.match(line) else None
