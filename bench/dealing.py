"""How much the dealing and hint limits settle, and how long winnable deals and hints take."""

import argparse
import math
import random
import time

import castle
from castle import Game, Limits, Verdict
from castle.model.rules import PRESETS
from report import CASTLE_GAMES, FIRST_DEAL, percentile, print_table

GAMES = (*CASTLE_GAMES, "freecell", "exiled-kings", "beetle", "klondike")


def spread(times: list[float]) -> str:
    """The median, the 99th percentile and the largest."""
    return " / ".join(f"{percentile(times, percent):,.1f}" for percent in (50, 99, 100))


def settling(game: str, deals: int) -> list[str]:
    boards = (castle.deal(game, f"pysol:{FIRST_DEAL + n}") for n in range(deals))
    nodes = [
        math.inf if result.verdict == Verdict.unsettled else result.nodes
        for result in castle.solve_many(boards, Limits.HINT)
    ]
    limits = (Limits.DEALING, Limits.HINT)
    return [f"{sum(n <= limit.nodes for n in nodes) / deals:.2%}" for limit in limits]


def dealing(game: str, seeds: int) -> list[object]:
    shuffles, times = [], []
    for seed in range(seeds):
        started = time.perf_counter()
        shuffles.append(castle.winnable(game, seed).shuffles)
        times.append(1000 * (time.perf_counter() - started))
    return [max(shuffles), spread(times)]


def hinting(game: str, games: int) -> list[object]:
    """Follows hints from a new `Game` each time; one position in five also tries a stray move."""
    times: list[float] = []

    def hint(board: castle.Board) -> castle.Move | None:
        started = time.perf_counter()
        move = Game(board).hint().move
        times.append(1000 * (time.perf_counter() - started))
        return move

    won, chance = 0, random.Random(0)
    for seed in range(games):
        board, seen = castle.winnable(game, seed).board, set()
        while board not in seen and not board.is_won and (move := hint(board)):
            if chance.random() < 0.2:
                hint(board.play(chance.choice(board.legal_moves())))
            seen.add(board)
            board = board.play(move)
        won += board.is_won
    return [f"{won} of {games}", spread(times)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=PRESETS, default=GAMES)
    parser.add_argument("--deals", type=int, default=10_000, help="deals to settle at each limit")
    parser.add_argument("--seeds", type=int, default=1_000, help="calls of winnable()")
    parser.add_argument("--played", type=int, default=20, help="games to win through hints")
    args = parser.parse_args()

    print(f"DEALING is {Limits.DEALING.nodes:,} nodes, and HINT {Limits.HINT.nodes:,}")
    print_table(
        "Game | `DEALING` settles | `HINT` settles | Most shuffles | `winnable()`, ms"
        " | Won by hints | `hint()`, ms",
        (
            [
                PRESETS[game].title,
                *settling(game, args.deals),
                *dealing(game, args.seeds),
                *hinting(game, args.played),
            ]
            for game in args.games
        ),
    )


if __name__ == "__main__":
    main()
