"""`hedgerow serve`"""

import io
import sys
import threading
from urllib.parse import urlencode

import click

from hedgerow.algorithms.own.loading import script_in
from hedgerow.cli.console import say
from hedgerow.cli.flags import command
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import flag, parse_options, whole, words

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
def serve(algorithms: tuple[str, ...], **given: object) -> None:
    """Open the maze page: make, watch, solve and play. Only this computer can reach it.

    With --host, so can whoever has the link or the QR code that it prints.

    \b
    hedgerow serve
    hedgerow serve --port 8123 --no-browser
    hedgerow serve --host 0.0.0.0
    hedgerow serve --algorithm mine.py:depth_first
    """
    import webbrowser

    from hedgerow.web import classroom, own
    from hedgerow.web.server import HOST, listen, run

    options = parse_options(_OPTIONS, given, "the server")
    scripts = []
    for text in algorithms:
        if not (script := script_in(text)):
            raise MazeError(
                "your own algorithm looks like mine.py:depth_first, not {text}", text=quoted(text)
            )
        scripts.append(script)
    offered = own.offer(scripts)
    listener = listen(options["host"] or HOST, options["port"])
    key = classroom.new_key() if options["host"] else None
    site, query = f"http://{classroom.reachable(listener)}/", {classroom.KEY: key} if key else {}
    say(f"Hedgerow is at {_link(site, query)} (Ctrl-C stops it)")
    if key:
        say(_qr_code(_link(site, query)))
    if options["browser"]:
        if offered:
            query |= {"view": "watch", "algorithm": next(iter(offered))}
        address = _link(site, query)
        # In a thread, as a browser that runs in the terminal does not return.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    run(listener, offered, key)


def _link(site: str, query: dict[str, str]) -> str:
    return f"{site}?{urlencode(query)}" if query else site


def _qr_code(link: str) -> str:
    """A link as a QR code in blocks, which a terminal is told to show light on dark."""
    import segno

    segno.make_qr(link).terminal(text := io.StringIO(), compact=True, border=2)
    ink, reset = ("\x1b[97;40m", "\x1b[0m") if sys.stderr.isatty() else ("", "")
    return "\n".join(ink + line + reset for line in text.getvalue().splitlines())
