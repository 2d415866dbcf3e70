"""The application, and the socket that it listens on."""

import errno
import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.languages import speaking
from hedgerow.support.messages import Message
from hedgerow.web import catalogue, own, routes, workers
from hedgerow.web.carvings import Carvings
from hedgerow.web.classroom import RequireKey
from hedgerow.web.lanes import Lane
from hedgerow.web.uploads import LostFileError, Uploads

HOST = "127.0.0.1"
_LONGEST_LINK = 2_000_000  # bytes; a link may carry a mask or a whole maze
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def create_app(offered: own.Offered, key: str | None = None) -> Starlette:
    """The application, which serves whoever has the key, or with none only this computer."""
    # Windows takes these from its registry, where a script may be plain text, which would not run.
    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)
    # Another site's page cannot reach this server by pointing its own name here.
    guard = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    app = Starlette(
        routes=[*routes.ROUTES, Mount("/", page)],
        middleware=[Middleware(RequireKey, key=key) if key else guard],
        exception_handlers={MazeError: _refuse, HTTPException: _refuse},
        lifespan=_lifespan,
    )
    app.state.offered, app.state.uploads, app.state.key = offered, Uploads(), key
    app.state.carvings = Carvings(offered)
    app.state.light, app.state.heavy = Lane(2, 2), Lane(workers.MOST_AT_ONCE, 2 if key else 8)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
    assert isinstance(error, MazeError)
    refusal: dict[str, object] = {"detail": str(error), "option": error.option}
    if request.headers.get("x-hedgerow-page"):
        with speaking(routes.language_of(request)):
            refusal["parts"] = catalogue.in_parts(error.message)
        refusal["isLost"] = isinstance(error, LostFileError)
    return JSONResponse(refusal, error.status if isinstance(error, workers.HttpError) else 400)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    await workers.warm_up()
    yield


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
            raise MazeError(
                "{host} is not an address of this computer; 0.0.0.0 stands for all that it has",
                "host",
                host=quoted(host),
            ) from error
        assert isinstance(error, OSError)
        if error.errno == errno.EADDRINUSE:
            fault = Message("port {port} is in use", port=port)
        else:
            fault = Message("port {port} is not allowed", port=port)
        raise MazeError("{fault}; choose another with --port, or --port 0", fault=fault) from error


def run(listener: socket.socket, offered: own.Offered, key: str | None) -> None:
    config = uvicorn.Config(
        create_app(offered, key),
        proxy_headers=False,
        http="h11",
        h11_max_incomplete_event_size=_LONGEST_LINK,
        headers=list(_HEADERS.items()),
        log_level="warning",
        timeout_graceful_shutdown=1,
    )
    # Without this, a reply's second packet waits for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    uvicorn.Server(config).run([listener])
