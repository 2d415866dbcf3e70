"""Turns declared options into a command's flags. Values stay text; the library checks them."""

import textwrap
from collections.abc import Callable, Iterable
from typing import Any

import click

from hedgerow.cli.console import emit
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import Option

_INDENT = 27
_METAVARS = {"integer": "N", "number": "X", "string": "TEXT"}


def showing(name: str, help: str, text: Callable[[click.Context], str]) -> Callable[[Any], Any]:
    """A flag that prints a text and ends. Click's own do not expect a closed or full output."""

    def show(context: click.Context, _: click.Parameter, asked: bool) -> None:
        if asked:
            emit(f"{text(context)}\n")
            context.exit()

    return click.option(
        name, is_flag=True, is_eager=True, expose_value=False, callback=show, help=help
    )


with_help = showing("--help", "Show this message.", click.Context.get_help)


class Command(click.Command):
    """Takes declared options as flags, and lists each group of them under its own heading."""

    def __init__(self, *given: Any, groups: dict[str, Iterable[Option]], **named: Any) -> None:
        super().__init__(*given, **named)
        first = {option.name: heading for heading in reversed(groups) for option in groups[heading]}
        self._groups = {
            heading: [_flag(option) for option in options if first[option.name] == heading]
            for heading, options in groups.items()
        }
        self.params += [flag for flags in self._groups.values() for flag in flags]
        for flag in self.params:
            if isinstance(flag, click.Option) and not flag.is_flag and not flag.multiple:
                flag.multiple, flag.callback = True, _only_value

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        grouped = {flag for flags in self._groups.values() for flag in flags}
        own = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and p not in grouped]
        for heading, flags in {"Options": own, **self._groups}.items():
            formatter.write(f"\n{heading.replace('_', ' ')}:\n")
            for spelled, text in filter(None, (flag.get_help_record(ctx) for flag in flags)):
                # Click's own wrapping would break `aldous-broder` in two.
                lines = textwrap.wrap(
                    text, max(formatter.width - _INDENT, 30), break_on_hyphens=False
                )
                formatter.write(
                    f"  {spelled} ".ljust(_INDENT) + f"\n{' ' * _INDENT}".join(lines) + "\n"
                )


def _only_value(_: click.Context, flag: click.Parameter, values: tuple[str, ...]) -> str | None:
    """Click would keep the last of several values, and say nothing."""
    different = list(dict.fromkeys(values))
    if len(different) > 1:
        both = " and ".join(map(quoted, different[:2]))
        raise MazeError(f"{flag.opts[-1]} is given twice, as {both}; give it once", flag.name)
    return different[0] if different else None


def command(**groups: Iterable[Option]) -> Callable[[Callable[..., None]], click.Command]:
    return lambda run: with_help(click.command(cls=Command, groups=groups)(run))


def _flag(option: Option) -> click.Option:
    name, kind = option.name.replace("_", "-"), option.schema["type"]
    text = option.help
    if "enum" in option.schema:
        names = (f"{n} (default)" if n == option.default else n for n in option.schema["enum"])
        text += f" One of: {', '.join(names)}."
    if kind == "boolean":
        spelled = f"--{name}/--no-{name}" if option.default else f"--{name}"
        return click.Option([spelled], is_flag=True, default=None, help=text)
    metavar = "FILE" if option.names_file else _METAVARS[kind]
    return click.Option(
        [f"--{name}"], metavar=metavar, help=text, hidden=not option.control.section
    )
