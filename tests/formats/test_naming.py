"""Which game a board is read for."""

import json
import random
import re
from contextlib import suppress

import pytest

import castle
from castle import BoardError, Rules, View
from castle.cli.display import Style
from cli.running import run
from formats import samples
from formats.samples import BROUGHT, assumptions, played, read_all, readings, unnamed
from formats.typing_styles import as_columns, typed

BEETLE, CASTLE = unnamed(samples.BEETLE), unnamed(samples.CASTLE)
OTHER = unnamed(castle.deal("beetle", 2))
OPEN = unnamed(castle.deal("streets-and-alleys", 617))
ROWS = castle.deal("freecell", 617).rows


def without_headings(rng, board):
    """The board in every form that does not name its game."""
    yield from (unnamed(board), Style().board(board))
    with suppress(castle.BadValue):
        yield castle.dumps(board, "solvitaire")
    yield "\n".join(typed(rng, board))
    yield re.sub(r"(?m)^(Foundations|Freecells):.*\n|[<>]", "", unnamed(board))


@pytest.mark.parametrize("rules", Rules.presets(), ids=str)
def test_the_game_is_never_guessed(rules):
    rng = random.Random(str(rules))
    for board in castle.deal(rules, rng.randrange(1, 32000)), played(rng, rules):
        for text in without_headings(rng, board):
            with pytest.raises(BoardError):
                castle.parse(text, strict=True)
            try:
                found = View.parse(text)
            except BoardError:
                continue
            # The one exception: these cards are a new deal of the default game, with no cells.
            assert (found.rules, found.rows) == (samples.CASTLE.rules, board.rows), text
            assert (found.foundations, {*map(len, found.rows)}) == ((1, 1, 1, 1), {6})
            assert "cells" not in text.lower()


@pytest.mark.parametrize("rules", Rules.presets()[1:], ids=str)
def test_the_refusal_lists_the_game_and_adding_its_line_gives_the_board(rules):
    board = castle.deal(rules, 617)
    with pytest.raises(BoardError, match="add a line such as 'Game: NAME'") as refusal:
        castle.parse(unnamed(board))
    names = re.search(r"fits (.*?)\. ", str(refusal.value))[1].partition(" and ")[0].split(", ")
    assert board in [castle.parse(f"Game: {name}\n{unnamed(board)}") for name in names]
    assert all(castle.parse(f"{unnamed(board)}\nGame: {x}").rules == Rules.named(x) for x in names)


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_the_command_line_does_not_guess(command):
    done = run(command, "-", stdin=OPEN)
    assert (done.status, done.out) == (2, "")
    assert "does not name its game; its shape fits streets-and-alleys, freecell" in done.err
    assert run(command, "-", "-g", "freecell", stdin=OPEN).status == 0


@pytest.mark.parametrize("line", ["Free cells: empty", "Freecells:", "Reserve: -", "2 cells"])
def test_a_mention_of_cells_ends_the_exception_for_the_default_game(line):
    assert castle.parse(CASTLE) == samples.CASTLE
    with pytest.raises(BoardError, match=r"game|rules"):
        castle.parse(f"{line}\n{CASTLE}")


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Klondike (1 card)", "klondike draw=1"),
        ("Klondike Solitaire, one-card draw", "klondike draw=1"),
        ("Klondike by Threes #00617", "klondike"),
        ("Klondike, draw three cards, 3 passes", "klondike passes=3"),
        ("Beetle, unlimited passes", "beetle passes=none"),
        ("# klondike_draw_1", "klondike draw=1"),
        ("Game: Klondike (1 card)", "klondike draw=1"),
        ("Game: Klondike by Threes", "klondike"),
        ("Game: FreeCell with two cells", "freecell cells=2"),
        ("klondike.txt: Beetle (draw=1)", "beetle"),
        ("FreeCell with two cells", "freecell cells=2"),
        ("My FreeCell game, 3 cards left", "freecell"),
        ("Stuck on this freecell deal, any ideas?", "freecell"),
        ("Klondike turn 1", "klondike draw=1"),
        ("Klondike\nDrawCount: 1", "klondike draw=1"),
        ("Game: klondike\nPasses: 3", "klondike passes=3"),
        ("Game: Beetle empty-row=any", "beetle empty_row=any"),
        ("Beetle (passes=none draw=2), deal 617", "beetle passes=none draw=2"),
    ],
)
def test_rules_in_everyday_words(title, rules):
    cards = BEETLE if Rules.named(rules).has_stock else OPEN
    assert castle.parse(f"{title}\n{cards}") == castle.deal(rules, 617)


@pytest.mark.parametrize(
    ("title", "cards", "cause"),
    [
        *((title, BEETLE, "does not name its game") for title in ["Solitaire", "Draw 3"]),
        *(
            (x, BEETLE, "draw=1' or 'Game: klondike draw=3'")
            for x in ["Klondike", "# klondike 617"]
        ),
        ("Klondike 1", BEETLE, "drawing one card or 3"),
        ("Klondike\none at a time", BEETLE, "line 2: .* suggests rules"),
        ("Vegas Klondike, draw 3", BEETLE, "suggests rules"),
        ("Wild Klondike, draw 1", BEETLE, "suggests rules"),
        ("Thumb and Pouch", BEETLE, "suggests rules|fits"),
        ("Klondike, stuck with 1 card left", BEETLE, "suggests rules"),
        ("Klondike draw 1\nDraw 3", BEETLE, "line 2: draw is given twice"),
        ("Klondike draw 9", BEETLE, "draw must be"),
        ("FreeCell\nsame suit", OPEN, "line 2: 'same suit' suggests"),
        *((x, OPEN, "suggests rules") for x in ["Relaxed FreeCell", "FreeCell 2", "FreeCell Duo"]),
        *(
            (f"FreeCell, {words}", OPEN, "suggests rules")
            for words in [
                "with wrap",
                "(wrapping allowed)",
                "both ways",
                "clear all",
                "partial runs",
                "any colour",
                "Kings on Aces",
                "house rules",
            ]
        ),
        ("3 free cells", OPEN, "suggests rules"),
        ("Baker's Game, Kings only", OPEN, "suggests rules"),
    ],
)
def test_a_hint_that_cannot_be_read_is_refused_unless_the_caller_gives_the_rules(
    title, cards, cause
):
    with pytest.raises(BoardError, match=cause):
        castle.parse(f"{title}\n{cards}")
    board = castle.deal("beetle" if cards == BEETLE else "freecell", 617)
    assert castle.parse(f"{title}\n{cards}", board.rules) == board


@pytest.mark.parametrize("number", ["#1234-5678", "greenfelt:7", "ms7", "deal 1"])
def test_a_title_may_give_any_kind_of_number(number):
    board = castle.deal("klondike", number.removeprefix("deal "))
    text = f"Klondike draw 3 {number}\n{unnamed(board)}"
    assert castle.parse(text).number == board.number


def games_of(text):
    return [board and str(board.rules) for board in read_all(text)]


def test_one_line_above_several_boards_names_them_all():
    assert games_of((BROUGHT / "multi-one-game-line.txt").read_text()) == ["klondike"] * 3


@pytest.mark.parametrize(
    ("pattern", "games"),
    [
        ("Klondike deals, draw 3/A//B//A", "KKK"),
        ("Game: klondike/A/B/Game: beetle/A", "K--"),
        ("Game: klondike//A//B//Game: beetle/A//B", "KKBB"),
        ("Game: klondike/A/Game: beetle/B", "KB"),
        ("Game: klondike/A//Draw 1/B//A", "K11"),
        ("Game: klondike/A//C//B", "K-K"),
        ("Game: klondike/J/J", "KK"),
        ("A/Game: klondike//B", "K-"),
        ("A/Game: klondike/B", "K-"),
        ("A//Game: klondike/B", "-K"),
        ("A//Game: klondike//B//Game: beetle//A//Game: klondike", "---"),
        ("A/Beetle//B", "B-"),
        ("Beetle//A/Klondike draw 3//B", "BK"),
        ("# beetle 617/A//B", "B-"),
        ("Game: klondike draw=1/A//Klondike #2/B", "1-"),
    ],
)
def test_which_boards_a_line_names(pattern, games):
    bare = json.dumps(json.loads(castle.dumps(samples.BEETLE, "solvitaire")))
    parts = {"A": str(BEETLE), "B": str(OTHER), "C": str(CASTLE), "J": bare}
    names = {"K": "klondike", "B": "beetle", "1": "klondike draw=1", "-": None}
    text = "\n".join(parts.get(part, part) for part in pattern.split("/"))
    assert games_of(text) == [names[letter] for letter in games]


@pytest.mark.parametrize("game", ["Klondike 1", "Klondike draw 1, draw 3", "Wild Klondike draw 1"])
def test_a_game_line_is_never_read_in_part(game):
    with pytest.raises(BoardError, match="line 1: unknown game"):
        castle.parse(f"Game: {game}\n{BEETLE}")


def test_an_unknown_game_above_several_boards_spoils_them_all():
    assert read_all(f"Game: spidr\n{BEETLE}\n\n{OTHER}") == [None, None]


@pytest.mark.parametrize(
    ("text", "rules", "assumed"),
    [
        (CASTLE, None, "the game is Beleaguered Castle"),
        (re.sub("[<>]", "", BEETLE), "beetle", "the cards are face down as dealt"),
        ("\n".join(as_columns(ROWS, " ", "")), "freecell", "the rows hang down as columns"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_strict_reading_refuses_what_would_be_assumed(text, rules, assumed, tmp_path):
    assert castle.parse(text, rules).rows in (samples.BEETLE.rows, samples.CASTLE.rows, ROWS)
    (tmp_path / "board.txt").write_text(text)
    with pytest.raises(BoardError, match=f"board.txt: will not assume that {assumed}"):
        castle.load(tmp_path / "board.txt", rules, strict=True)


def test_strict_reading_takes_what_says_it_all():
    ruled = "\n".join(as_columns(ROWS, " ", "--", 2, ruler=True))
    assert castle.parse(f"My FreeCell game\n{ruled}", strict=True) == castle.deal("freecell", 617)
    assert (
        castle.parse(CASTLE.partition("\n")[2], "beleaguered-castle", strict=True) == samples.CASTLE
    )


def test_a_title_that_the_caller_overrules_is_told_of():
    (found,) = readings(f"Klondike, draw 1\n{BEETLE}", "klondike")
    assert found.notes == ("playing it as klondike, though it names klondike draw=1",)
    assert "a title names beetle" in assumptions(f"Beetle\n{BEETLE}\nGame: klondike")[0]


def test_a_flag_may_give_the_draw_that_a_title_leaves_out():
    done = run("solve", "-", "--draw", 1, "--json", "--max-nodes", 0, stdin=f"Klondike\n{BEETLE}")
    assert done.records[0]["rules"] == "klondike draw=1"


def test_two_game_lines_must_agree():
    assert castle.parse(f"Game: Beetle\n{samples.BEETLE}") == samples.BEETLE
    with pytest.raises(BoardError, match="already said to be klondike"):
        castle.parse(f"Game: klondike\n{samples.BEETLE}")
