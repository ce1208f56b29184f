"""The cost of a step of `legal_moves` and `play`, beside that in another installed release.

    python bench/stepping.py --beside OTHER_VENV/bin/python

Both walk the same seeded games, in turns, and the best CPU time of each counts.
"""

import argparse
import json
import random
import subprocess
import sys
import time
import zlib

import castle
from report import CASTLE_GAMES, duration, print_table

GAMES = (*CASTLE_GAMES, "beetle", "klondike", "freecell")
FIRST_DEAL, STEPS_A_DEAL, ROUNDS = 100_001, 100, 5


def walk(game: str, deals: int) -> tuple[float, int]:
    """The seconds for a step of random play, and a checksum of the moves played."""
    boards = [castle.deal(game, f"pysol:{FIRST_DEAL + n}") for n in range(deals)]
    pick, played = random.Random(0).random, []
    started = time.process_time()
    for board in boards:
        for _ in range(STEPS_A_DEAL):
            if not (moves := board.legal_moves()):
                break
            move = moves[int(pick() * len(moves))]
            board = board.play(move)
            played.append(move)
    seconds = time.process_time() - started
    return seconds / len(played), zlib.crc32(" ".join(map(str, played)).encode())


def walk_in(python: str, game: str, deals: int) -> tuple[float, int] | None:
    """None if that release lacks the game."""
    command = [python, __file__, "--walk", game, "--deals", str(deals)]
    return json.loads(subprocess.check_output(command))


def compare(game: str, deals: int, other: str | None) -> list[str]:
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(walk_in(sys.executable, game, deals))
        theirs.append(other and walk_in(other, game, deals))
    seconds, checksum = min(ours)
    cells = [castle.Rules.named(game).title, duration(seconds)]
    if not all(theirs):
        return [*cells, "", ""]
    before, their_checksum = min(theirs)
    if checksum != their_checksum:
        sys.exit(f"the two releases played different moves in {game}")
    return [*cells, duration(before), f"{before / seconds:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="a Python with another release")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--walk", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.walk:
        try:
            print(json.dumps(walk(args.walk, args.deals)))
        except castle.RulesError:
            print("null")
        return
    rows = (compare(game, args.deals, args.beside) for game in GAMES)
    print_table("Game | A step | Other release | Times quicker", rows)


if __name__ == "__main__":
    main()
