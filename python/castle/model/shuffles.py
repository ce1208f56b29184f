"""Deal numbers, and the order of the deck that each one names. These never change."""

from __future__ import annotations

import operator
import random
import re
from collections.abc import Iterator

from castle.model.cards import DECK, Card, card_of
from castle.model.errors import BadValue, brief

FIRST_PYSOL = 32_000
LAST_PYSOL = 10**20
SOLVITAIRE = "solvitaire:"

_RANGES = {"": (1, LAST_PYSOL), "ms": (0, 2**31 - 1), SOLVITAIRE: (0, 2**32 - 1)}
_NUMBER = re.compile(r"(?:(ms):?|(solvitaire:))?(-?[0-9]{1,30})")
_PYSOL_DECK = tuple(card_of(rank, suit) for suit in (0, 3, 2, 1) for rank in range(1, 14))
_SOLVITAIRE_DECK = tuple(card_of(rank, suit) for rank in range(1, 14) for suit in (0, 2, 3, 1))
_SIZES = range(52, 1, -1)


def split_number(number: int | str) -> tuple[str, int]:
    """A deal number's prefix ("", "ms" or "solvitaire:") and its seed."""
    if isinstance(number, str):
        match = _NUMBER.fullmatch(number.strip().lower())
        if not match:
            raise BadValue(
                f"{brief(number)} is not a deal number; those look like 7, ms7 or solvitaire:7"
            )
        prefix, seed = match[1] or match[2] or "", int(match[3])
    elif isinstance(number, bool) or not hasattr(number, "__index__"):
        raise TypeError(f"a deal number is a whole number or a string, not {brief(number)}")
    else:
        prefix, seed = "", operator.index(number)
    low, high = _RANGES[prefix]
    if not low <= seed <= high:
        raise BadValue(f"deal {brief(number)} is outside {prefix}{low}..{high}")
    return prefix, seed


def join_number(prefix: str, seed: int) -> int | str:
    return f"{prefix}{seed}" if prefix else seed


def shuffled(prefix: str, seed: int) -> list[Card]:
    """The deck in the order it is dealt."""
    if prefix == SOLVITAIRE:
        deck, picks = list(_SOLVITAIRE_DECK), _solvitaire_picks(seed)
    elif prefix or seed < FIRST_PYSOL:
        deck, picks = list(DECK), _microsoft_picks(seed)
    else:
        deck, picks = list(_PYSOL_DECK), _pysol_picks(seed)
    for i, j in zip(range(51, 0, -1), picks, strict=True):
        deck[i], deck[j] = deck[j], deck[i]
    deck.reverse()
    return deck


def _microsoft_picks(state: int) -> Iterator[int]:
    for size in _SIZES:
        state = (214013 * state + 2531011) & 0x7FFFFFFF
        yield (state >> 16) % size


def _pysol_picks(seed: int) -> Iterator[int]:
    fraction = random.Random(seed).random
    return (int(fraction() * size) for size in _SIZES)


def _solvitaire_picks(word: int) -> Iterator[int]:
    # Python has the same twister as std::mt19937 but seeds it otherwise, so set its state.
    state = [word]
    for i in range(1, 624):
        word = (1812433253 * (word ^ (word >> 30)) + i) & 0xFFFFFFFF
        state.append(word)
    twister = random.Random(0)
    twister.setstate((3, (*state, 624), None))
    for size in _SIZES:
        while (pick := twister.getrandbits(32) // (2**32 // size)) >= size:
            pass
        yield pick
