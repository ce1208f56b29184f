"""Short wins of Klondike beside Klondike-Solver's (github.com/ShootMe/Klondike-Solver).

Its own count has flips in it and no redeals, so its moves are replayed here and counted as ours.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import castle
from castle import Board, Limits
from castle.formats.solutions import read_solution
from castle.formats.steps import replay
from report import FIRST_DEAL, duration, heading, row


class Win(NamedTuple):
    length: int
    is_minimal: bool
    seconds: float


class Peer:
    """Klondike-Solver. It takes seconds a deal, so what it prints is kept in a file."""

    def __init__(self, binary: str, cache: Path | None) -> None:
        self._binary, self._cache = binary, cache
        self._printed: dict[str, str] = {}
        if cache and cache.exists():
            self._printed = json.loads(cache.read_text())

    def win(self, board: Board) -> Win | None:
        text = self._run(f"/DC {board.rules.draw} /D {digits(board)} /O 2 /MVS")
        if not text.startswith(("Minimal solution", "Solved")):
            return None
        moves, fault, _ = replay(board, read_solution(text.splitlines(), board.rules))
        if fault:
            raise SystemExit(f"Klondike-Solver's win of deal {board.number} fails: {fault}")
        ticks = int(text.partition("Took ")[2].split()[0])  # Of `clock`, though it says ms.
        return Win(len(moves), text.startswith("Minimal"), ticks / 1e6)

    def _run(self, options: str) -> str:
        if options not in self._printed:
            command = [self._binary, *options.split()]
            self._printed[options] = subprocess.check_output(command, text=True)
            if self._cache:
                self._cache.write_text(json.dumps(self._printed, indent=0))
        return self._printed[options]


def digits(board: Board) -> str:
    """The deck as Klondike-Solver deals it."""
    dealt = [pile[level] for level in range(7) for pile in board.rows[level:]]
    return "".join(f"{card.rank:02}{card.suit + 1}" for card in (*dealt, *board.stock))


def by_solve(board: Board, shorten: bool) -> Win:
    started = time.process_time()
    length = len(castle.solve(board, shorten=shorten).moves)
    return Win(length, False, time.process_time() - started)


def by_shortest(board: Board, limits: Limits) -> tuple[Win, int]:
    started = time.process_time()
    best = castle.shortest(board, limits)
    return Win(len(best.moves), best.is_optimal, time.process_time() - started), best.lower_bound


def compare(game: str, numbers: range, peer: Peer | None, limits: Limits) -> None:
    boards = [castle.deal(game, number) for number in numbers]
    boards = [board for board in boards if castle.solve(board).moves]
    theirs = {board: win for board in boards if peer and (win := peer.win(board))}
    if peer:
        print(f"\n`{game}`: Klondike-Solver wins {len(theirs)} of {len(boards)} winnable deals")
        boards = list(theirs)
    best = [by_shortest(board, limits) for board in boards]
    solvers = {
        "`solve`": [by_solve(board, False) for board in boards],
        "`shorten=True`": [by_solve(board, True) for board in boards],
        "`shortest`": [win for win, _ in best],
    }
    if peer:
        solvers["Klondike-Solver"] = list(theirs.values())
    par = solvers["Klondike-Solver" if peer else "`shortest`"]
    heading(f"`{game}` | Deals | Mean moves | Over the last line | Most over | Minimal | Mean time")
    for name, wins in solvers.items():
        over = [win.length - other.length for win, other in zip(wins, par, strict=True)]
        lengths = (f"{mean(win.length for win in wins):.2f}", f"{mean(over):+.2f}", max(over))
        seconds = duration(mean(win.seconds for win in wins))
        row(name, len(wins), *lengths, sum(win.is_minimal for win in wins), seconds)
    gaps = [win.length - bound for win, bound in best]
    print(f"\nThe bound is {mean(gaps):.2f} below the win on average, and {max(gaps)} at most")
    for board, (_, bound), other in zip(boards, best, par, strict=True):
        if bound > other.length:
            raise SystemExit(f"deal {board.number} is won in {other.length}, below the bound")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", help="KlondikeSolver; without it, castle runs alone")
    parser.add_argument("--cache", type=Path, help="a file for its answers, read on later runs")
    parser.add_argument("--games", nargs="+", default=["klondike", "klondike draw=1"])
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=5, help="the limit of `shortest`")
    parser.add_argument("--nodes", type=int, help="in place of --seconds, for a busy machine")
    args = parser.parse_args()
    peer = Peer(args.binary, args.cache) if args.binary else None
    for game in args.games if peer else ():
        if (rules := castle.Rules.named(game)) != castle.Rules.named("klondike", draw=rules.draw):
            parser.error(f"Klondike-Solver does not play {game}")
    limits = Limits(nodes=args.nodes, seconds=None) if args.nodes else Limits(seconds=args.seconds)
    numbers = range(args.first, args.first + args.deals)
    print(f"Deals {numbers[0]}..{numbers[-1]}, in processor time")
    for game in args.games:
        compare(game, numbers, peer, limits)


if __name__ == "__main__":
    main()
