"""How much the dealing and hint limits settle, and how long winnable deals and hints take."""

import argparse
import random
import time
from collections import Counter

import castle
from castle import Game, Limits, Verdict
from castle.model.rules import PRESETS
from report import percentile, print_table

FIRST_DEAL = 100_001


def spread(values: list[float], form: str) -> list[str]:
    """The median, the 99th percentile and the largest."""
    return [format(percentile(values, percent), form) for percent in (50, 99, 100)]


def settling(game: str, limit: str, deals: int) -> list[object]:
    boards = (castle.deal(game, FIRST_DEAL + n) for n in range(deals))
    counts = Counter(result.verdict for result in castle.solve_many(boards, getattr(Limits, limit)))
    shares = [100 * counts[verdict] / deals for verdict in Verdict]
    return [PRESETS[game].title, f"`{limit}`", *(f"{x:.2f}" for x in (*shares, 100 - shares[-1]))]


def dealing(game: str, seeds: int) -> list[object]:
    shuffles, times = [], []
    for seed in range(seeds):
        started = time.perf_counter()
        shuffles.append(castle.winnable(game, seed).shuffles)
        times.append(1000 * (time.perf_counter() - started))
    return [PRESETS[game].title, *spread(shuffles, "d"), *spread(times, ",.1f")]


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
    return [PRESETS[game].title, f"{won} of {games}", f"{len(times):,}", *spread(times, ",.1f")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--deals", type=int, default=10_000, help="deals to settle at each limit")
    parser.add_argument("--seeds", type=int, default=1_000, help="calls of winnable()")
    parser.add_argument("--played", type=int, default=100, help="games to win through hints")
    args = parser.parse_args()

    print(f"DEALING is {Limits.DEALING.nodes:,} nodes, and HINT {Limits.HINT.nodes:,}")
    print_table(
        "Game | Limit | Winnable % | Lost % | Unsettled % | Settled %",
        (settling(game, limit, args.deals) for game in args.games for limit in ("DEALING", "HINT")),
    )
    print_table(
        "`winnable()` | Shuffles: median | 99th | Most | ms: median | 99th | Most",
        (dealing(game, args.seeds) for game in args.games),
    )
    print_table(
        "`hint()` | Games won | Hints | ms: median | 99th | Most",
        (hinting(game, args.played) for game in args.games),
    )


if __name__ == "__main__":
    main()
