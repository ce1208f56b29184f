"""Where easy deals end and hard ones begin."""

from __future__ import annotations

from bisect import bisect
from functools import lru_cache
from typing import Literal, get_args

from castle.model.rules import Rules

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

# The scores that cut each game's winnable deals into thirds, as tools/levels.py prints them.
BOUNDS = {
    "beleaguered-castle": (0.7815, 0.9193),
    "streets-and-alleys": (0.8914, 0.9473),
    "citadel": (0.4011, 0.7101),
    "beetle": (0.7523, 0.8067),
    "klondike": (0.7222, 0.8224),
    "freecell": (0.3109, 0.5664),
    "bakers-game": (0.7107, 0.9243),
    "stronghold": (0.5626, 0.8147),
    "siegecraft": (0.3078, 0.6032),
    "exiled-kings": (0.8627, 0.9231),
    "forecell": (0.5981, 0.8257),
    "eight-off": (0.2321, 0.5147),
    "seahaven-towers": (0.5515, 0.8308),
    "klondike draw=1": (0.2396, 0.6475),
}


def level_of(rules: Rules, score: float) -> Level:
    return LEVELS[bisect(BOUNDS[nearest_game(rules)], score)]


@lru_cache(maxsize=64)
def nearest_game(rules: Rules) -> str:
    """The game whose bounds a variation uses. Equal rules get the same, whatever their name."""

    def differences(name: str) -> tuple[int, ...]:
        other = Rules.named(name)
        return (
            rules.dealing != other.dealing,
            rules.build != other.build,
            abs(rules.cells - other.cells),
            (rules.passes == 1) != (other.passes == 1),
            abs(rules.draw - other.draw),
            rules.empty_row != other.empty_row,
        )

    return min(BOUNDS, key=differences)
