"""The HTTP API. Routes left out of the OpenAPI document serve only the page, and may change."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import hedgerow
from hedgerow import formats
from hedgerow.formats.spec import Format
from hedgerow.reading.text.legend import LEGEND
from hedgerow.support import languages
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message
from hedgerow.support.options import choice, distinct
from hedgerow.web import catalogue, lanes, own, replies, workers
from hedgerow.web.classroom import KEY
from hedgerow.web.queries import MAZE_OPTIONS, Query, format_options
from hedgerow.web.uploads import Uploads
from hedgerow.web.workers import HttpError

ROUTES: list[Route] = []
_DOCUMENTED: dict[str, Any] = {}

_LONGEST_HEADER = 4000
_AS_IT_IS = " ,:;()'"  # in a header, where other languages' letters must be escaped
_REFUSAL = {"description": "`detail` names the cause, and `option` the parameter at fault."}
_BODY = {"required": True, "content": {"application/octet-stream": {}}}


def _route(path: str, work: Callable[..., replies.Reply], *first: str, **described: Any) -> None:
    takes_body = "requestBody" in described

    async def answer(request: Request) -> Response:
        _require_own_site(request)
        state, client = request.app.state, request.client.host if request.client else ""
        body, query = [await _body(request)] if takes_body else [], _query(request)
        job = partial(work, *first, *body, query)
        async with state.carvings.of(query) as carved:
            setting = workers.Setting(state.offered, language_of(request), carved)
            if lanes.is_light(path, query):
                async with state.light.entered_by(client):
                    reply = await workers.perform_here(setting, job)
            else:
                turn = state.heavy.entered_by(client)
                reply = await workers.perform(request.is_disconnected, turn, setting, job)
        short = reply.recipe and len(reply.recipe) <= _LONGEST_HEADER
        headers = {"X-Maze-Recipe": str(reply.recipe)} if short else {}
        headers |= {"X-Maze-Remark": quote(reply.remark, _AS_IT_IS)} if reply.remark else {}
        return Response(reply.body, headers=headers, media_type=reply.media_type)

    _add(path, answer, described)


def _add(path: str, answer: Callable[[Request], Any], described: dict[str, Any]) -> None:
    method = "post" if "requestBody" in described else "get"
    ROUTES.append(Route(f"/api{path}", answer, methods=[method.upper()]))
    if "summary" in described:
        responses = {"200": {"description": described["summary"]}, "400": _REFUSAL}
        operation = {"operationId": path[1:].replace(".", "_"), "responses": responses}
        _DOCUMENTED[f"/api{path}"] = {method: operation | described}


def _immediate(path: str, content: Callable[[own.Offered], object]) -> None:
    async def answer(request: Request) -> Response:
        with languages.speaking(language_of(request)):
            return JSONResponse(content(request.app.state.offered))

    ROUTES.append(Route(path, answer))


async def _upload(request: Request) -> Response:
    _require_own_site(request)
    return JSONResponse({"token": request.app.state.uploads.keep(await _body(request))})


def language_of(request: Request) -> str:
    """The first of our languages that the page's user wants. Programs get English."""
    wanted = request.headers.get("x-hedgerow-page", "").lower().split(",")
    return next((name for one in wanted if (name := one.split("-")[0]) in languages.NAMES), "en")


def _require_own_site(request: Request) -> None:
    """Refuse another site's page. A browser says who is asking, and a program says nothing."""
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        is_own = site in ("same-origin", "none")
    else:
        page = headers.get("origin") or headers.get("referer")
        is_own = not page or f"{page}/".startswith(str(request.base_url))
    if not is_own:
        raise HttpError(403, "another site's page may not use this server")


def _query(request: Request) -> Query:
    """A request's parameters. An empty one counts as not given, as it does in a form."""
    query: Query = {}
    for name, value in request.query_params.multi_items():
        if name in query:
            raise MazeError("{name} is given twice", name, name=quoted(name))
        if value and not (name == KEY and request.app.state.key):
            query[name] = value
    uploads: Uploads = request.app.state.uploads
    return uploads.put_into(query)


async def _body(request: Request) -> bytes:
    too_large = Message(
        "this file is too large: the limit is {most:,} bytes", most=workers.BODY_BYTES
    )
    refusal = HttpError(413, too_large)
    if int(request.headers.get("content-length", 0)) > workers.BODY_BYTES:
        raise refusal
    body = bytearray()
    try:
        async for block in request.stream():
            body += block
            if len(body) > workers.BODY_BYTES:
                raise refusal
    except ClientDisconnect as error:
        raise MazeError("the upload was cut short") from error
    return bytes(body)


def _file_route(extension: str, held: list[Format]) -> None:
    named = choice("format", formats.FORMAT.help, (one.name for one in held))
    own = [one for one in distinct(map(format_options, held)) if one.name != "font"]  # a maze's too
    parameters = catalogue.parameters(MAZE_OPTIONS, [named], own)
    summary = "A format's files in a zip" if extension == "zip" else held[0].title
    _route(f"/maze.{extension}", replies.file, extension, summary=summary, parameters=parameters)


for _extension in dict.fromkeys(one.extension for one in formats.FORMATS.values()):
    _file_route(_extension, [f for f in formats.FORMATS.values() if f.extension == _extension])
_file_route("zip", list(formats.FORMATS.values()))
_route("/stats", replies.stats, summary="Statistics", parameters=catalogue.parameters(MAZE_OPTIONS))
_route("/mask", replies.mask, summary="The code of a picture, for `mask`", requestBody=_BODY)
_route(
    "/read",
    replies.read,
    summary="The parameters of a file's maze",
    requestBody=_BODY,
    parameters=catalogue.parameters([LEGEND]),
)
_add("/upload", _upload, {"summary": "The token of a font or an icon", "requestBody": _BODY})
_route("/open", replies.open_file)
_route("/check", replies.check)
_route("/scene", replies.scene)
_route("/cell", replies.cell)
_route("/game", replies.game)
_route("/walls", replies.walls_to_edit)
_route("/film", replies.film)
_route("/names", replies.class_list)
_route("/book", replies.puzzle_book)
_immediate("/api/options", catalogue.for_the_page)
_immediate("/api/own", own.version)
_ABOUT = {"title": "Hedgerow", "version": hedgerow.__version__}
_immediate("/openapi.json", lambda _: {"openapi": "3.1.0", "info": _ABOUT, "paths": _DOCUMENTED})
