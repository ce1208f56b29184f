"""Boards for tests: reference deals, and seeded random positions."""

import csv
import itertools
from pathlib import Path

import castle
from castle.model.cards import DECK
from castle.model.fields import VALUES

DATA = Path(__file__).parent / "data"
CASTLE_GAMES = ("beleaguered-castle", "streets-and-alleys", "citadel")
RELATIVES = (
    "freecell",
    "bakers-game",
    "stronghold",
    "siegecraft",
    "exiled-kings",
    "forecell",
    "eight-off",
    "seahaven-towers",
)
OPEN_FIELDS = {
    "rows": range(4, 11),
    "cells": range(9),
    "build": ("any", "colour", "suit"),
    "empty_row": ("any", "king"),
    "runs": ("space", "none", "any"),
    "worry_back": (False, True),
}


def every_open_variation():
    for values in itertools.product(*OPEN_FIELDS.values()):
        yield castle.Rules.named("freecell", **dict(zip(OPEN_FIELDS, values, strict=True)))


def reference(name, game):
    """The boards of one game in a file of verdicts, each with its verdict."""
    with (DATA / name).open() as file:
        rows = [row for row in csv.DictReader(file) if row["game"] == game]
    return [(castle.deal(game, row["deal"]), row["verdict"]) for row in rows]


def castle_board(*rows):
    """The given rows and empty ones; the cards of each suit below all of them are home."""
    piles = [row.split() for row in rows] + [[]] * (8 - len(rows))
    cards = [castle.Card(name) for pile in piles for name in pile]
    home = [min((c.rank for c in cards if c.suit == suit), default=14) - 1 for suit in range(4)]
    return castle.Board("streets-and-alleys", piles, home)


def late_board(rng, rules=None, lowest=0):
    """A random position, of the castle games by default; one in four is lopsided."""
    rules = castle.Rules.named(rules or rng.choice(CASTLE_GAMES))
    low = rng.randint(lowest, 7)
    foundations = [rng.randint(low, low + 3) for _ in range(4)]
    cards = [card for card in DECK if card.rank > foundations[card.suit]]
    rng.shuffle(cards)
    cells = [cards.pop() if rng.random() < 0.7 else None for _ in range(rules.cells)]
    rows = [cards[row :: rules.rows] for row in range(rules.rows)]
    if rng.random() < 0.25:
        rows, weights = [[] for _ in rows], [rng.randint(0, 30), *[1] * (rules.rows - 1)]
        for card in cards:
            rng.choices(rows, weights)[0].append(card)
    return castle.Board(rules, rows, foundations, cells=cells)


def wander(rng, board, moves):
    for _ in range(moves):
        if legal := board.legal_moves():
            board = board.play(rng.choice(legal))
    return board


def any_board(rng):
    """A position in play of any game that builds, with some fields varied at random."""
    games = [rules for rules in castle.Rules.presets() if not rules.takes]
    values = VALUES | {"passes": (1, 2, 3, None)}
    while True:
        fields = {
            key: rng.choice(values[key]) for key in rng.sample(list(values), rng.randint(1, 5))
        }
        try:
            rules = castle.Rules.named(rng.choice(games), **fields)
        except castle.RulesError:
            continue
        board = castle.deal(rules, rng.randint(1, 30_000))
        win = castle.solve(board, castle.Limits(nodes=600)).moves
        for move in win[: rng.randint(0, len(win))]:
            board = board.play(move)
        return wander(rng, board, rng.randint(0, 25))


def endless():
    """A lost deal that `strategy="dfs"` cannot finish in any time or memory a test has."""
    return castle.deal("streets-and-alleys", "solvitaire:13939")
