"""Finds the final answer in a model's whole reply, by its form and its place alone."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hedgerow.analysis.answers import wording
from hedgerow.analysis.answers.said import Moves, NoWay, Numbers, Said

_THOUGHT = r"(?:think|thinking|thought|reasoning)[>\]]"
_AS_TAGS = {
    "<|begin_of_box|>": "<answer>",
    "<|end_of_box|>": "</answer>",
    "<|channel|>analysis": "<think>",
    "<|channel|>final": "</think>",
    r"\<": "<",
    r"\>": ">",
    "&lt;": "<",
    "&gt;": ">",
}
_CONTROL_TOKEN = re.compile(r"<\|(?!(?:up|down|left|right)\|)\w+\|>|</s>|<end_of_turn>|<｜\S+?｜>")
_MARK = re.compile(
    r"(?P<tag><answer>(?:(?!<answer>).)*?</answer>)|(?P<box>\\(?:boxed|fbox) ?\{(?!\d+\}))"
    r"|\banswer(?: is)?[*_\"]{0,3} ?[:=]|^[#* ]{1,8}(?:final )?answer[* ]{0,4}$|<answer>(?! tag)",
    re.I | re.S | re.M,
)
_TALK_OF_TAGS = re.compile(r"<answer>(?:`? and `?|\.\.\.|…)</answer>", re.I)
_SUPPOSING = re.compile(r"\bIf [^.!?\n]*\Z")
_OFFERING = re.compile(r"(?:</answer>|\})[\s,$]*or[\s$]*\Z", re.I)
_CHANGE_OF_MIND = re.compile(r"(?i)\b(?:wait|actually|correction|corrected|correct path)\b")
_LONGEST_SUPPOSITION = 120  # characters
_RETRACTION = re.compile(r"(?i)\b(?:oops|(?:that|this|it)(?: is|['’]s| was) (?:wrong|incorrect))\b")
_LEAD_IN = re.compile(
    r":|\b(?:answer|path|route|solution|moves|sequence)\b[^:.]{0,40}?\b(?:is|are)\b"
)
_LIST_ITEM = re.compile(r"[ *]{0,8}(?:\d+[.):]|step ?\d+\W|[-*•] )", re.I)
_LIKE_A_ROW = re.compile(r"(?=.*\d)[^,;\t]{0,12}(?:[,;\t][^,;\t]{0,12}){1,2}(?<![.:!])")
_REMARK = re.compile(
    r"(?<=[\w*)`\"])(?: [-–—] |[.!]\** (?=[A-Z][a-z]* [a-z])| \((?=[^()]*[a-z]{3})"
    r"|, (?=which |for a |a total |total|taking ))"
)
_SENTENCE_BREAK = re.compile(r"(?<=[a-zE][.!]) (?=[A-Z])")
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|`([^`]+)`")
_PLEASANTRY = re.compile(r"(?i)\b(?:let me know|feel free|would you like)\b.*")
_DOUBT = re.compile(
    r"\b(?:wait|hmm+|oops|wrong|incorrect|mistake|fails?|failed|give up|unable|but|if|option"
    r"|however|instead|actually|maybe|perhaps|or|try|attempt|let me|dead end|not sure|is not"
    r"|(?:not|n[’']t) (?:work|know)|(?<!not )(?<!n['’]t )(?<!never )hits?)\b",
    re.I,
)
_NO_WAY_ON = re.compile(r"(?i)\b(?:cannot|can[’']t|blocked|no path|(?:not|n[’']t) reach)\b")
_ROWS_FIRST, _X_FIRST = (re.compile(one, re.I) for one in (r"\(row, ?col", r"\((?:x, ?y|col\w*,)"))
_MOST_CLOSING_LINES = 3  # of prose, after an answer that has no mark


def final_answer(reply: str) -> Said | None:
    """What the reply's last marked answer says; or, if it marks none, the answer that ends it."""
    text = "\n".join(reply.splitlines())
    for theirs, ours in _AS_TAGS.items():
        text = text.replace(theirs, ours)
    text = re.split(rf"(?i)[<\[]/{_THOUGHT}", text)[-1]
    if re.search(rf"(?i)[<\[]{_THOUGHT}", text):  # it was cut off while it was still thinking
        return None
    said = _found_in(_TALK_OF_TAGS.sub("tags", _CONTROL_TOKEN.sub("", text)))
    if isinstance(said, Numbers) and _ROWS_FIRST.search(text) and not _X_FIRST.search(text):
        return replace(said, has_rows_first=True)
    return said


def _found_in(text: str) -> Said | None:
    if (whole := wording.read(text)) is not None:
        return whole
    marks = list(_MARK.finditer(text))
    if not marks:
        return _at_the_end(text)
    last = marks[-1]
    before, after = text[: last.start()][-_LONGEST_SUPPOSITION:], text[last.end() :]
    below = after.partition("\n")[2]
    is_supposed = _SUPPOSING.search(before) and last["tag"] and re.search(r"\w", after)
    if is_supposed or _OFFERING.search(before) or _RETRACTION.search(after):
        return _at_the_end(below)
    if _CHANGE_OF_MIND.search(below) and (later := _at_the_end(below)):
        return later
    if last["tag"]:
        return _within_tags(re.sub(r"(?i)</?answer>", "", last["tag"]))
    if last["box"]:
        return _something_in(_up_to_the_brace(after))
    return _at_the_beginning(after) or _at_the_end(below.partition("\n\n")[2])


def _within_tags(text: str) -> Said | None:
    if not text.strip():
        return Moves("")
    return _found_in(text) if _MARK.search(text) else _at_the_beginning(text)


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
    """The lines that have more than markup or politeness in them."""
    lines = (_PLEASANTRY.sub("", line) for line in text.split("\n"))
    return [line for line in lines if not re.fullmatch(r" *```\w*|[^\w←↑→↓]*", line)]


def _casts_doubt(prose: str, said: Said | None = None) -> bool:
    """Whether prose takes back an answer. Talk of being blocked only supports "no path"."""
    return bool(_DOUBT.search(prose) or (not isinstance(said, NoWay) and _NO_WAY_ON.search(prose)))


def _without_remark(line: str) -> str:
    """A line without any remark after its answer, as in "RRD, which is the shortest"."""
    item = _LIST_ITEM.match(line)
    remark = _REMARK.search(line, item.end() if item else 0)
    if not remark:
        return line
    answer, rest = line[: remark.start()], line[remark.start() :]
    is_a_count = item and re.match(r" (?:\(|- )\d+ \w+\)?\W*$", rest)
    return line if is_a_count or _casts_doubt(rest, wording.read(answer)) else answer


def _answering(lines: Iterable[str]) -> list[str]:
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
    found = _answering(lines)
    rest = lines[len(found) :]
    if rest and not found:
        return _in_a_sentence(rest[0])
    if rest and _breaks_off(found[-1], rest[0]):
        return None
    return _something_in("\n".join(found))


def _breaks_off(line: str, beside: str) -> bool:
    """Whether a list or table goes on with what cannot be read, or another answer is offered."""
    is_same_list = _LIST_ITEM.match(line) and _LIST_ITEM.match(beside)
    is_offered = re.match(r"(?i)\W*(?:or|alternatively)\b", beside)
    return bool(is_same_list or is_offered or _LIKE_A_ROW.fullmatch(beside))


def _at_the_end(text: str) -> Said | None:
    """The answer that stands last, set off from the prose, unless the reply doubts it."""
    lines, closing = _lines_of(text), ""
    for _ in range(_MOST_CLOSING_LINES + 1):
        if not lines:
            break
        found = _answering(reversed(lines))[::-1]
        said = _in_a_block(lines[: -len(found)], found) if found else _in_a_sentence(lines[-1])
        if said or found:
            return None if _casts_doubt(closing, said) else said
        line = lines.pop()
        if _LIST_ITEM.match(line) or _LIKE_A_ROW.fullmatch(line) or wording.names_a_direction(line):
            break
        closing += f"\n{line}"
    return None


def _in_a_block(above: list[str], block: list[str]) -> Said | None:
    """What some lines say. If any follow a list, they sum it up, and count in its place."""
    lead_in = _SENTENCE_BREAK.split(above[-1])[-1] if above else ""
    if _breaks_off(block[0], lead_in) or (lead_in.endswith(":") and _DOUBT.search(lead_in)):
        return None
    items = [place for place, line in enumerate(block) if _LIST_ITEM.match(line)]
    summary = block[items[-1] + 1 :] if items else []
    return _something_in("\n".join(summary or block))


def _in_a_sentence(line: str) -> Said | None:
    """The answer at the end of a line that announces it, or the line's only emphasised one."""
    sentence = _SENTENCE_BREAK.split(line)[-1]
    opening, _, clause = sentence.rpartition(",")
    if isinstance(claim := wording.read(clause), NoWay):
        return None if _DOUBT.search(opening) else claim
    if _LIST_ITEM.match(line):
        return None
    announced_at = max((lead_in.end() for lead_in in _LEAD_IN.finditer(line)), default=0)
    said = _something_in(_without_remark(line[announced_at:]))
    if said and not _DOUBT.search(_SENTENCE_BREAK.split(line[:announced_at])[-1]):
        return said
    spans = (_something_in(bold or code) for bold, code in _EMPHASIS.findall(line))
    emphasised, prose = [said for said in spans if said], _EMPHASIS.sub("", line)
    if len(emphasised) != 1 or _casts_doubt(prose, emphasised[0]):
        return None
    is_beside_moves = isinstance(emphasised[0], Moves) and wording.names_a_direction(prose)
    return None if is_beside_moves else emphasised[0]
