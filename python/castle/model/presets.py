"""The games. No other code knows one by name."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

Build = Literal["any", "colour", "suit"]
EmptyRow = Literal["king", "single", "any", "none"]
Runs = Literal["space", "none", "any", "suit", "loose", "row"]
Base = Literal["ace", "dealt", "chosen"]
Reserve = Literal["none", "open", "stacked"]
Stock = Literal["none", "waste", "rows", "full-rows"]
Clear = Literal["rows", "all"]
Takes = Literal["neighbour", "pair"]

MOST_ROWS = 18
Rounds = tuple[range, ...]
"""Each gives a card to those of its rows, from 0, that the game has."""


class Dealing(NamedTuple):
    """How PySolFC lays out a shuffled deck."""

    rounds: Rounds = ()
    """The cards that are left go to the stock or, if there is none, round the rows."""
    down: Rounds = ()
    """Each turns one more card of its rows face down, but never the top one."""
    cells: tuple[int, ...] = ()
    """The cells, from 0, that get the last cards. Where there are too few, the first ones do."""
    reserve: int = 0
    aces_home: bool = False
    """Or whatever rank is the base."""
    fits_go_home: bool = False
    """A card that fits its foundation as it is dealt goes there, and its row misses that turn."""
    beak: bool = False
    """The first card dealt to a row is of the base rank, and the others of that rank go home."""
    kings_down: bool = False
    """Kings go to the bottom of their rows."""
    peaks: int = 0
    """The rows are the tiers of so many peaks, dealt from the top. See `tiers`."""
    covered_down: bool = False
    """A card of the peaks is face down for as long as another overlaps it."""
    turns_one: bool = False
    """The first card of the stock starts the waste."""
    hole: str = ""
    """This card is taken out of the deck to start the waste."""


class Preset(NamedTuple):
    title: str
    dealing: Dealing
    rows: int = 8
    build: Build = "any"
    runs: Runs = "none"
    empty_row: EmptyRow = "any"
    cells: int = 0
    stock: Stock = "none"
    passes: int | None = 1
    draw: int = 1
    reserve: Reserve = "none"
    base: Base = "ace"
    decks: int = 1
    suits: int = 4
    both_ways: bool = False
    wrap: bool = False
    whole_suits: bool = False
    worry_back: bool = False
    clear: Clear = "rows"
    takes: Takes | None = None

    def but(self, title: str, dealing: Dealing | None = None, **fields: Any) -> Preset:
        return self._replace(title=title, dealing=dealing or self.dealing, **fields)


def _stairs(first: int = 0) -> Rounds:
    """Each round starts a row further right."""
    return tuple(range(start, MOST_ROWS) for start in range(first, MOST_ROWS))


def _covered(*rounds: range, reserve: int = 0) -> Dealing:
    """These rounds face down, and one to every row face up."""
    return Dealing((*rounds, _EACH), rounds, reserve=reserve)


_EACH = range(MOST_ROWS)
ROUND_THE_ROWS = Dealing()
AS_KLONDIKE = Dealing(tuple(rows[::-1] for rows in (*_stairs(1), _EACH)), _stairs(1))
_ACES_HOME, _FITS_HOME = Dealing(aces_home=True), Dealing(aces_home=True, fits_go_home=True)
_THREE_DEEP = _covered(_EACH, _EACH)
_AS_YUKON = Dealing((*_stairs(1), *[_EACH[1:]] * 4, _EACH), _stairs(1))
_AS_SIMON = Dealing((*(range(rows) for rows in range(9, 2, -1)), _EACH))

_STREETS = Preset("Streets and Alleys", ROUND_THE_ROWS, runs="space")
_FREECELL = _STREETS.but("FreeCell", cells=4, build="colour")
_BAKERS = _FREECELL.but("Baker's Game", build="suit")
_SEAHAVEN = _BAKERS.but("Seahaven Towers", Dealing(cells=(1, 2)), rows=10, empty_row="king")
_BEETLE = Preset("Beetle", AS_KLONDIKE, 7, "colour", "any", "king", stock="waste")
_KLONDIKE = _BEETLE.but("Klondike", passes=None, draw=3, worry_back=True)
_FORTRESS = Preset("Fortress", ROUND_THE_ROWS, 10, "suit", both_ways=True, worry_back=True)
_CANISTER = Preset("Canister", Dealing((*[_EACH] * 6, range(2, 6))), runs="any", worry_back=True)
_ALBERT = Preset(
    "King Albert",
    Dealing((*_stairs(1), _EACH), reserve=7),
    9,
    "colour",
    reserve="open",
    worry_back=True,
)
_YUKON = Preset("Yukon", _AS_YUKON, 7, "colour", "loose", "king")
_EASTHAVEN = Preset("Easthaven", _THREE_DEEP, 7, "colour", "any", stock="rows", worry_back=True)
_SIMON = Preset("Simple Simon", _AS_SIMON, 10, runs="suit", whole_suits=True)
_SPIDERETTE = _SIMON.but("Spiderette", _covered(*_stairs(1)), rows=7, stock="full-rows")
_WASP = Preset(
    "Wasp",
    Dealing((_EACH,) * 7, (range(4),) * 3),
    7,
    "suit",
    "loose",
    stock="rows",
    whole_suits=True,
)
_GOLF = Preset("Golf", Dealing((_EACH,) * 5, turns_one=True), 7, stock="waste", takes="neighbour")
_THREE_PEAKS = Dealing(peaks=3, covered_down=True, turns_one=True)

# New games go last: a daily board is named after the first game here that is dealt alike.
TABLE = {
    "beleaguered-castle": _STREETS.but("Beleaguered Castle", _ACES_HOME),
    "streets-and-alleys": _STREETS,
    "citadel": _STREETS.but("Citadel", _FITS_HOME),
    "beetle": _BEETLE,
    "klondike": _KLONDIKE,
    "freecell": _FREECELL,
    "bakers-game": _BAKERS,
    "stronghold": _STREETS.but("Stronghold", cells=1),
    "siegecraft": _STREETS.but("Siegecraft", _ACES_HOME, cells=1),
    "exiled-kings": _STREETS.but("Exiled Kings", _FITS_HOME, empty_row="king"),
    "forecell": _FREECELL.but("ForeCell", Dealing(cells=(0, 1, 2, 3)), empty_row="king"),
    "eight-off": _SEAHAVEN.but("Eight Off", Dealing(cells=(0, 2, 4, 6)), rows=8, cells=8),
    "seahaven-towers": _SEAHAVEN,
    "fortress": _FORTRESS,
    "bastion": _FORTRESS.but("Bastion", Dealing(cells=(0, 1)), cells=2),
    "chessboard": _FORTRESS.but("Chessboard", wrap=True, base="chosen", worry_back=False),
    "canister": _CANISTER,
    "american-canister": _CANISTER.but("American Canister", build="colour"),
    "somerset": Preset("Somerset", Dealing(_stairs()), 10, "colour", "space", worry_back=True),
    "fan": Preset("Fan", Dealing((range(17),) * 2), 18, "suit", "none", "king", worry_back=True),
    "bakers-dozen": Preset(
        "Baker's Dozen", Dealing(kings_down=True), 13, empty_row="none", worry_back=True
    ),
    "king-albert": _ALBERT,
    "raglan": _ALBERT.but("Raglan", Dealing(_stairs(), reserve=6, aces_home=True)),
    "flower-garden": _ALBERT.but("Flower Garden", Dealing(reserve=16), rows=6, build="any"),
    "penguin": Preset(
        "Penguin", Dealing(beak=True), 7, "suit", "any", "king", 7, wrap=True, base="dealt"
    ),
    "yukon": _YUKON,
    "russian": _YUKON.but("Russian", build="suit"),
    "canfield": Preset(
        "Canfield",
        Dealing((_EACH[::-1],), reserve=13),
        4,
        "colour",
        "row",
        "any",
        0,
        "waste",
        None,
        3,
        "stacked",
        "dealt",
        wrap=True,
    ),
    "easthaven": _EASTHAVEN,
    "trigon": _KLONDIKE.but("Trigon", build="suit", draw=1),
    "northwest-territory": _ALBERT.but(
        "Northwest Territory",
        _covered(*_stairs(1), reserve=16),
        rows=8,
        runs="any",
        empty_row="king",
    ),
    "forty-thieves": Preset(
        "Forty Thieves", Dealing((_EACH,) * 4), 10, "suit", stock="waste", decks=2, worry_back=True
    ),
    "gypsy": _EASTHAVEN.but("Gypsy", rows=8, decks=2),
    "spider": _SPIDERETTE.but("Spider", _covered(*[_EACH] * 4, _EACH[::3]), rows=10, decks=2),
    "spiderette": _SPIDERETTE,
    "will-o-the-wisp": _SPIDERETTE.but("Will o' the Wisp", _THREE_DEEP),
    "simple-simon": _SIMON,
    "mrs-mop": _SIMON.but("Mrs Mop", ROUND_THE_ROWS, rows=13, decks=2),
    "scorpion": _WASP.but("Scorpion", empty_row="king"),
    "wasp": _WASP,
    "golf": _GOLF,
    "black-hole": _GOLF.but("Black Hole", Dealing(hole="AS"), rows=17, stock="none", wrap=True),
    "tripeaks": _GOLF.but("TriPeaks", _THREE_PEAKS, rows=4, wrap=True),
    "pyramid": _GOLF.but("Pyramid", Dealing(peaks=1), passes=3, takes="pair"),
}

DEFAULT_GAME = "beleaguered-castle"
