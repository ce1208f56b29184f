"""Puts the routes, the guards and the page together."""

from __future__ import annotations

import datetime as dt
import logging
import mimetypes
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from castle import StoreError
from castle.web.accounts import Accounts
from castle.web.bodies import in_words
from castle.web.guards import Guards
from castle.web.host import STATUSES, detail
from castle.web.players import player_routes
from castle.web.proxy import Proxy
from castle.web.searches import Searches
from castle.web.served import daily_routes, table_routes


def utc_today() -> dt.date:
    return dt.datetime.now(dt.UTC).date()


def create_app(
    data: Path,
    host: str = "127.0.0.1",
    today: Callable[[], dt.date] = utc_today,
    proxy: Proxy | None = None,
) -> FastAPI:
    """The table, with its accounts in the folder `data`, for a server that listens on `host`."""
    accounts = Accounts(data)
    app = FastAPI(openapi_url=None)  # FastAPI's own pages would load scripts from elsewhere.
    app.state.searches = Searches()
    app.add_middleware(Guards, host=host, proxy=proxy)
    if proxy:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=list(proxy.trusted))
    is_secure = proxy is not None and proxy.is_secure
    app.include_router(table_routes(), prefix="/api")
    app.include_router(player_routes(accounts, today, is_secure), prefix="/api")
    app.include_router(daily_routes(accounts, today), prefix="/api")
    # Some systems list .js as plain text, which no browser runs as a module.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))

    async def refused(status: int, request: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"detail": detail(error)}, status)

    for kind, status in STATUSES.items():
        app.add_exception_handler(kind, partial(refused, status))

    @app.exception_handler(RequestValidationError)
    async def bad_shape(request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]  # FastAPI's own answer would quote the body, password and all.
        return JSONResponse({"detail": in_words(first)}, 422)

    @app.exception_handler(StoreError)
    async def store_failed(request: Request, error: StoreError) -> JSONResponse:
        logging.getLogger(__name__).error("castle: %s", error)
        return JSONResponse({"detail": "the accounts file cannot be used just now"}, 503)

    return app
