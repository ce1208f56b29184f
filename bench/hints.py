"""How long a player waits for a hint that has to be searched for, and how far hints lead."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import mean

import castle
from castle import Board, Verdict
from report import FIRST_DEAL, duration, heading, percentile, row

MOST_MOVES = 60
STRAY_CHANCE = 0.2


def positions(game: str, number: int) -> Iterator[Board]:
    """The deal, and a later board of a player who mostly follows the solver's line."""
    chance, board = random.Random(number), castle.deal(game, f"pysol:{number}")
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


def led(board: Board) -> int:
    """The length of a game in which each hint comes from a new `Game`."""
    moves = 0
    while not board.is_won:
        if (move := castle.Game(board).hint().move) is None:
            raise SystemExit(f"hints gave out on this board:\n{board}")
        board, moves = board.play(move), moves + 1
    return moves


def print_lengths(games: list[str], numbers: range) -> None:
    print(f"\nMean moves to the win, on the deals of {numbers[0]}..{numbers[-1]} that have a hint")
    heading("Game | Deals | `solve` | `shorten=True` | Hints, one `Game` | A new one each move")
    for game in games:
        lengths = []
        for board in (castle.deal(game, f"pysol:{number}") for number in numbers):
            if plan := castle.Game(board).hint().moves:
                plain, short = castle.solve(board), castle.solve(board, shorten=True)
                lengths.append((len(plain.moves), len(short.moves), len(plan), led(board)))
        means = (f"{mean(column):.1f}" for column in zip(*lengths, strict=True))
        row(f"`{game}`", len(lengths), *means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["klondike", "klondike draw=1", "beetle"])
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--deals", type=int, default=5_000, help="each gives two hints")
    parser.add_argument("--played", type=int, default=100, help="deals to play out by hints")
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
    if args.played:
        print_lengths(args.games, range(args.first, args.first + args.played))


if __name__ == "__main__":
    main()
