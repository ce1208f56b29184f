"""Players, their sign-ins and their daily wins."""

from __future__ import annotations

import datetime as dt
import hashlib
import secrets
import time
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from castle import BadValue, Move
from castle.web.database import Database

LONGEST_NAME = 32
SHORTEST_PASSWORD = 8
SIGN_IN_SECONDS = 90 * 24 * 3600
ONE_DAY = dt.timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str


class Accounts:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)
        self._hasher = PasswordHasher()
        self._hashing = BoundedSemaphore(2)  # Each hash takes 64 MiB.

    def create(self, name: str, password: str) -> Player | None:
        """A new player, or None if the name is taken."""
        name = " ".join(name.split())
        if not 1 <= len(name) <= LONGEST_NAME or not name.isprintable():
            raise BadValue(f"a name has 1 to {LONGEST_NAME} characters, all of them printable")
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
                self._hasher.verify(row[2], _normal(password))
        except (VerificationError, InvalidHashError):
            return None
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

    def has_won(self, player: Player, game: str, day: dt.date) -> bool:
        with self._database.transaction() as db:
            query = "SELECT 1 FROM daily_wins WHERE player = ? AND date = ? AND game = ?"
            return db.execute(query, (player.id, day.isoformat(), game)).fetchone() is not None

    def streak(self, player: Player, today: dt.date) -> int:
        """Days in a row with a win in any game. Today does not break it while it lasts."""
        with self._database.transaction() as db:
            rows = db.execute("SELECT date FROM daily_wins WHERE player = ?", (player.id,))
            days = {dt.date.fromisoformat(text) for (text,) in rows}
        last, length = today if today in days else today - ONE_DAY, 0
        while last - length * ONE_DAY in days:
            length += 1
        return length

    def _hash(self, password: str) -> str:
        with self._hashing:
            return self._hasher.hash(_normal(password))


def fold(name: str) -> str:
    """The form in which two names count as the same."""
    return " ".join(_normal(name).casefold().split())


def _normal(text: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", text)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
