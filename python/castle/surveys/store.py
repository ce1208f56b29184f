"""Keeps a survey's verdicts, and tells which deals need no solving."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from itertools import repeat

from castle.model import shuffles
from castle.surveys.database import Database
from castle.surveys.numbers import CHUNK, Deals
from castle.surveys.task import UNSETTLED, Answer, Search

SERIES = tuple(shuffles.SERIES)
"""A prefix is stored as its index here. The order never changes."""
SAVE_EVERY = 0.5

# The runs that searched at least as far as this one will. NULL is no limit, on either side.
_RUNS_AS_DEEP = """
    SELECT id FROM runs WHERE strategy = ?
    AND (max_nodes IS NULL OR max_nodes >= ?)
    AND (max_seconds IS NULL OR max_seconds >= ?)
    AND (max_memory IS NULL OR max_memory >= ?)"""
_RECORD = f"""
    INSERT INTO deals VALUES (?, ?, ?, ?)
    ON CONFLICT (series, seed) DO UPDATE SET verdict = excluded.verdict, run = excluded.run
    WHERE verdict = {UNSETTLED} AND (excluded.verdict != {UNSETTLED} OR run NOT IN ({{}}))"""


class Store:
    """One run's use of a store. Verdicts are saved in batches, and on closing."""

    def __init__(self, path: str | os.PathLike[str], search: Search) -> None:
        self._database = Database(path, search.rules)
        limits = search.limits
        self._settings = (search.strategy, limits.nodes, limits.seconds, limits.memory)
        self._version = search.solver_version
        self._run: int | None = None
        self._started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self._unsaved: list[tuple[Deals, bytes]] = []
        self._saved_at = time.monotonic()
        self._cpu_seconds = 0.0

    def known(self, deals: Deals) -> dict[int, int]:
        """By seed, the verdicts that this run could not improve on."""

        def read(db: sqlite3.Connection) -> dict[int, int]:
            as_deep = self._runs_as_deep(db)
            return {
                int(seed): verdict
                for seed, verdict, run in _rows(db, deals)
                if verdict != UNSETTLED or run in as_deep
            }

        return self._database.transact(read)

    def add(self, deals: Deals, answer: Answer) -> None:
        self._unsaved.append((deals, answer.verdicts))
        self._cpu_seconds += answer.cpu_seconds

    def save_if_due(self) -> None:
        if time.monotonic() - self._saved_at >= SAVE_EVERY:
            self._save()

    def close(self) -> None:
        try:
            self._save()
        finally:
            self._database.close()

    def _save(self) -> None:
        if self._unsaved:
            self._run = self._database.transact(self._write, write=True)
            self._unsaved, self._saved_at = [], time.monotonic()

    def _write(self, db: sqlite3.Connection) -> int | None:
        """Writing the same verdicts again changes nothing, so an interrupted save can be redone."""
        run = db.execute(
            "REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (self._run, self._started, self._version, *self._settings, self._cpu_seconds),
        ).lastrowid
        record = _RECORD.format(", ".join(map(str, self._runs_as_deep(db))))
        for (prefix, seeds), verdicts in self._unsaved:
            series = SERIES.index(prefix)
            db.executemany(record, zip(repeat(series), map(_key, seeds), verdicts, repeat(run)))
        return run

    def _runs_as_deep(self, db: sqlite3.Connection) -> set[int]:
        return {run for (run,) in db.execute(_RUNS_AS_DEEP, self._settings)}


def verdicts_of(database: Database, deals: Deals) -> Iterator[tuple[str, int, int]]:
    """The prefix, seed and verdict of those of the deals that the store holds."""
    held = database.transact(lambda db: {int(row[0]): row[1] for row in _rows(db, deals)})
    return ((deals.prefix, seed, held[seed]) for seed in deals.seeds if seed in held)


def all_verdicts(database: Database) -> Iterator[tuple[str, int, int]]:
    """The prefix, seed and verdict of every deal, read in pages so that runs can go on writing."""
    after = (-1, -1)

    def next_page(db: sqlite3.Connection) -> list[tuple[int, int, int]]:
        return db.execute(
            "SELECT series, seed, verdict FROM deals WHERE (series, seed) > (?, ?) "
            f"ORDER BY series, seed LIMIT {CHUNK}",
            after,
        ).fetchall()

    while page := database.transact(next_page):
        yield from ((SERIES[series], int(seed), verdict) for series, seed, verdict in page)
        after = page[-1][:2]


def _rows(db: sqlite3.Connection, deals: Deals) -> Iterator[tuple[int | str, int, int]]:
    """The seed, verdict and run of the deals, and perhaps of some between them."""
    series, low, high = SERIES.index(deals.prefix), min(deals.seeds), max(deals.seeds)
    is_dense = high - low < 4 * len(deals.seeds)
    for first, last in [(low, high)] if is_dense else [(seed, seed) for seed in deals.seeds]:
        yield from db.execute(
            "SELECT seed, verdict, run FROM deals WHERE series = ? AND seed BETWEEN ? AND ?",
            (series, _key(first), _key(last)),
        )


def _key(seed: int) -> int | str:
    return seed if seed < 2**63 else f"{seed:021}"
