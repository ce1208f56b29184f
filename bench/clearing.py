"""Golf, Black Hole, TriPeaks and Pyramid: times beside black-hole-solver, or the winnable shares.

black-hole-solver is on PyPI, and needs the C library of github.com/shlomif/black-hole-solitaire.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module

import castle
from castle import Board, Verdict
from report import FIRST_DEAL, duration, heading, row
from shares import share

GAMES = ("golf", "black-hole", "tripeaks", "pyramid")
_THEIR_GAMES = {"golf": "golf", "black-hole": "black_hole"}
_THEIR_VERDICTS = {0: Verdict.winnable, 8: Verdict.lost}


def solve_here(board: Board) -> Verdict:
    return castle.solve(board).verdict


def solve_there(boards: list[Board]) -> tuple[list[Verdict], float]:
    """Its library is loaded, and its text is written, before the clock starts."""
    rules, loaded = boards[0].rules, import_module("black_hole_solver").BlackHoleSolver()
    texts = {board: _their_text(board) for board in boards}

    def solve(board: Board) -> Verdict:
        solver = loaded.new_bhs_user_handle()
        solver.read_board(texts[board], _THEIR_GAMES[rules.name], True, rules.wrap)
        return _THEIR_VERDICTS[solver.resume_solution()]

    return timed(solve, boards)


def _their_text(board: Board) -> str:
    talon = [f"Talon: {' '.join(board.stock)}"] * board.rules.has_stock
    return "\n".join([*talon, f"Foundations: {board.waste[-1]}", *map(" ".join, board.rows), ""])


def timed(
    solve: Callable[[Board], Verdict], boards: Iterable[Board]
) -> tuple[list[Verdict], float]:
    started = time.process_time()
    verdicts = list(map(solve, boards))
    return verdicts, time.process_time() - started


def compare(game: str, numbers: range) -> None:
    boards = [castle.deal(game, number) for number in numbers]
    (ours, here), (theirs, there) = timed(solve_here, boards), solve_there(boards)
    for number, our, their in zip(numbers, ours, theirs, strict=True):
        if our != their:
            raise SystemExit(f"{game} {number} is {our} here, {their} there")
    row(game, duration(here), duration(there), f"{there / here:,.0f}")


def survey(game: str, numbers: range) -> None:
    verdicts, seconds = timed(solve_here, (castle.deal(game, number) for number in numbers))
    counts = Counter(verdicts)
    won, mean = counts[Verdict.winnable], duration(seconds / len(numbers))
    row(game, f"{won:,}", share(won, len(numbers)), counts[Verdict.unsettled], mean)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--shares", action="store_true", help="count wins, without the other solver"
    )
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--deals", type=int, default=200)
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.deals)
    print(f"Deals {numbers[0]}..{numbers[-1]}, in CPU time")
    if args.shares:
        heading("Game | Winnable | Share | Unsettled | Mean, with dealing")
    else:
        heading("Game | castle | black-hole-solver | Times as long")
    for game in args.games:
        if args.shares:
            survey(game, numbers)
        elif game in _THEIR_GAMES:
            compare(game, numbers)


if __name__ == "__main__":
    main()
