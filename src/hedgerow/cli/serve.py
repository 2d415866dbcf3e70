"""`hedgerow serve`"""

import io
import sys
import threading
from urllib.parse import urlencode

import click

from hedgerow.cli.console import say
from hedgerow.cli.flags import command
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import flag, parse_options, whole, words
from hedgerow.support.own_code import running
from hedgerow.support.own_code.loading import Script, script_in

_OPTIONS = (
    whole("port", "The port: 8000 by default, and 0 takes a free one.", 0, 65535, 8000),
    words(
        "host", "Serve a classroom at this address of the computer; 0.0.0.0 is all of them.", 255
    ),
    flag("browser", "Open the page in a browser.", True),
)


@command(Server=_OPTIONS)
@click.option(
    *("--algorithm", "algorithms"),
    multiple=True,
    metavar="FILE",
    help="Your own algorithm, as FILE.py:FUNCTION. Repeat for more.",
)
@click.option(
    *("--solver", "solvers"),
    multiple=True,
    metavar="FILE",
    help="Your own solver, as FILE.py:FUNCTION. Repeat for more.",
)
def serve(algorithms: tuple[str, ...], solvers: tuple[str, ...], **given: object) -> None:
    """Open the maze page: make, watch, solve and play. Only this computer can reach it.

    With --host, so can whoever has the link or the QR code that it prints.

    \b
    hedgerow serve
    hedgerow serve --port 8123 --no-browser
    hedgerow serve --host 0.0.0.0
    hedgerow serve --algorithm mine.py:depth_first
    hedgerow serve --solver mine.py:flood
    """
    import webbrowser

    from hedgerow.web import classroom, own
    from hedgerow.web.server import HOST, listen, run

    options = parse_options(_OPTIONS, given, "the server")
    scripts = [_script(text, running.ALGORITHM) for text in algorithms]
    scripts += [_script(text, running.SOLVER) for text in solvers]
    offered = own.offer(scripts)
    listener = listen(options["host"] or HOST, options["port"])
    key = classroom.new_key() if options["host"] else None
    site, query = f"http://{classroom.reachable(listener)}/", {classroom.KEY: key} if key else {}
    say(f"Hedgerow is at {_link(site, query)} (Ctrl-C stops it)")
    if key:
        say(_qr_code(_link(site, query)))
    if options["browser"]:
        if offered:
            firsts = {script.role.option: key for key, script in reversed(list(offered.items()))}
            query |= {"view": "watch", **firsts}
        address = _link(site, query)
        # In a thread, as a browser that runs in the terminal does not return.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    run(listener, offered, key)


def _script(text: str, role: running.Role) -> Script:
    script = script_in(text, role)
    if not script:
        raise MazeError(
            "your own {role} looks like mine.py:{name}, not {text}",
            role=role.option,
            name=role.example,
            text=quoted(text),
        )
    return script


def _link(site: str, query: dict[str, str]) -> str:
    return f"{site}?{urlencode(query)}" if query else site


def _qr_code(link: str) -> str:
    """A link as a QR code in blocks, which a terminal is told to show light on dark."""
    import segno

    segno.make_qr(link).terminal(text := io.StringIO(), compact=True, border=2)
    ink, reset = ("\x1b[97;40m", "\x1b[0m") if sys.stderr.isatty() else ("", "")
    return "\n".join(ink + line + reset for line in text.getvalue().splitlines())
