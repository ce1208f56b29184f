"""The hardest castle deals known, as dealt and with their rows and suits shuffled."""

import argparse
import csv
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import castle
from castle import Board, Verdict
from castle.model.cards import card_of
from report import duration, print_table


def shuffled(board: Board, rng: random.Random) -> Board:
    suits = rng.sample(range(4), 4)
    rows = [[card_of(card.rank, suits[card.suit]) for card in row] for row in board.rows]
    foundations = [board.foundations[suits.index(suit)] for suit in range(4)]
    return Board(board.rules, rng.sample(rows, len(rows)), foundations)


def rows(shuffles: int) -> Iterator[list[object]]:
    with (Path(__file__).parents[1] / "tests/data/hardest.csv").open() as file:
        known = list(csv.DictReader(file))
    rng = random.Random(1)
    for deal in known:
        dealt = castle.deal(deal["game"], deal["deal"])
        boards = [dealt, *(shuffled(dealt, rng) for _ in range(shuffles))]
        first, *others = results = list(map(castle.solve, boards))
        for board, result in zip(boards, results, strict=True):
            if result.verdict != deal["verdict"]:
                sys.exit(f"{board!r} is {result.verdict}, and should be {deal['verdict']}")
            if result.verdict == Verdict.winnable:
                castle.verify(board, result.moves)
        yield [
            dealt.rules.title,
            f"`{dealt.number}`",
            first.verdict,
            len(first.moves) or "",
            duration(first.seconds),
            duration(max(result.seconds for result in others)),
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shuffles", type=int, default=10, help="for each deal")
    heading = "Game | Deal | Verdict | Moves | Time | Slowest shuffle"
    print_table(heading, rows(max(1, parser.parse_args().shuffles)))


if __name__ == "__main__":
    main()
