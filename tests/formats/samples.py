"""Boards for the tests of the formats and the command line."""

import itertools
import random
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import castle
from boards import CASTLE_GAMES, RELATIVES
from castle import Board, Rules
from castle.formats import reading, source
from castle.model.cards import DECK
from castle.model.fields import VALUES
from castle.model.rules import PRESETS

DATA = Path(__file__).parent.parent / "data"
BROUGHT = DATA / "boards/brought"
CASTLE = castle.deal("beleaguered-castle", 617)
BEETLE = castle.deal("beetle", 617)
OPEN_GAMES = [*CASTLE_GAMES, *RELATIVES]
READABLE_FORMATS = ("text", "solvitaire", "json")
BEETLE_RULES = [
    Rules.named("beetle", passes=passes, empty_row=empty_row, draw=draw, worry_back=worry_back)
    for passes, empty_row, draw, worry_back in itertools.product(
        (1, 3, None), ("king", "single", "any"), (1, 2, 3), (False, True)
    )
]


def unnamed(board):
    """The board's text without its `Game:` line."""
    return re.sub("\nGame: .*", "", str(board))


def assumptions(text, rules=None):
    return reading.read_one(source.lines_of_text(text), reading.asked_for(rules)).notes


def readings(text, rules=None):
    return list(reading.read_all(source.lines_of_text(text), reading.asked_for(rules)))


def read_all(text, rules=None):
    """Each board of the text, or None for one that is refused."""
    return [getattr(item, "board", None) for item in readings(text, rules)]


def played(rng, rules):
    board = castle.deal(rules, f"pysol:{rng.randrange(1, 10**9)}")
    for _ in range(rng.choice([0, 1, 10, 40, 90])):
        if moves := board.legal_moves():
            board = board.play(rng.choice(moves))
    return board


def mixed_rules(rng):
    """A preset with up to five of its fields varied."""
    rules = rng.choice(Rules.presets())
    for field in rng.sample(list(VALUES), rng.choice([0, 1, 3, 5])):
        values = (1, 2, 3, None) if field == "passes" else VALUES[field]
        with suppress(castle.RulesError):
            rules = Rules.named(rules, **{field: rng.choice(values)})
    return rules


def far_on(rng, rules):
    """After random play that likes to send cards home, or to clear them."""
    board = castle.deal(rules, f"pysol:{rng.randrange(1, 10**9)}")
    for _ in range(rng.choice([0, 1, 8, 25, 60])):
        if moves := board.legal_moves():
            best = [move for move in moves if move.target in ("F", "")]
            board = board.play(rng.choice(rng.choice([moves, best, best]) or moves))
    return board


def scattered(rng, rules):
    """An open board of any shape, reachable or not."""
    rules = Rules.named(rules)
    highest = rng.choice([0, 1, 3, 8, 13])
    foundations = [rng.randint(rng.choice([0, highest]), highest) for _ in range(4)]
    cards = [card for card in DECK if card.rank > foundations[card.suit]]
    rng.shuffle(cards)
    cells = [cards.pop() if cards and rng.random() < 0.5 else None for _ in range(rules.cells)]
    count = rules.rows
    filled = rng.choice([1, count // 2, count - 2, count - 1, count, count, count])
    rows, used = [[] for _ in range(count)], rng.sample(range(count), filled)
    for card in cards:
        rows[rng.choice(used)].append(card)
    if rng.random() < 0.3:  # The shape most like columns.
        rows.sort(key=len, reverse=True)
    return Board(rules, rows, foundations, cells=cells)


@cache
def random_boards(count, seed):
    return list(_random_boards(count, seed))


def _random_boards(count, seed):
    rng = random.Random(seed)
    for _ in range(count // 4):
        yield played(rng, rng.choice(CASTLE_GAMES))
        yield played(rng, rng.choice(["beetle", "klondike", *rng.sample(BEETLE_RULES, 3)]))
        yield scattered(rng, rng.choice(CASTLE_GAMES))
        yield scattered(rng, rng.choice(CASTLE_GAMES))


def open_boards(seed):
    """Every open game as dealt, then every count of rows and cells under random other rules."""
    rng = random.Random(seed)
    yield from (castle.deal(game, 617) for game in OPEN_GAMES)
    for rows, cells in itertools.product(range(4, 11), range(9)):
        rules = Rules.named(
            rng.choice([game for game in OPEN_GAMES if len(PRESETS[game].dealing.cells) <= cells]),
            rows=rows,
            cells=cells,
            build=rng.choice(("any", "colour", "suit")),
            runs=rng.choice(("space", "none", "any")),
            empty_row=rng.choice(["any", "king"]),
            worry_back=rng.random() < 0.5,
        )
        yield from (castle.deal(rules, 617), played(rng, rules), scattered(rng, rules))
