"""The application, and the socket that it listens on."""

import errno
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

from hedgerow.support.errors import MazeError, parts_of
from hedgerow.support.languages import speaking
from hedgerow.web import own, routes, workers
from hedgerow.web.sentences import in_language
from hedgerow.web.uploads import Uploads

HOST = "127.0.0.1"
_LONGEST_LINK = 2_000_000  # bytes; a link may carry a mask or a whole maze
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def create_app(offered: own.Offered) -> Starlette:
    page = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    app = Starlette(
        routes=[*routes.ROUTES, Mount("/", page)],
        # Another site's page cannot reach this server by pointing its own name here.
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])],
        exception_handlers={MazeError: _refuse, HTTPException: _refuse},
        lifespan=_lifespan,
    )
    app.state.offered, app.state.uploads = offered, Uploads()
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
    assert isinstance(error, MazeError)
    refusal: dict[str, object] = {"detail": str(error), "option": error.option}
    if request.headers.get("x-hedgerow-page"):
        with speaking(routes.language_of(request)):
            refusal["parts"] = parts_of(in_language(error.marked))
    return JSONResponse(refusal, error.status if isinstance(error, workers.HttpError) else 400)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    await workers.warm_up()
    yield


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        fault = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise MazeError(f"port {port} {fault}; choose another with --port, or --port 0") from error


def run(listener: socket.socket, offered: own.Offered) -> None:
    config = uvicorn.Config(
        create_app(offered),
        http="h11",
        h11_max_incomplete_event_size=_LONGEST_LINK,
        headers=list(_HEADERS.items()),
        log_level="warning",
        timeout_graceful_shutdown=1,
    )
    # Without this, a reply's second packet waits for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    uvicorn.Server(config).run([listener])
