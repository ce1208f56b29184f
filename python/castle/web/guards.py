"""Checks that every request passes before a route sees it."""

from __future__ import annotations

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from castle.web.proxy import Proxy

MOST_BODY_BYTES = 64 * 1024

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guards:
    """Refuses foreign Host and Origin headers and large bodies. `host` is where we listen."""

    def __init__(self, app: ASGIApp, host: str, proxy: Proxy | None = None) -> None:
        self._app, self._proxy = app, proxy
        self._names = {"localhost", "127.0.0.1", "::1", host.lower()}
        address = _address(host)
        self._listens_everywhere = address is not None and address.is_unspecified
        if self._listens_everywhere:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_api = scope["path"].startswith("/api/")

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_RESPONSE_HEADERS)
                # An upgrade must not leave a browser with old modules beside new ones.
                headers["Cache-Control"] = "no-store" if is_api else "no-cache"
            await send(message)

        async def refuse(status: int, reason: str) -> None:
            await JSONResponse({"detail": reason}, status)(scope, receive, send_guarded)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not (ours := self._origins(host)):
            return await refuse(400, "this table does not answer to that host name")
        if any(origin.lower() not in ours for origin in headers.getlist("origin")) or (
            is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        ):
            return await refuse(403, "requests from other sites are refused")

        # The bytes are counted as they come, since a chunked body declares no length.
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > MOST_BODY_BYTES:
                return await refuse(413, f"a request may hold at most {MOST_BODY_BYTES:,} bytes")
            if not message.get("more_body"):
                return await self._app(scope, _replaying(bytes(body), receive), send_guarded)

    def _origins(self, host: str) -> list[str]:
        """The origins whose pages may call on this Host; none if it is not ours."""
        if not (match := _HOST.fullmatch(host)):
            return []
        name = match[1] or match[2]
        public = [self._proxy.origin] if self._proxy else []  # A proxy may send its own Host.
        # Another site can point a name of its own at this machine, but not a bare address.
        if name in self._names or (self._listens_everywhere and _address(name) is not None):
            return [f"http://{host}", f"https://{host}", *public]
        return public if self._proxy and name == self._proxy.name else []


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _replaying(body: bytes, receive: Receive) -> Receive:
    pending: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return pending.pop() if pending else await receive()

    return replay
