"""Klondike beside lonelybot (github.com/vuonghy2442/lonelybot), on the same deals."""

import argparse
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import castle
from castle import Board, Verdict
from report import FIRST_DEAL, duration, heading, row

_SUITS = "HDCS"
_VERDICTS = {"Solvable": Verdict.winnable, "Impossible": Verdict.lost}


class Run(NamedTuple):
    verdict: Verdict
    seconds: float


def exact_seed(board: Board) -> int:
    """The number from which lonelybot's "exact" shuffle deals this board."""
    dealt = [card for pile in (*board.rows, board.stock) for card in pile]
    deck = [4 * (card.rank - 1) + _SUITS.index(str(card)[-1]) for card in dealt]
    seed = 0
    for last in range(len(deck) - 1, 0, -1):
        place = deck.index(last)
        seed = seed * (last + 1) + place
        deck[place] = deck[last]
    return seed


def solve(binary: str | Path, board: Board, seconds: float) -> Run:
    """The time is what lonelybot reports for its search, so starting the process is free.

    A deal that it does not settle counts as the limit.
    """
    command = [str(binary), "solve", "exact", str(exact_seed(board)), str(board.rules.draw)]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds, check=True)
    except subprocess.TimeoutExpired:
        return Run(Verdict.unsettled, seconds)
    taken = re.search(r"^Run in (\S+) ms", done.stdout, re.MULTILINE)
    outcome = re.search(f"^({'|'.join(_VERDICTS)})", done.stdout, re.MULTILINE)
    if not (taken and outcome):
        raise RuntimeError(f"lonelybot gave no verdict: {(done.stdout + done.stderr).strip()}")
    return Run(_VERDICTS[outcome[1]], float(taken[1]) / 1000)


def solve_here(board: Board) -> Run:
    started = time.perf_counter()
    verdict = castle.solve(board).verdict
    return Run(verdict, time.perf_counter() - started)


def compare(binary: str, draw: int, numbers: range, seconds: float) -> None:
    boards = [castle.deal(f"klondike draw={draw}", number) for number in numbers]
    ours = [solve_here(board) for board in boards]
    theirs = [solve(binary, board, seconds) for board in boards]
    for board, here, there in zip(boards, ours, theirs, strict=True):
        if {here.verdict, there.verdict} == {Verdict.winnable, Verdict.lost}:
            raise SystemExit(f"deal {board.number} is {here.verdict} here, {there.verdict} there")
    our_total = sum(run.seconds for run in ours)
    for name, runs in (("castle", ours), (f"lonelybot, {seconds:g} s a deal", theirs)):
        times = [run.seconds for run in runs]
        unsettled = sum(run.verdict == Verdict.unsettled for run in runs)
        figures = map(duration, (statistics.median(times), max(times), sum(times)))
        row(draw, name, unsettled, *figures, f"{sum(times) / our_total:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="lonelybot's command line program, lonecli")
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--draws", type=int, nargs="+", choices=(1, 2, 3), default=(1, 3))
    parser.add_argument("--seconds", type=float, default=5, help="lonelybot's limit for a deal")
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.deals)
    print(f"Deals {numbers[0]}..{numbers[-1]}")
    heading("Draw | Solver | Unsettled | Median | Slowest | Total | Times as long")
    for draw in args.draws:
        compare(args.binary, draw, numbers, args.seconds)


if __name__ == "__main__":
    main()
