"""The games and their variations."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from castle.errors import RulesError, brief

CASTLE_GAMES = ("beleaguered-castle", "streets-and-alleys", "citadel")
VARIATIONS = ("passes", "empty_row", "draw", "worry_back")
EMPTY_ROWS = ("king", "single", "any")
DEFAULT_GAME = "beleaguered-castle"
MOST_PASSES = 10**9


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """A game and its variations. Make one with `Rules.named`."""

    game: str
    """One of the castle games, or "beetle", of which Klondike is a variation."""
    passes: int | None = 1
    empty_row: Literal["king", "single", "any"] = "any"
    draw: int = 1
    worry_back: bool = False

    def __post_init__(self) -> None:
        if self.game in CASTLE_GAMES:
            for field, fixed in zip(VARIATIONS, (1, "any", 1, False), strict=True):
                if getattr(self, field) != fixed:
                    raise _no_such_variation(self.game, field)
        elif self.game != "beetle":
            raise _unknown_game(self.game)
        passes = self.passes
        if passes is not None and not (type(passes) is int and 1 <= passes <= MOST_PASSES):
            raise RulesError(
                f"passes must be from 1 to {MOST_PASSES:,}, or None for no limit, "
                f"not {brief(passes)}"
            )
        if self.empty_row not in EMPTY_ROWS:
            raise RulesError(f"empty_row must be king, single or any, not {brief(self.empty_row)}")
        if type(self.draw) is not int or not 1 <= self.draw <= 3:
            raise RulesError(f"draw must be 1, 2 or 3, not {brief(self.draw)}")
        if type(self.worry_back) is not bool:
            raise RulesError(f"worry_back must be True or False, not {brief(self.worry_back)}")

    @staticmethod
    def named(name: Rules | str, /, **variations: Any) -> Rules:
        """The rules of a game, as in `Rules.named("beetle", draw=3)`.

        The name may carry variations as `str(rules)` writes them: "beetle draw=3".
        """
        if isinstance(name, Rules):
            rules = name
        elif not isinstance(name, str):
            raise TypeError(f"rules are a Rules or the name of a game, not {brief(name)}")
        elif name in PRESETS:
            rules = PRESETS[name]
        else:
            rules, spelled = _read_name(name)
            variations = spelled | variations
        for field in variations:
            if field not in VARIATIONS:
                raise RulesError(
                    f"unknown rule field {brief(field)}; the fields are {', '.join(VARIATIONS)}"
                )
            if not rules.has_stock:
                raise _no_such_variation(rules.game, field)
        return replace(rules, **variations) if variations else rules

    @property
    def has_stock(self) -> bool:
        return self.game == "beetle"

    @property
    def row_count(self) -> int:
        return 7 if self.has_stock else 8

    @property
    def name(self) -> str:
        """The preset that these rules are, or vary."""
        is_klondike = (self.passes, self.draw, self.worry_back) == (None, 3, True)
        return "klondike" if is_klondike else self.game

    @property
    def title(self) -> str:
        """For people: "Streets and Alleys", "Beetle (draw=3)"."""
        name, _, variations = str(self).partition(" ")
        title = name.replace("-", " ").title().replace("And", "and")
        return f"{title} ({variations})" if variations else title

    @property
    def variations(self) -> dict[str, Any]:
        """The fields that differ from the preset `name`."""
        preset = PRESETS[self.name]
        return {f: getattr(self, f) for f in VARIATIONS if getattr(self, f) != getattr(preset, f)}

    def __str__(self) -> str:
        return " ".join([self.name, *(f"{f}={v}".lower() for f, v in self.variations.items())])

    def __repr__(self) -> str:
        variations = "".join(f", {f}={v!r}" for f, v in self.variations.items())
        return f"Rules.named({self.name!r}{variations})"


PRESETS = {
    **{game: Rules(game) for game in CASTLE_GAMES},
    "beetle": Rules("beetle", empty_row="king"),
    "klondike": Rules("beetle", passes=None, empty_row="king", draw=3, worry_back=True),
}

_VALUES = {"none": None, "true": True, "false": False}


def _read_name(name: str) -> tuple[Rules, dict[str, Any]]:
    words = name.lower().split()
    letters = re.sub("[-_]", "", "".join(word for word in words if "=" not in word))
    preset = next((r for key, r in PRESETS.items() if key.replace("-", "") == letters), None)
    if preset is None:
        raise _unknown_game(name)
    pairs = (word.split("=", 1) for word in words if "=" in word)
    return preset, {field.replace("-", "_"): _read_value(value) for field, value in pairs}


def _read_value(text: str) -> object:
    return int(text) if re.fullmatch("[0-9]{1,18}", text) else _VALUES.get(text, text)


def _unknown_game(name: object) -> RulesError:
    return RulesError(f"unknown game {brief(name)}; the games are {', '.join(PRESETS)}")


def _no_such_variation(game: str, field: str) -> RulesError:
    return RulesError(f"{field} does not apply to {game}; it is a variation of beetle and klondike")
