"""The games. No other code knows one by name."""

from __future__ import annotations

from typing import Literal, NamedTuple

Build = Literal["any", "colour", "suit"]
EmptyRow = Literal["king", "single", "any"]
Runs = Literal["space", "none", "any"]


class Dealing(NamedTuple):
    """How a shuffled deck is laid out. Unless a field says otherwise, it goes round the rows."""

    aces_home: bool = False
    fits_go_home: bool = False
    """A card that fits its foundation as it is dealt goes there, and its row misses that turn."""
    cells: tuple[int, ...] = ()
    """The cells, from 0, that get the last cards. Where there are too few, the first ones do."""
    stock: int = 0
    """The cards left for a stock, after rows of 1, 2, 3... cards with only the top one face up."""


class Preset(NamedTuple):
    title: str
    dealing: Dealing
    rows: int = 8
    cells: int = 0
    build: Build = "any"
    empty_row: EmptyRow = "any"
    runs: Runs = "space"
    worry_back: bool = False
    passes: int | None = 1
    draw: int = 1


_ALL, _ACES_HOME, _FITS_HOME = Dealing(), Dealing(aces_home=True), Dealing(True, fits_go_home=True)
_BEETLE = Preset("Beetle", Dealing(stock=24), 7, 0, "colour", "king", "any")

# New games go last: a daily board is named after the first game here that is dealt alike.
TABLE = {
    "beleaguered-castle": Preset("Beleaguered Castle", _ACES_HOME),
    "streets-and-alleys": Preset("Streets and Alleys", _ALL),
    "citadel": Preset("Citadel", _FITS_HOME),
    "beetle": _BEETLE,
    "klondike": _BEETLE._replace(title="Klondike", passes=None, draw=3, worry_back=True),
    "freecell": Preset("FreeCell", _ALL, cells=4, build="colour"),
    "bakers-game": Preset("Baker's Game", _ALL, cells=4, build="suit"),
    "stronghold": Preset("Stronghold", _ALL, cells=1),
    "siegecraft": Preset("Siegecraft", _ACES_HOME, cells=1),
    "exiled-kings": Preset("Exiled Kings", _FITS_HOME, empty_row="king"),
    "forecell": Preset("ForeCell", Dealing(cells=(0, 1, 2, 3)), 8, 4, "colour", "king"),
    "eight-off": Preset("Eight Off", Dealing(cells=(0, 2, 4, 6)), 8, 8, "suit", "king"),
    "seahaven-towers": Preset("Seahaven Towers", Dealing(cells=(1, 2)), 10, 4, "suit", "king"),
}

DEFAULT_GAME = "beleaguered-castle"
