"""The time of `deal` and `solve` beside that in another installed release, on the same deals.

    python bench/release.py OTHER_VENV/bin/python

The two take turns at a few hundred deals each, so that a noisy machine slows both alike. Times
are processor time on one thread, Python included.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

import castle
from report import FIRST_DEAL, duration, print_table

DEALS = {
    "beleaguered-castle": 100_000,
    "streets-and-alleys": 100_000,
    "citadel": 100_000,
    "beetle": 20_000,
    "klondike draw=1": 10_000,
    "klondike": 10_000,
    **dict.fromkeys(["freecell", "bakers-game", "stronghold", "siegecraft", "forecell"], 20_000),
    **dict.fromkeys(["eight-off", "seahaven-towers", "exiled-kings"], 20_000),
}
TURN = 250


class Run(NamedTuple):
    verdict: str
    seconds: float
    deal_seconds: float
    moves: int


def serve() -> None:
    """Answers each line of the input with the runs of those deals."""
    for line in sys.stdin:
        game, numbers, seconds, shorten = json.loads(line)
        started = time.thread_time()
        boards = [castle.deal(game, number) for number in numbers]
        dealing = (time.thread_time() - started) / len(boards)
        limits, runs = castle.Limits(seconds=seconds), []
        for board in boards:
            started = time.thread_time()
            result = castle.solve(board, limits, shorten=shorten)
            taken = time.thread_time() - started
            runs.append(Run(result.verdict, taken, dealing, len(result.moves)))
        print(json.dumps(runs), flush=True)


def ask(worker: subprocess.Popen[str], *request: object) -> list[Run]:
    print(json.dumps(request), file=worker.stdin, flush=True)
    return [Run(*run) for run in json.loads(worker.stdout.readline())]


def compared(ours: float, theirs: float) -> str:
    return f"{duration(ours)}, {theirs / ours:.2f}"


def mean_moves(runs: list[Run]) -> str:
    lengths = [run.moves for run in runs if run.moves]
    return f"{statistics.mean(lengths):.1f}" if lengths else "none"


def rows(args: argparse.Namespace, here, there) -> Iterator[list[object]]:
    for game in args.games:
        numbers = range(args.first, args.first + max(1, round(DEALS[game] * args.scale)))
        ours, theirs = [], []
        for at in range(0, len(numbers), TURN):
            turn = [f"ms{number}" for number in numbers[at : at + TURN]]
            sides = [(ours, here, castle.Limits().seconds), (theirs, there, args.seconds)]
            # The first to meet a slow deal pays for the system's fresh memory.
            for runs, worker, seconds in sides[:: -1 if at // TURN % 2 else 1]:
                runs.extend(ask(worker, game, turn, seconds, args.shorten))
        for number, our, their in zip(numbers, ours, theirs, strict=True):
            if {our.verdict, their.verdict} == {"winnable", "lost"}:
                sys.exit(f"{game} {number} is {our.verdict} here, and {their.verdict} there")
        both = (ours, theirs)
        yield [
            castle.Rules.named(game).title,
            f"{len(numbers):,}",
            *(
                compared(*(figure([run.seconds for run in runs]) for runs in both))
                for figure in (sum, statistics.median, max)
            ),
            compared(*(statistics.median(run.deal_seconds for run in runs) for runs in both)),
            ", ".join(map(mean_moves, both)),
            ", ".join(str(sum(run.verdict == "unsettled" for run in runs)) for runs in both),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="a Python with the other release")
    parser.add_argument("--games", nargs="+", choices=DEALS, default=list(DEALS))
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each count of deals")
    parser.add_argument("--seconds", type=float, default=30, help="the other's limit for a deal")
    parser.add_argument("--shorten", action="store_true", help="time `solve(shorten=True)`")
    args = parser.parse_args()

    def start(python: str) -> subprocess.Popen[str]:
        pipe = subprocess.PIPE
        return subprocess.Popen([python, __file__, "--serve"], stdin=pipe, stdout=pipe, text=True)

    print(
        f"Deals from ms{args.first}. Each time is ours, then how many times less than the other's."
    )
    with start(sys.executable) as here, start(args.python) as there:
        heading = (
            "Game | Deals | Total | Median | Slowest | `deal` | Moves: here, there | Unsettled"
        )
        print_table(heading, rows(args, here, there))


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
