"""Every preset on the same range of deals: how many are winnable, and how soon they are settled."""

import argparse
import csv
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import castle
from report import FIRST_DEAL, duration, percentile, print_table
from shares import share

GAMES = [*map(str, castle.Rules.presets())]
GAMES[GAMES.index("spider") : GAMES.index("spider")] = ["spider suits=1", "spider suits=2"]
REFERENCE = Path(__file__).parents[1] / "tests/data/games.csv"


def timed(board: castle.Board, seconds: float) -> tuple[castle.Result, float]:
    started = time.thread_time()
    result = castle.solve(board, castle.Limits(seconds=seconds))
    taken = time.thread_time() - started
    if result.verdict == "winnable":
        castle.verify(board, result.moves)
    return result, taken


def rows(args: argparse.Namespace) -> Iterator[list[object]]:
    for game in args.games:
        numbers = range(args.first, args.first + args.deals)
        runs = [timed(castle.deal(game, f"pysol:{number}"), args.seconds) for number in numbers]
        verdicts = Counter(result.verdict for result, _ in runs)
        times = [taken for _, taken in runs]
        lengths = [len(result.moves) for result, _ in runs if result.moves]
        yield [
            f"`{game}`",
            f"{len(runs):,}",
            share(verdicts["winnable"], len(runs)),
            verdicts["unsettled"],
            duration(percentile(times, 50)),
            duration(statistics.mean(times)),
            statistics.median_low(lengths) if lengths else "",
        ]


def check_reference(seconds: float) -> None:
    with REFERENCE.open() as file:
        known = [row for row in csv.DictReader(file) if not castle.Rules.named(row["game"]).takes]
    unsettled: Counter[str] = Counter()
    for row in known:
        result, _ = timed(castle.deal(row["game"], row["deal"]), seconds)
        if result.verdict == "unsettled":
            unsettled[row["game"]] += 1
        elif result.verdict != row["verdict"]:
            raise SystemExit(f"{row} is {result.verdict} here")
    print(f"None of {len(known):,} verdicts differs. {unsettled.total()} are unsettled:")
    print_table("Game | Unsettled", unsettled.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=GAMES)
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--deals", type=int, default=1000, help="how many of each game")
    parser.add_argument("--seconds", type=float, default=1, help="the limit for a deal")
    parser.add_argument(
        "--reference", action="store_true", help="solve the building games' known deals instead"
    )
    args = parser.parse_args()
    if args.reference:
        return check_reference(args.seconds)
    print_table("Game | Deals | Won, 95% interval | Unsettled | Median | Mean | Moves", rows(args))


if __name__ == "__main__":
    main()
