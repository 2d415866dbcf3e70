"""`hedgerow serve`"""

import threading

import click

from hedgerow.algorithms.own.loading import script_in
from hedgerow.cli.console import say
from hedgerow.cli.flags import command
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import flag, parse_options, whole

_OPTIONS = (
    whole("port", "The port: 8000 by default, and 0 takes a free one.", 0, 65535, 8000),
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

    \b
    hedgerow serve
    hedgerow serve --port 8123 --no-browser
    hedgerow serve --algorithm mine.py:depth_first
    """
    import webbrowser

    from hedgerow.web import own
    from hedgerow.web.server import listen, run

    options = parse_options(_OPTIONS, given, "the server")
    scripts = []
    for text in algorithms:
        if not (script := script_in(text)):
            raise MazeError(
                f"your own algorithm looks like mine.py:depth_first, not {quoted(text)}"
            )
        scripts.append(script)
    offered = own.offer(scripts)
    listener = listen(options["port"])
    address = "http://{}:{}/".format(*listener.getsockname())
    say(f"Hedgerow is at {address} (Ctrl-C stops it)")
    if options["browser"]:
        address += f"?view=watch&algorithm={next(iter(offered))}" if offered else ""
        # In a thread, as a browser that runs in the terminal does not return.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    run(listener, offered)
