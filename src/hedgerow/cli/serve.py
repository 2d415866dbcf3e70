"""`hedgerow serve`"""

import threading

from hedgerow.cli.console import say
from hedgerow.cli.flags import command
from hedgerow.support.options import flag, parse_options, whole

_OPTIONS = (
    whole("port", "The port: 8000 by default, and 0 takes a free one.", 0, 65535, 8000),
    flag("browser", "Open the page in a browser.", True),
)


@command(Server=_OPTIONS)
def serve(**given: object) -> None:
    """Open the maze page: make, watch, solve and play. Only this computer can reach it.

    \b
    hedgerow serve
    hedgerow serve --port 8123 --no-browser
    """
    import webbrowser

    from hedgerow.web.server import listen, run

    options = parse_options(_OPTIONS, given, "the server")
    listener = listen(options["port"])
    address = "http://{}:{}/".format(*listener.getsockname())
    say(f"Hedgerow is at {address} (Ctrl-C stops it)")
    if options["browser"]:
        # In a thread, as a browser that runs in the terminal does not return.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    run(listener)
