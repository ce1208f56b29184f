"""How long a player waits for a hint that has to be searched for."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator

import castle
from castle import Board, Verdict
from report import FIRST_DEAL, duration, heading, percentile, row

MOST_MOVES = 60
STRAY_CHANCE = 0.2


def positions(game: str, number: int) -> Iterator[Board]:
    """The deal, and a later board of a player who mostly follows the solver's line."""
    chance, board = random.Random(number), castle.deal(game, number)
    yield board
    line = list(castle.solve(board, castle.Limits.DEALING).moves)
    for _ in range(chance.randint(1, MOST_MOVES)):
        if not (moves := board.legal_moves()):
            break
        if line and chance.random() >= STRAY_CHANCE:
            board = board.play(line.pop(0))
        else:
            board = board.play(chance.choice(moves))
            line = list(castle.solve(board, castle.Limits.DEALING).moves) if line else []
    yield board


def ask(board: Board) -> tuple[Verdict, float]:
    """A new game each time, since a game that knows a win gives further hints for nothing."""
    game = castle.Game(board)
    started = time.thread_time()
    verdict = game.hint().verdict
    return verdict, time.thread_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["klondike", "klondike draw=1", "beetle"])
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--deals", type=int, default=5_000, help="each gives two hints")
    args = parser.parse_args()
    numbers = range(args.first, args.first + args.deals)
    print(f"Deals {numbers[0]}..{numbers[-1]}, in processor time")
    heading("Game | Hints | Lost | Unsettled | Median | 99% | 99.9% | Slowest")
    for game in args.games:
        asked = [ask(board) for number in numbers for board in positions(game, number)]
        verdicts, times = Counter(verdict for verdict, _ in asked), [taken for _, taken in asked]
        counts = (len(asked), verdicts[Verdict.lost], verdicts[Verdict.unsettled])
        figures = (duration(percentile(times, percent)) for percent in (50, 99, 99.9, 100))
        row(f"`{game}`", *(f"{count:,}" for count in counts), *figures)


if __name__ == "__main__":
    main()
