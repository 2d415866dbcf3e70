"""`hedgerow score`"""

import json
from typing import Any

import click

from hedgerow.analysis.answers import judging
from hedgerow.cli import mazes
from hedgerow.cli.console import emit, standard_input
from hedgerow.cli.flags import command
from hedgerow.support import extras, files
from hedgerow.support.options import Values, parse_options

_HEADINGS = {"split": "Split", "size": "Size", "solution_length": "Length in cells"}
_COLUMNS = "{:<16}{:>9}{:>10}{:>17}{:>9}{:>10}\n"
_NOTES = {
    "unanswered": "Mazes in these splits that have no reply, and are not counted",
    "unreadable": "Replies with no final answer that can be read, which count as wrong",
    "in_another_unit": "Replies that are right only in the other unit, which count as wrong",
}


@command(Answers=judging.OPTIONS)
@click.argument("folder")
@click.argument("replies")
@mazes.as_json
def score(folder: str, replies: str, as_json: bool, **options: Any) -> None:
    """Score a model's replies to a data set, by split, size and solution length.

    REPLIES is a JSON Lines file, or - for standard input. Each line has a row's "recipe" and the
    model's whole "reply". Replies are held to the unit that the set's prompts ask for.

    \b
    hedgerow score mazes/ replies.jsonl
    hedgerow score mazes/ replies.jsonl --json
    """
    extras.require("pyarrow", "filelock")
    from hedgerow.dataset import scoring

    source = standard_input() if replies == "-" else replies
    wanted = parse_options(judging.OPTIONS, options, "score")
    figures = scoring.score(files.as_path(folder), source, **wanted)
    emit(json.dumps(figures) + "\n" if as_json else _as_text(figures))


def _as_text(figures: Values) -> str:
    text = _COLUMNS.format("", "Mazes", "Accuracy", "95% interval", "Optimal", "Progress")
    text += _line("All", figures["all"])
    for name, heading in _HEADINGS.items():
        text += f"\n{heading}\n"
        text += "".join(_line(f"  {group}", own) for group, own in figures[name].items())
    text += f"\nReplies: {figures['replies']:,}, counted in {figures['unit'] or 'either unit'}\n"
    return text + "".join(
        f"{note}: {figures[name]:,}\n" for name, note in _NOTES.items() if figures[name]
    )


def _line(name: str, own: Values) -> str:
    return _COLUMNS.format(
        name,
        f"{own['mazes']:,}",
        f"{own['accuracy']:.1%}",
        "{:.1%} to {:.1%}".format(*own["interval"]),
        f"{own['optimal']:.1%}",
        f"{own['progress']:.2f}",
    )
