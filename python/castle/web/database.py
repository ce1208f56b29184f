"""The accounts file: its schema, its version, and the files that it must not be taken for."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from castle import StoreError
from castle.files.sqlite import is_cut_short, read_header

FILE_NAME = "accounts.sqlite3"
APPLICATION_ID = int.from_bytes(b"CstA", "big")
VERSION = 1
WAIT = 5.0  # Seconds, for a lock. The page gives up after 10, and should hear the reason first.

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS sign_ins (
    token_hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    expires INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS daily_wins (
    player INTEGER NOT NULL REFERENCES players,
    date TEXT NOT NULL,
    game TEXT NOT NULL,
    moves TEXT NOT NULL,
    PRIMARY KEY (player, date, game)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Database:
    def __init__(self, folder: Path) -> None:
        self._path = folder.absolute() / FILE_NAME
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            os.close(os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o600))
            header = read_header(self._path)
        except OSError as error:
            reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise StoreError(f"accounts cannot be kept in {folder}: {reason}") from None
        if header:
            self._check(*header)
        with self.transaction() as connection:
            if not header:
                connection.executescript(_SCHEMA)
            connection.execute("SELECT 1 FROM players, sign_ins, daily_wins LIMIT 1")
            if is_cut_short(self._path, connection):
                raise StoreError(f"{self._path} is damaged: the file is cut short")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        # SQLite would make a new one. A URI can forbid that, but cannot name every Windows path.
        if not self._path.is_file():
            raise StoreError(f"{self._path} is gone")
        try:
            with closing(sqlite3.connect(self._path, timeout=WAIT)) as connection, connection:
                yield connection
        except sqlite3.Error as error:
            raise StoreError(f"{self._path}: {error}") from None

    def _check(self, application: int, version: int) -> None:
        if application != APPLICATION_ID:
            raise StoreError(f"{self._path} is not a castle accounts file; it was left as it is")
        if version != VERSION:
            raise StoreError(
                f"{self._path} has format {version}, and this castle reads format {VERSION}; "
                "upgrade castle to use it"
            )
