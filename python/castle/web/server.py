"""Serves the table under uvicorn."""

from __future__ import annotations

import errno
import socket
from collections.abc import Callable
from pathlib import Path

import platformdirs
import uvicorn
from fastapi import FastAPI

from castle import BadValue
from castle.web.app import create_app
from castle.web.proxy import Proxy


def serve(
    host: str,
    port: int,
    data: Path | None,
    on_ready: Callable[[str], None],
    proxy: Proxy | None = None,
) -> None:
    """Serve until interrupted. `on_ready` gets the table's address once it answers."""
    with listen(host, port) as listener:
        data = data or platformdirs.user_data_path("castle-solitaire", False)
        app = create_app(data, host, proxy=proxy)
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        Server(app, lambda: on_ready(url)).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError is a host name that cannot be encoded.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise BadValue(
                f"port {port} is in use, perhaps by another table; choose one with --port"
            ) from None
        raise BadValue(f"cannot listen on {host!r}, port {port}: {error}") from None
    # Without this, every answer on a kept connection waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self._searches, self._on_ready = app.state.searches, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._searches.close()  # First, or Ctrl-C would wait for them to finish.
        await super().shutdown(sockets)
