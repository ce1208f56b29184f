"""Proves each loss of a range of deals within a time limit, and checks the proofs."""

import argparse
import statistics
import time
from collections.abc import Callable

import castle
from castle import Limits, Rules, Verdict
from report import FIRST_DEAL, duration, heading, percentile, row

GAMES = [*map(str, Rules.presets()), "klondike draw=1"]


def spread(values: list[float], show: Callable[[float], str]) -> str:
    if not values:
        return ""
    return " / ".join(map(show, (statistics.median(values), percentile(values, 99), max(values))))


def size(count: float) -> str:
    return f"{count:.0f} B" if count < 1000 else f"{count / 1000:,.0f} kB"


def measure(rules: Rules, deals: range, limits: Limits) -> list[object]:
    boards = (castle.deal(rules, f"pysol:{number}") for number in deals)
    lost = [board for board in boards if castle.solve(board).verdict == Verdict.lost]
    making, sizes, checking, unproved = [], [], [], []
    for board in lost:
        start = time.process_time()
        if (proof := castle.prove(board, limits)) is None:
            unproved.append(board.number)
            continue
        text, made = proof.dumps(), time.process_time()
        castle.verify_lost(board, castle.Proof.loads(text))
        checking.append(time.process_time() - made)
        making.append(made - start)
        sizes.append(len(text))
    return [
        rules.title,
        f"{len(lost):,}",
        f"{len(sizes) / len(lost):.2%}" if lost else "",
        spread(making, duration),
        spread(sizes, size),
        spread(checking, duration),
        " ".join(map(str, unproved[:3])) + " ..." * (len(unproved) > 3),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    parser.add_argument("--seconds", type=float, default=5, help="for making each proof")
    args = parser.parse_args()
    print("Each cell of three has the median, the 99th percentile and the most.")
    heading("Game | Lost | Proved | Making | Size | Checking | Without a proof")
    deals, limits = range(args.first, args.first + args.deals), Limits(seconds=args.seconds)
    for game in args.games:
        row(*measure(Rules.named(game), deals, limits))


if __name__ == "__main__":
    main()
