"""How solve_many scales, and how much of its work needs the GIL."""

import argparse
import statistics
import time
from collections.abc import Iterator

import castle
from report import CASTLE_GAMES, FIRST_DEAL, duration, print_table

# Otherwise one deal can outlast all the rest, and no number of threads would help.
LIMITS = castle.Limits.HINT


def timed(boards: list[castle.Board], threads: int) -> tuple[float, float]:
    """Seconds on the clock, and CPU seconds of the calling thread: no other takes the GIL."""
    clock, cpu = time.perf_counter(), time.thread_time()
    for _ in castle.solve_many(boards, LIMITS, threads=threads):
        pass
    return time.perf_counter() - clock, time.thread_time() - cpu


def rows(args: argparse.Namespace) -> Iterator[tuple[str, ...]]:
    for game in args.games:
        boards = [castle.deal(game, f"pysol:{args.first + i}") for i in range(args.deals)]
        pairs = [(timed(boards, 1), timed(boards, 2)) for _ in range(args.repeats)]
        one = statistics.median(alone[0] for alone, _ in pairs)
        two = statistics.median(both[0] for _, both in pairs)
        gil = statistics.median(both[1] for _, both in pairs)
        times = duration(one), duration(two), f"{one / two:.2f}"
        yield boards[0].rules.title, *times, duration(gil / args.deals), f"{(one - gil) / gil:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=CASTLE_GAMES)
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=3)
    heading = "Game | One thread | Two | Gain | Under the GIL, a deal | Threads that feeds"
    print_table(heading, rows(parser.parse_args()))


if __name__ == "__main__":
    main()
