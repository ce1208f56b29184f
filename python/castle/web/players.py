"""The routes for signing up, in and out."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Callable

from fastapi import APIRouter, HTTPException, Request, Response

from castle.web.accounts import SIGN_IN_SECONDS, Account, Accounts, Player
from castle.web.bodies import Credentials
from castle.web.daily import standing
from castle.web.names import LONGEST_NAME, fold
from castle.web.throttle import Throttle
from castle.web.views import Json

COOKIE = "castle_sign_in"
# With no path, a browser sends the cookie only to `api/`, wherever a proxy has put that.
NO_PATH = ""
FREE_TRIES_A_NAME = 5
FREE_TRIES_AN_ADDRESS = 20


async def account_of(request: Request, accounts: Accounts) -> Account | None:
    token = _token(request)
    player = await accounts.apart(accounts.signed_in, token) if token else None
    return Account(accounts, player) if player else None


def player_routes(accounts: Accounts, today: Callable[[], dt.date], is_secure: bool) -> APIRouter:
    """`is_secure` says that players come by HTTPS, though a proxy hides it."""
    router = APIRouter()
    names, addresses = Throttle(FREE_TRIES_A_NAME), Throttle(FREE_TRIES_AN_ADDRESS)
    sign_ups = Throttle(FREE_TRIES_AN_ADDRESS)

    async def view(account: Account | None) -> Json:
        found = await standing(account, today())
        return {"name": found["name"], "streak": found["streak"]}

    async def admit(player: Player, request: Request, response: Response) -> Json:
        await accounts.apart(accounts.sign_out, _token(request))
        response.set_cookie(
            _cookie(request),
            await accounts.apart(accounts.sign_in, player),
            max_age=SIGN_IN_SECONDS,
            path=NO_PATH,
            httponly=True,
            samesite="strict",
            secure=is_secure or request.url.scheme == "https",
        )
        return await view(Account(accounts, player))

    @router.get("/player")
    async def player(request: Request) -> Json:
        return await view(await account_of(request, accounts))

    @router.get("/wins")
    async def wins(request: Request) -> Json:
        return await standing(await account_of(request, accounts), today())

    @router.post("/sign-up")
    async def sign_up(body: Credentials, request: Request, response: Response) -> Json:
        _refuse_for(sign_ups.attempt(_address(request)))
        if (player := await accounts.apart(accounts.create, body.name, body.password)) is None:
            raise HTTPException(409, "that name is taken")
        return await admit(player, request, response)

    @router.post("/sign-in")
    async def sign_in(body: Credentials, request: Request, response: Response) -> Json:
        name, address = fold(body.name)[: 4 * LONGEST_NAME], _address(request)
        _refuse_for(addresses.attempt(address))
        _refuse_for(names.attempt(name))
        if (player := await accounts.apart(accounts.check, body.name, body.password)) is None:
            raise HTTPException(401, "wrong name or password")
        names.forget(name)
        addresses.forgive(address)  # One's own account must not wipe out guesses at others.
        return await admit(player, request, response)

    @router.post("/sign-out")
    async def sign_out(request: Request, response: Response) -> Json:
        await accounts.apart(accounts.sign_out, _token(request))
        response.delete_cookie(_cookie(request), NO_PATH, secure=is_secure)
        return await view(None)

    return router


def _cookie(request: Request) -> str:
    """A browser shares a host's cookies among its ports, so each table names its own."""
    return f"{COOKIE}-{request.url.port or request.scope['server'][1]}"


def _token(request: Request) -> str:
    """A sign-in that a release stored has no port in its name."""
    return request.cookies.get(_cookie(request)) or request.cookies.get(COOKIE, "")


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _refuse_for(wait: float) -> None:
    if seconds := math.ceil(wait):
        reason = f"too many tries; wait {seconds} second{'s' * (seconds != 1)}"
        raise HTTPException(429, reason, {"Retry-After": str(seconds)})
