"""Serving other computers: the link that admits them, and the check of its key."""

import ipaddress
import secrets
import socket

import psutil
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEY = "key"


def new_key() -> str:
    return secrets.token_urlsafe(12)


def reachable(listener: socket.socket) -> str:
    """A listener's address for a link. If it listens everywhere, that is this computer's."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        cards = (name for name, card in psutil.net_if_stats().items() if card.isup)
        found = [
            one.address
            for name in cards
            for one in psutil.net_if_addrs().get(name, ())
            if one.family == listener.family and not ipaddress.ip_address(one.address).is_link_local
        ]
        host = min(found, key=_rank)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _rank(address: str) -> list[bool]:
    """An address's rank: home and school networks come before containers and tunnels."""
    is_own = ipaddress.ip_address(address).is_loopback
    return [is_own, *(not address.startswith(start) for start in ("192.168.", "10.", "172."))]


class RequireKey:
    """Admits only requests with the key, which a link carries first and a cookie after that."""

    def __init__(self, app: ASGIApp, key: str) -> None:
        self._app, self._key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, cookie = HTTPConnection(scope), f"hedgerow-{scope['server'][1]}"
        in_link = self._is_key(request.query_params.get(KEY, ""))

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and in_link:
                value = f"{cookie}={self._key}; Path=/; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", value)
            await send(message)

        if in_link or self._is_key(request.cookies.get(cookie, "")):
            return await self._app(scope, receive, with_cookie)
        detail = "this server needs its key; open the link that “hedgerow serve” printed"
        is_page = request.url.path == "/"
        refusal = (
            PlainTextResponse(detail, 403) if is_page else JSONResponse({"detail": detail}, 403)
        )
        await refusal(scope, receive, send)

    def _is_key(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self._key.encode())
