"""Checks that every day has a daily board. The exit status is 1 if one has none."""

import argparse
import datetime as dt
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import castle
from castle.model.rules import PRESETS
from report import CASTLE_GAMES


def resolve(game: str, day: dt.date) -> tuple[int, float] | None:
    """The shuffles and the seconds that the day's board takes, or None if it is not known."""
    started = time.perf_counter()
    try:
        found = castle.daily(game, day)
    except castle.NoWinnableDeal as error:
        print(error, file=sys.stderr)
        return None
    seconds = time.perf_counter() - started
    castle.verify(found.board, found.moves)
    return found.shuffles, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=PRESETS, default=[*CASTLE_GAMES, "beetle"])
    parser.add_argument("--first", type=dt.date.fromisoformat, default="2026-01-01")
    parser.add_argument("--last", type=dt.date.fromisoformat, default="2060-12-31")
    parser.add_argument("--processes", type=int, help="one for each core by default")
    args = parser.parse_args()
    days = [args.first + dt.timedelta(n) for n in range((args.last - args.first).days + 1)]

    print(f"{args.first} to {args.last}\n")
    print("| Game | Days resolved | Most shuffles | Median ms | Slowest, seconds |")
    print("|---|---|---|---|---|")
    missing = 0
    with ProcessPoolExecutor(args.processes) as pool:
        for game in args.games:
            resolved = list(filter(None, pool.map(partial(resolve, game), days, chunksize=32)))
            missing += len(days) - len(resolved)
            shuffles, seconds = zip(*resolved or [(0, 0.0)], strict=True)
            print(
                f"| {PRESETS[game].title} | {len(resolved):,} of {len(days):,} | {max(shuffles)} "
                f"| {1000 * statistics.median(seconds):.1f} | {max(seconds):.2f} |",
                flush=True,
            )
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
