"""The whole definition of a game: a preset, and any variations of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, get_args

from castle.model.errors import RulesError, brief
from castle.model.integers import plain
from castle.model.presets import TABLE, Build, Dealing, EmptyRow, Preset, Runs

VARIATIONS = ("rows", "cells", "build", "passes", "empty_row", "runs", "draw", "worry_back")
STOCK_VARIATIONS = ("passes", "draw")
BUILDS, EMPTY_ROWS, RUNS = get_args(Build), get_args(EmptyRow), get_args(Runs)
FEWEST_ROWS, MOST_ROWS, MOST_CELLS, MOST_PASSES = 4, 10, 8, 10**9

_FIXED_BY_A_STOCK = ("rows", "cells", "build", "runs")
_AS_PRESET: Any = object()


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rules:
    """A game and its variations. Rules are equal if they deal and play alike, whatever their name.

    A field that is left out keeps the game's own value, so `Rules("klondike")` is Klondike.
    """

    name: str = field(compare=False)
    """The preset that these rules are, or vary."""
    passes: int | None
    empty_row: EmptyRow
    draw: int
    worry_back: bool
    rows: int
    cells: int
    build: Build
    runs: Runs
    dealing: Dealing = field(init=False)
    has_stock: bool = field(init=False, compare=False)

    def __init__(
        self,
        name: str,
        passes: int | None = _AS_PRESET,
        empty_row: EmptyRow = _AS_PRESET,
        draw: int = _AS_PRESET,
        worry_back: bool = _AS_PRESET,
        rows: int = _AS_PRESET,
        cells: int = _AS_PRESET,
        build: Build = _AS_PRESET,
        runs: Runs = _AS_PRESET,
    ) -> None:
        name = _preset_name(name)
        preset = TABLE[name]
        given = (rows, cells, build, passes, empty_row, runs, draw, worry_back)
        values = {
            key: getattr(preset, key) if value is _AS_PRESET else plain(value)
            for key, value in zip(VARIATIONS, given, strict=True)
        }
        if isinstance(build, str) and values["build"] == "color":
            values["build"] = "colour"
        check_values(values)
        _check_together(name, values)
        # Varied into another preset, they are that one: "freecell build=suit" is Baker's Game.
        exactly = (key for key in (name, *TABLE) if _plays_as(TABLE[key], preset.dealing, values))
        name = next(exactly, name)
        values |= {"name": name, "dealing": preset.dealing}
        for key, value in (values | {"has_stock": preset.dealing.stock > 0}).items():
            object.__setattr__(self, key, value)

    @staticmethod
    def named(name: Rules | str, /, **variations: Any) -> Rules:
        """The rules of a game, as in `Rules.named("freecell", cells=2)`.

        The name may carry variations as `str(rules)` writes them: "beetle draw=3".
        """
        if isinstance(name, Rules):
            if not variations:
                return name
            variations = name.variations | variations
            name = name.name
        elif not isinstance(name, str):
            raise TypeError(f"rules are a Rules or the name of a game, not {brief(name)}")
        elif name not in PRESETS:
            if not variations:
                return _spelled_rules(name)
            name, spelled = _read_name(name)
            variations = spelled | variations
        for key in variations:
            if key not in VARIATIONS:
                raise RulesError(
                    f"unknown rule field {brief(key)}; the fields are {', '.join(VARIATIONS)}"
                )
            if key in STOCK_VARIATIONS and not PRESETS[name].has_stock:
                raise _needs_a_stock(name, key)
        return Rules(name, **variations) if variations else PRESETS[name]

    @staticmethod
    def presets() -> tuple[Rules, ...]:
        """The rules of every named game, the default first."""
        return tuple(PRESETS.values())

    @property
    def title(self) -> str:
        """For people: "Streets and Alleys", "Beetle (draw=3)"."""
        return _titled(self.name, self.variations)

    @property
    def variations(self) -> dict[str, Any]:
        """The fields that differ from the preset `name`."""
        preset = TABLE[self.name]
        return {f: getattr(self, f) for f in VARIATIONS if getattr(self, f) != getattr(preset, f)}

    def __str__(self) -> str:
        return " ".join([self.name, *_spelled(self.variations)])

    def __repr__(self) -> str:
        variations = "".join(f", {f}={v!r}" for f, v in self.variations.items())
        return f"Rules.named({self.name!r}{variations})"

    def __reduce__(self) -> tuple[Callable[[str], Rules], tuple[str]]:
        return Rules.named, (str(self),)


def _unpickle(rules: Rules, state: list[Any]) -> None:
    """An older pickle lists the first five fields in order."""
    Rules.__init__(rules, *state)


# Not in the class, where the first releases of Python 3.11 would replace it.
Rules.__setstate__ = _unpickle  # type: ignore[attr-defined]


def heading(rules: Rules) -> str:
    """The title, always with the draw if there is a stock, since programs disagree on that."""
    return _titled(rules.name, rules.variations | ({"draw": rules.draw} if rules.has_stock else {}))


def _titled(name: str, variations: dict[str, Any]) -> str:
    return TABLE[name].title + (f" ({' '.join(_spelled(variations))})" if variations else "")


def _spelled(variations: dict[str, Any]) -> list[str]:
    return [f"{key}={value}".lower() for key, value in variations.items()]


def _plays_as(preset: Preset, dealing: Dealing, values: dict[str, Any]) -> bool:
    return preset.dealing == dealing and all(getattr(preset, k) == v for k, v in values.items())


def check_values(values: dict[str, Any]) -> None:
    """Refuse a value that no game has."""
    values = Preset._field_defaults | values

    def require(key: str, holds: bool, expected: str) -> None:
        if not holds:
            raise RulesError(f"{key} must be {expected}, not {brief(values[key])}")

    def within(key: str, low: int, high: int) -> bool:
        return type(values[key]) is int and low <= values[key] <= high

    def one_of(key: str, words: Sequence[str]) -> None:
        holds = isinstance(values[key], str) and values[key] in words
        require(key, holds, f"{', '.join(words[:-1])} or {words[-1]}")

    require("rows", within("rows", FEWEST_ROWS, MOST_ROWS), f"from {FEWEST_ROWS} to {MOST_ROWS}")
    require("cells", within("cells", 0, MOST_CELLS), f"from 0 to {MOST_CELLS}")
    require(
        "passes",
        values["passes"] is None or within("passes", 1, MOST_PASSES),
        f"from 1 to {MOST_PASSES:,}, or None for no limit",
    )
    require("draw", within("draw", 1, 3), "1, 2 or 3")
    require("worry_back", type(values["worry_back"]) is bool, "True or False")
    one_of("build", BUILDS)
    one_of("empty_row", EMPTY_ROWS)
    one_of("runs", RUNS)


def _check_together(name: str, values: dict[str, Any]) -> None:
    preset = TABLE[name]
    varied = [key for key, value in values.items() if value != getattr(preset, key)]
    for key in varied:
        if preset.dealing.stock and key in _FIXED_BY_A_STOCK:
            raise RulesError(
                f"{key} must be {getattr(preset, key)} in {name}, as in every game with a stock, "
                f"not {values[key]}"
            )
        if not preset.dealing.stock and key in STOCK_VARIATIONS:
            raise _needs_a_stock(name, key)
    if not preset.dealing.stock and values["empty_row"] == "single":
        raise _needs_a_stock(name, "empty_row=single")
    if values["cells"] < (dealt := len(preset.dealing.cells)):
        raise RulesError(
            f"cells must be {dealt} or more in {name}, which deals {dealt} cards to them, "
            f"not {values['cells']}"
        )


def _needs_a_stock(name: str, variation: str) -> RulesError:
    return RulesError(f"{variation} does not apply to {name}, which has no stock")


def _preset_name(name: object) -> str:
    if isinstance(name, str):
        letters = re.sub("[-_'\u2019\\s]", "", name.lower())
        for key in TABLE:
            if key.replace("-", "") == letters:
                return key
    raise RulesError(f"unknown game {brief(name)}; the games are {', '.join(TABLE)}")


@lru_cache(maxsize=64)  # A loop over deals names its rules again for each.
def _spelled_rules(text: str) -> Rules:
    name, variations = _read_name(text)
    return Rules.named(name, **variations)


def _read_name(text: str) -> tuple[str, dict[str, Any]]:
    words = text.split()
    name = _preset_name(" ".join(word for word in words if "=" not in word) or text)
    pairs = (word.lower().split("=", 1) for word in words if "=" in word)
    return name, {key.replace("-", "_"): _read_value(key, value) for key, value in pairs}


def _read_value(key: str, text: str) -> object:
    if re.fullmatch("[0-9]{1,18}", text):
        return int(text)
    return text if key == "runs" else {"none": None, "true": True, "false": False}.get(text, text)


PRESETS = {name: Rules(name) for name in TABLE}
