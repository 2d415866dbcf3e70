"""Turns declared options into a command's flags. Values stay text; the library checks them."""

import textwrap
from collections.abc import Callable, Container, Iterable
from typing import Any

import click

from hedgerow.cli.console import emit
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import Option, nearest

_INDENT = 27
_ALL_HELP = "hedgerow.all_help"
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
    """A command that takes declared options as flags, and lists them in groups under headings.

    Where only some are `common`, `--help` lists those and `--help-all` lists them all.
    """

    def __init__(
        self, *given: Any, groups: dict[str, Iterable[Option]], common: Container[str], **named: Any
    ) -> None:
        super().__init__(*given, **named)
        first = {option.name: heading for heading in reversed(groups) for option in groups[heading]}
        self._common = common
        self._groups = {
            heading: [_flag(option) for option in options if first[option.name] == heading]
            for heading, options in groups.items()
        }
        self.params += [flag for flags in self._groups.values() for flag in flags]
        for flag in self.params:
            if isinstance(flag, click.Option) and not flag.is_flag and not flag.multiple:
                flag.multiple, flag.callback = True, _only_value

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        grouped = [flag for flags in self._groups.values() for flag in flags]
        own = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and p not in grouped]
        groups = {"Options": own, **self._groups}
        if self._common and not ctx.meta.get(_ALL_HELP):
            helps = [flag for flag in own if flag.is_eager]
            flags = (*(flag for flag in own if not flag.is_eager), *grouped)
            groups = {"Options": [*(flag for flag in flags if flag.name in self._common), *helps]}
        for heading, flags_under_it in groups.items():
            formatter.write(f"\n{heading.replace('_', ' ')}:\n")
            for spelled, text in filter(None, (f.get_help_record(ctx) for f in flags_under_it)):
                # Click's own wrapping would break `aldous-broder` in two.
                lines = textwrap.wrap(
                    text, max(formatter.width - _INDENT, 30), break_on_hyphens=False
                )
                formatter.write(
                    f"  {spelled} ".ljust(_INDENT) + f"\n{' ' * _INDENT}".join(lines) + "\n"
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, list(args))  # Click empties the list
        except click.NoSuchOption as error:  # Click would suggest several, and hidden ones too
            shown = (p for p in self.params if isinstance(p, click.Option) and not p.hidden)
            names = [name for flag in shown for name in flag.opts if name.startswith("--")]
            typed = _as_typed(error.option_name, args)
            near = nearest(typed.lstrip("-"), [name[2:] for name in names])
            # Given it as a possibility, Click would drop a name that is spelled very differently.
            advice = f" Did you mean '--{near}'?" if near else ""
            raise click.UsageError(f"No such option {typed!r}.{advice}", ctx) from None


def _as_typed(unknown: str, args: list[str]) -> str:
    """An unknown flag in full. Of `-width`, with its one dash, Click reports only `-w`."""
    flags = [one.partition("=")[0] for one in args]
    if unknown in flags:
        return unknown
    return next((one for one in flags if one.startswith(unknown)), unknown)


def _all_help(context: click.Context) -> str:
    context.meta[_ALL_HELP] = True
    return context.get_help()


def _only_value(_: click.Context, flag: click.Parameter, values: tuple[str, ...]) -> str | None:
    """A flag's one value. Click would keep the last of several, and say nothing."""
    different = list(dict.fromkeys(values))
    if len(different) > 1:
        both = " and ".join(map(quoted, different[:2]))
        raise MazeError(
            "{opts} is given twice, as {both}; give it once",
            flag.name,
            opts=flag.opts[-1],
            both=both,
        )
    return different[0] if different else None


def command(
    common: str = "", **groups: Iterable[Option]
) -> Callable[[Callable[..., None]], click.Command]:
    """Make a function a command. `common` has the names that most people need, with spaces."""

    def decorate(run: Callable[..., None]) -> click.Command:
        made = with_help(click.command(cls=Command, groups=groups, common=common.split())(run))
        with_all = showing("--help-all", "Show every option.", _all_help)
        decorated: click.Command = with_all(made) if common else made
        return decorated

    return decorate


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
