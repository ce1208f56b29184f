"""Players, their sign-ins and their daily wins."""

from __future__ import annotations

import asyncio
import datetime as dt
import hashlib
import secrets
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import BoundedSemaphore
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from castle import BadValue, Move
from castle.web.database import Database
from castle.web.names import checked_name, fold, normal

T = TypeVar("T")

SHORTEST_PASSWORD = 8
SIGN_IN_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str


class Accounts:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self._hasher = PasswordHasher()
        self._hashing = BoundedSemaphore(2)  # Each hash takes 64 MiB.
        self._threads = ThreadPoolExecutor(16, thread_name_prefix="castle-accounts")

    async def apart(self, work: Callable[..., T], *arguments: object) -> T:
        """Use the accounts on threads of their own, so that a locked file holds up no play."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    def create(self, name: str, password: str) -> Player | None:
        """A new player, or None if the name is taken."""
        name = checked_name(name)
        if len(password) < SHORTEST_PASSWORD:
            raise BadValue(f"a password needs at least {SHORTEST_PASSWORD} characters")
        hashed = self._hash(password)
        with self._database.transaction() as db:
            added = db.execute(
                "INSERT OR IGNORE INTO players VALUES (NULL, ?, ?, ?)", (name, fold(name), hashed)
            )
            return Player(added.lastrowid, name) if added.rowcount and added.lastrowid else None

    def check(self, name: str, password: str) -> Player | None:
        """The player with this name and password, if there is one."""
        with self._database.transaction() as db:
            row = db.execute(
                "SELECT id, name, password_hash FROM players WHERE folded_name = ?", (fold(name),)
            ).fetchone()
        if row is None:
            self._hash(password)  # An unknown name takes as long as a wrong password.
            return None
        try:
            with self._hashing:
                self._hasher.verify(row[2], normal(password))
        except (VerificationError, InvalidHashError):
            return None
        if self._hasher.check_needs_rehash(row[2]):
            hashed = self._hash(password)
            with self._database.transaction() as db:
                db.execute("UPDATE players SET password_hash = ? WHERE id = ?", (hashed, row[0]))
        return Player(*row[:2])

    def sign_in(self, player: Player) -> str:
        """A token for the cookie. Only its hash is kept, so the file signs nobody in."""
        token, now = secrets.token_urlsafe(32), int(time.time())
        with self._database.transaction() as db:
            db.execute("DELETE FROM sign_ins WHERE expires <= ?", (now,))
            db.execute(
                "INSERT INTO sign_ins VALUES (?, ?, ?)",
                (_digest(token), player.id, now + SIGN_IN_SECONDS),
            )
        return token

    def sign_out(self, token: str) -> None:
        with self._database.transaction() as db:
            db.execute("DELETE FROM sign_ins WHERE token_hash = ?", (_digest(token),))

    def signed_in(self, token: str) -> Player | None:
        with self._database.transaction() as db:
            row = db.execute(
                "SELECT id, name FROM sign_ins JOIN players ON id = player "
                "WHERE token_hash = ? AND expires > ?",
                (_digest(token), time.time()),
            ).fetchone()
        return Player(*row) if row else None

    def record_win(self, player: Player, game: str, day: dt.date, moves: Iterable[Move]) -> None:
        """The first win of a board is the one that is kept."""
        with self._database.transaction() as db:
            db.execute(
                "INSERT OR IGNORE INTO daily_wins VALUES (?, ?, ?, ?)",
                (player.id, day.isoformat(), game, "\n".join(map(str, moves))),
            )

    def wins(self, player: Player) -> dict[dt.date, list[str]]:
        """The games won on each day."""
        wins: dict[dt.date, list[str]] = {}
        with self._database.transaction() as db:
            query = "SELECT date, game FROM daily_wins WHERE player = ?"
            for date, game in db.execute(query, (player.id,)):
                wins.setdefault(dt.date.fromisoformat(date), []).append(game)
        return wins

    def _hash(self, password: str) -> str:
        with self._hashing:
            return self._hasher.hash(normal(password))


@dataclass(frozen=True, slots=True)
class Account:
    """One player's record of daily wins."""

    accounts: Accounts
    player: Player

    @property
    def name(self) -> str:
        return self.player.name

    async def wins(self) -> dict[dt.date, list[str]]:
        return await self.accounts.apart(self.accounts.wins, self.player)

    async def add(self, game: str, day: dt.date, moves: Iterable[Move]) -> None:
        await self.accounts.apart(self.accounts.record_win, self.player, game, day, moves)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
