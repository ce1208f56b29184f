"""The games that these tests run over, and random mixes of all the rule fields."""

import datetime as dt
from contextlib import suppress
from functools import reduce

import castle
from castle import Rules, RulesError
from castle.model.fields import VALUES
from castle.model.presets import TABLE

GAMES = [*TABLE, "spider suits=2", "spider suits=1"]
CLASSIC = list(TABLE)[:13]


def late(rules, moves_left, seed=0):
    """A winnable board near its end. That of a slow game is built, which takes no search."""
    if Rules.named(rules).decks == 1:
        found = castle.winnable(rules, seed)
    else:
        found = castle.daily(rules, dt.date(2027, 1, 1 + seed))
    return reduce(castle.Board.play, found.moves[:-moves_left], found.board)


def mixes(rng, count):
    """Presets with up to eight fields changed."""
    values = VALUES | {"passes": (1, 2, 3, None)}
    for _ in range(count):
        rules = Rules.named(rng.choice(list(TABLE)))
        for key in rng.sample(list(values), 8):
            with suppress(RulesError):
                rules = Rules.named(rules, **{key: rng.choice(values[key])})
        yield rules
