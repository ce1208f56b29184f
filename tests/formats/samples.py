"""Boards for the tests of the formats and the command line."""

import itertools
import random
from pathlib import Path

import castle
from boards import CASTLE_GAMES
from castle import Board, Rules
from castle.formats import reading, source
from castle.model.cards import DECK

DATA = Path(__file__).parent.parent / "data"
CASTLE = castle.deal("beleaguered-castle", 617)
BEETLE = castle.deal("beetle", 617)
READABLE_FORMATS = ("text", "solvitaire", "json")
BEETLE_RULES = [
    Rules.named("beetle", passes=passes, empty_row=empty_row, draw=draw, worry_back=worry_back)
    for passes, empty_row, draw, worry_back in itertools.product(
        (1, 3, None), ("king", "single", "any"), (1, 2, 3), (False, True)
    )
]


def assumptions(text):
    return reading.read_one(source.lines_of_text(text), reading.asked_for(None)).assumed


def played(rng, rules):
    board = castle.deal(rules, rng.randrange(1, 10**9))
    for _ in range(rng.choice([0, 1, 10, 40, 90])):
        if moves := board.legal_moves():
            board = board.play(rng.choice(moves))
    return board


def scattered(rng, rules):
    """A castle board of any shape, reachable or not."""
    highest = rng.choice([0, 1, 3, 8, 13])
    foundations = [rng.randint(rng.choice([0, highest]), highest) for _ in range(4)]
    cards = [card for card in DECK if card.rank > foundations[card.suit]]
    rng.shuffle(cards)
    rows, used = [[] for _ in range(8)], rng.sample(range(8), rng.choice([1, 4, 6, 7, 8, 8, 8]))
    for card in cards:
        rows[rng.choice(used)].append(card)
    if rng.random() < 0.3:  # The shape most like columns.
        rows.sort(key=len, reverse=True)
    return Board(rules, rows, foundations)


def random_boards(count, seed):
    rng = random.Random(seed)
    for _ in range(count // 4):
        yield played(rng, rng.choice(CASTLE_GAMES))
        yield played(rng, rng.choice(["beetle", "klondike", *rng.sample(BEETLE_RULES, 3)]))
        yield scattered(rng, rng.choice(CASTLE_GAMES))
        yield scattered(rng, rng.choice(CASTLE_GAMES))
