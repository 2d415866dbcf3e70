"""The ways in which people and models write moves, positions and "no path"."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from hedgerow.analysis.answers.said import MOVES, Moves, NoWay, Numbers, Said

_MOST_MOVES = 10_000_000  # that counts may stand for
_COMPASS = str.maketrans("NESW", MOVES)
_WORDS = {
    **dict.fromkeys(("up", "north", "↑"), "U"),
    **dict.fromkeys(("right", "east", "→"), "R"),
    **dict.fromkeys(("down", "south", "↓"), "D"),
    **dict.fromkeys(("left", "west", "←"), "L"),
}
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBER_WORDS.split())}
_COUNTS |= {"once": 1, "twice": 2, "thrice": 3}
_FILLER_WORDS = "go move moves step steps walk head continue by x time times cell cells tile tiles"
_FILLER = {*_FILLER_WORDS.split(), "space", "spaces", "square", "squares", "again", "to", "the"}
_LATEX = {"uparrow": "↑", "rightarrow": "→", "downarrow": "↓", "leftarrow": "←", "times": " x "}

_PUNCTUATION = r"[\s,;.:!>*'\"`\[\](){}|_$^×=&“”-]"
_TOKEN = re.compile(rf"[a-z]+|[0-9]+|(?!{_PUNCTUATION}).")
_PHRASE_BREAK = re.compile(r"[,;\n]|->|\b(?:then|and|finally)\b")
_PLACE = r"[(\[] ?-?\d+ ?, ?-?\d+ ?[)\]]"
_END = r"(?:the )?(?:s|e|start|finish|end|exit|goal|target)\b"
_WHEREABOUTS = re.compile(
    rf"\b(?:(?:start(?:ing)? |arrive )?(?:from|at)|(?:to )?reach(?:es|ing)?|to) "
    rf"(?:{_END}(?: at)? ?(?:{_PLACE})?|(?:position )?{_PLACE})|{_PLACE}"
)
_WHOLE_NUMBER = r"-?[0-9]{1,9}(?:\.[0-9]+)?(?:e\+0[0-8])?(?![0-9])"
_HEADING = re.compile(r"\A\W*(?:(x\W+y|col(?:umn)?\W+row)|(y\W+x|row\W+col(?:umn)?))(?:\W+floor)?")
_NO_WAY = re.compile(
    r"(?:(?:so|therefore|thus|hence|unfortunately|i conclude that) )?"
    r"(?:(?:there (?:is|s|exists) )?no (?:valid |possible |such )?(?:path|route|way|solution)"
    rf"(?: exists| is possible| found| (?:leads )?from {_END}| to {_END}"
    rf"| between {_END} and {_END}| through the maze)*"
    r"|(?:(?:th(?:e|is) maze|it) is )?(?:unsolvable|not solvable|impossible|infeasible)"
    r"|th(?:e|is) maze (?:has no (?:path|solution)|cannot be solved)"
    rf"|(?:{_END} )?(?:(?:is )?unreachable|is not reachable|cannot be reached)(?: from {_END})?"
    rf"|it is (?:impossible|not possible) to reach {_END}(?: from {_END})?"
    r"|none|nopath)"
)


def read(text: str) -> Said | None:
    """What a text says, if all of it is an answer."""
    if "<PATH_START>" in text or "<PATH_END>" in text:  # maze-dataset's tokens
        found = _numbers(text.rpartition("<PATH_START>")[2].partition("<PATH_END>")[0])
        return found and replace(found, has_rows_first=True)
    text = _without_markup(unicodedata.normalize("NFKC", text)).lower()
    if _NO_WAY.fullmatch(" ".join(re.findall(r"[^\W_]+|\?", text))):
        return NoWay()
    text = _without_numbering(text)
    return _numbers(text) or _moves(_without_summary(text))


def names_a_direction(text: str) -> bool:
    return bool(
        re.search(r"(?<!-)\b(?:[URDL]{2,}|(?i:left|right|up|down|north|east|south|west))\b", text)
    )


def _without_markup(text: str) -> str:
    """The text without code fences, LaTeX, GSM8K's #### and the brackets of AlphaMaze's tokens."""
    text = re.sub(r"(?m)^ *```\w*$|<(?=\|)|^#### (?=[URDL]+$)", " ", text)
    return re.sub(r"\\([a-zA-Z]+|.)", _for_latex, text)


def _for_latex(command: re.Match[str]) -> str:
    is_layout = re.fullmatch(r"text\w*|math\w*|q?quad|to|left|right|\W", command[1])
    return " " if is_layout else _LATEX.get(command[1], command[0])


def _without_numbering(text: str) -> str:
    """A list with its items on lines of their own, and without their numbers."""
    number = r"(?:step ?\d+\W|\d+(?:[.)](?![0-9])|:))"
    if "\n" in text.strip():
        return re.sub(rf"(?m)^[ *#-]{{0,8}}{number}", "", text)
    is_a_list = re.match(rf"[\s*#-]*{number}", text)
    return re.sub(rf"(?<![^\s*]){number}", "\n", text) if is_a_list else text


def _without_summary(text: str) -> str:
    """A line of moves without a closing summary, such as "(3 moves)" or "(2 right, 1 down)"."""
    line, _, rest = text.strip().partition("(")
    summary = re.fullmatch(r"([^()]*)\)\W*", rest)
    moves = _moves(line) if summary and "\n" not in line else None
    if not summary or not moves or len(moves.letters) < 2:
        return text
    count = re.fullmatch(r"x? ?(\d{1,7}) ?(?:x|steps?|times|cells?|tiles?)?", summary[1])
    counts_the_last_move = count and int(count[1]) != len(moves.letters)
    return text if counts_the_last_move or re.search(r"\bor\b", summary[1]) else line


def _numbers(text: str) -> Numbers | None:
    heading = _HEADING.match(text)
    text = text[heading.end() :] if heading else text
    if re.sub(rf"{_WHOLE_NUMBER}|→|{_PUNCTUATION}", "", text):
        return None
    values = np.array(re.findall(_WHOLE_NUMBER, text), float)
    if not len(values) or (values != values.round()).any():
        return None
    return Numbers(values.astype(np.int64), bool(heading[2]) if heading else None)


def _moves(text: str) -> Moves | None:
    text = _WHEREABOUTS.sub(" ", text)
    if re.search(r"[a-z]", text) and not re.search(r"[←↑↓]|(?:\A|→)\s*(?:→|\Z)", text):
        text = text.replace("→", ",")  # it stands between moves, and is not one
    runs: list[tuple[str, int]] = []
    for phrase in _PHRASE_BREAK.split(text):
        if (found := _runs_in(phrase)) is None:
            return None
        runs += found
    if sum((count - 1) * len(letters) for letters, count in runs) > _MOST_MOVES:
        return None
    letters = "".join(letters * count for letters, count in runs)
    if set(letters) <= set("NESW"):
        return Moves(letters.translate(_COMPASS))
    letters = letters.removeprefix("S").removesuffix("E")  # among other moves, these are the marks
    return Moves(letters) if set(letters) <= set(MOVES) else None


def _runs_in(phrase: str) -> list[tuple[str, int]] | None:
    """Each run of letters in a phrase, and how often it is to be made."""
    tokens = [_meaning(one) for one in _TOKEN.findall(phrase) if one not in _FILLER]
    counts_come_first = bool(tokens) and (
        isinstance(tokens[0], int) or re.search(r"(?<![a-z0-9])[0-9]+[a-z]", phrase) is not None
    )
    counts_come_first &= not (tokens and isinstance(tokens[-1], int))
    # Read from the end at which each count follows its move.
    order = -1 if counts_come_first else 1
    runs: list[tuple[str, int]] = []
    may_be_counted = False
    for token in tokens[::order]:
        if token is None or (isinstance(token, int) and not may_be_counted):
            return None
        if isinstance(token, int):
            letters = runs.pop()[0]
            runs += [(letters[:-1], 1), (letters[-1], token)]
        else:
            runs.append((token[::order], 1))
        may_be_counted = isinstance(token, str)
    return [(letters[::order], count) for letters, count in runs[::order]]


def _meaning(token: str) -> str | int | None:
    """The letters or the count that a word stands for."""
    if re.fullmatch("[0-9]{1,7}", token):
        return int(token)
    if token in _COUNTS:
        return _COUNTS[token]
    token = token.removesuffix("s").removesuffix("ward") if "ward" in token else token
    token = token.strip("x")  # as in Rx3 and 3xR
    letters = _WORDS.get(token, token).upper()
    return letters if re.fullmatch("[URDL]+|[NESW]+", letters) else None
