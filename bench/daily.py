"""Checks that every day has a daily board. The exit status is 1 if one has none."""

import argparse
import datetime as dt
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import castle
from report import CASTLE_GAMES, duration, heading, row


class Resolved(NamedTuple):
    seconds: float
    day: dt.date
    shuffles: int


def resolve(game: str, day: dt.date) -> Resolved | None:
    """What the day's board takes in processor time, or None if it is not known."""
    started = time.process_time()
    try:
        found = castle.daily(game, day)
    except castle.NoWinnableDeal as error:
        print(error, file=sys.stderr)
        return None
    seconds = time.process_time() - started
    castle.verify(found.board, found.moves)
    return Resolved(seconds, day, found.shuffles)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=[*CASTLE_GAMES, "beetle", "klondike"])
    parser.add_argument("--first", type=dt.date.fromisoformat, default="2026-01-01")
    parser.add_argument("--last", type=dt.date.fromisoformat, default="2060-12-31")
    parser.add_argument("--processes", type=int, help="one for each core by default")
    args = parser.parse_args()
    days = [args.first + dt.timedelta(n) for n in range((args.last - args.first).days + 1)]

    print(f"{args.first} to {args.last}")
    heading("Game | Days resolved | Most shuffles | Median | Slowest | Slowest day")
    missing = 0
    with ProcessPoolExecutor(args.processes) as pool:
        for game in args.games:
            resolved = list(filter(None, pool.map(partial(resolve, game), days, chunksize=32)))
            missing += len(days) - len(resolved)
            slowest = max(resolved, default=Resolved(0, args.first, 0))
            row(
                castle.Rules.named(game).title,
                f"{len(resolved):,} of {len(days):,}",
                max((each.shuffles for each in resolved), default=0),
                duration(statistics.median(each.seconds for each in resolved or [slowest])),
                duration(slowest.seconds),
                slowest.day,
            )
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
