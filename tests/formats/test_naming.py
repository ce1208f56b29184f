"""Which game a board is read for."""

import json

import pytest

import castle
from castle import BoardError, Rules
from formats.samples import BEETLE, BROUGHT, CASTLE, assumptions, read_all, readings
from formats.typing_styles import as_columns

OTHER = castle.deal("beetle", 2)
OPEN = castle.deal("streets-and-alleys", 617)


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Klondike (1 card)", "klondike draw=1"),
        ("Klondike Solitaire, one-card draw", "klondike draw=1"),
        ("Klondike by Threes #00617", "klondike"),
        ("Klondike, draw three cards, 3 passes", "klondike passes=3"),
        ("Beetle, unlimited passes", "beetle passes=none"),
        ("Draw 3", "klondike"),
        ("Solitaire (draw one)", "klondike draw=1"),
        ("# klondike_draw_1", "klondike draw=1"),
        ("Game: Klondike (1 card)", "klondike draw=1"),
        ("Game: Klondike by Threes", "klondike"),
        ("Game: FreeCell with two cells", "freecell cells=2"),
        ("DrawCount: 1", "klondike draw=1"),
        ("klondike.txt: Beetle (draw=1)", "beetle"),
        ("FreeCell with two cells", "freecell cells=2"),
        ("3 free cells", "freecell cells=3"),
        ("Don't worry, double check", "streets-and-alleys"),
        ("Saved by castle-solitaire", "beetle"),
        ("My solitaire, 3 cards left", "streets-and-alleys"),
    ],
)
def test_rules_in_everyday_words(title, rules):
    cards = BEETLE if Rules.named(rules).has_stock else OPEN
    assert castle.parse(f"{title}\n{cards}") == castle.deal(rules, 617)


@pytest.mark.parametrize(
    ("title", "cards", "cause"),
    [
        ("Solitaire", BEETLE, "'solitaire' suggests"),
        ("Klondike 1", BEETLE, "'1' suggests"),
        ("Klondike turn 1", BEETLE, "'turn 1' suggests"),
        ("Turn: 3", BEETLE, "'turn: 3' suggests"),
        ("Klondike\none at a time", BEETLE, "'at a time' suggests"),
        ("FreeCell\nsame suit", OPEN, "'same suit' suggests"),
        ("Vegas Klondike", BEETLE, "'vegas' suggests"),
        ("Thumb and Pouch", BEETLE, "'thumb and pouch' suggests"),
        ("Klondike, stuck with 1 card left", BEETLE, "'1 card' suggests"),
        ("Draw 1\nDraw 3", BEETLE, "line 2: draw is given twice"),
        ("Draw 5", BEETLE, "draw must be 1, 2 or 3"),
        ("Draw 3", OPEN, "does not suit these cards"),
        ("Relaxed FreeCell", OPEN, "'relaxed' suggests"),
        ("Baker's Game, Kings only", OPEN, "'kings only' suggests"),
    ],
)
def test_a_hint_that_cannot_be_read_is_refused_unless_the_caller_gives_the_rules(
    title, cards, cause
):
    with pytest.raises(BoardError, match=cause):
        castle.parse(f"{title}\n{cards}")
    assert castle.parse(f"{title}\n{cards}", cards.rules) == cards


@pytest.mark.parametrize("number", ["#1234-5678", "greenfelt:7", "ms7", "deal 1"])
def test_a_title_may_give_any_kind_of_number(number):
    board = castle.deal("klondike", number.removeprefix("deal "))
    text = f"Klondike {number}\n{castle.deal('beetle', board.number)}"
    assert castle.parse(text).number == board.number


def games_of(text):
    return [str(board.rules) for board in read_all(text)]


def test_one_line_above_several_boards_names_them_all():
    assert games_of((BROUGHT / "multi-one-game-line.txt").read_text()) == ["klondike"] * 3


@pytest.mark.parametrize(
    ("pattern", "games"),
    [
        ("Klondike deals/A//B//A", "KKK"),
        ("Game: klondike/A/B/Game: beetle/A", "KBK"),
        ("Game: klondike//A//B//Game: beetle/A//B", "KKBB"),
        ("Game: klondike/A/Game: beetle/B", "KB"),
        ("Game: klondike/A//Draw 1/B//A", "K11"),
        ("Game: klondike/A//C//B", "KCK"),
        ("Game: klondike/J/J", "KK"),
        ("A/Game: klondike//B", "KB"),
        ("A//Game: klondike/B", "BK"),
        ("A/Klondike//B", "KB"),
        ("Beetle//A/Klondike//B", "BK"),
        ("# klondike 617/A//B", "KB"),
    ],
)
def test_which_boards_a_line_names(pattern, games):
    bare = json.dumps(json.loads(castle.dumps(BEETLE, "solvitaire")))
    parts = {"A": str(BEETLE), "B": str(OTHER), "C": str(CASTLE), "J": bare}
    names = {"K": "klondike", "B": "beetle", "1": "klondike draw=1", "C": "beleaguered-castle"}
    text = "\n".join(parts.get(part, part) for part in pattern.split("/"))
    assert games_of(text) == [names[letter] for letter in games]


def test_a_line_that_touches_two_boards_says_which_got_it():
    first, second = readings((BROUGHT / "multi-game-line-to-wrong-board.txt").read_text())
    assert (str(first.board.rules), second.is_game_assumed) == ("klondike", True)
    assert "line 9 could name the game of the board above it or below it" in first.notes[0]
    assert "went to the one above" in first.notes[0]
    _, second = readings(f"{BEETLE}\n\nGame: klondike\n\n{OTHER}")
    assert "went to the one below" in second.notes[0]


@pytest.mark.parametrize("header", ["Draw 1", "Game: klondike draw=1", "Klondike (1 card)"])
def test_a_title_that_leaves_out_the_variation_of_its_header_is_an_assumption(header):
    titles = "Klondike #2", "Klondike (draw=3) #2", "Beetle #2"
    boards = "".join(f"\n\n{title}\n{OTHER}" for title in titles)
    found = readings(f"{header}\n\nKlondike #617\n{BEETLE}{boards}")
    assert [x.board.rules.draw for x in found] == [1, 3, 3, 1]
    assert [x.is_game_assumed for x in found] == [False, True, False, False]
    assert "the rules in line 1 are not for a board that names its game" in found[1].notes[0]


@pytest.mark.parametrize("game", ["Klondike 1", "Klondike draw 1, draw 3", "Wild Klondike draw 1"])
def test_a_game_line_is_never_read_in_part(game):
    with pytest.raises(BoardError, match="line 1: unknown game"):
        castle.parse(f"Game: {game}\n{BEETLE}")


def test_an_unknown_game_above_several_boards_spoils_them_all():
    assert read_all(f"Game: spider\n{BEETLE}\n\n{OTHER}") == [None, None]


@pytest.mark.parametrize(
    ("text", "rules", "assumed"),
    [
        (str(BEETLE), None, "the game is Beetle: give the rules"),
        (str(CASTLE), None, "the game is Beleaguered Castle"),
        (f"Draw 3\n{BEETLE}", None, "the game is Klondike"),
        (f"Wild Klondike\n{BEETLE}", None, "line 1, 'Wild Klondike', says no more about the rules"),
        (f"Klondike1\n{BEETLE}", None, "line 1, 'Klondike1', says no more about the rules"),
        (f"Klondike (deal 1)\n{BEETLE}", None, "the 1 in line 1, .* is no part of the rules"),
        (f"FreeCell 2\n{OPEN}", None, "the 2 in line 1, .* is no part of the rules"),
        (str(BEETLE).replace("<", "").replace(">", ""), "beetle", "only the top card"),
        ("\n".join(as_columns(OPEN.rows, " ", "")), "freecell", "the rows hang down as columns"),
        (str(CASTLE).partition("\n")[2], "freecell", "the Aces are on the foundations"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_strict_reading_refuses_what_would_be_assumed(text, rules, assumed, tmp_path):
    assert castle.parse(text, rules).rows in (BEETLE.rows, CASTLE.rows, OPEN.rows)
    (tmp_path / "board.txt").write_text(text)
    with pytest.raises(BoardError, match=f"board.txt: will not assume that {assumed}"):
        castle.load(tmp_path / "board.txt", rules, strict=True)


def test_strict_reading_takes_what_says_it_all():
    ruled = "\n".join(as_columns(OPEN.rows, " ", "--", 2, ruler=True))
    assert castle.parse(f"My FreeCell game\n{ruled}", strict=True) == castle.deal("freecell", 617)
    assert castle.parse(str(CASTLE).partition("\n")[2], CASTLE.rules, strict=True) == CASTLE


def test_a_title_that_the_caller_overrules_is_told_of():
    (found,) = readings(f"Draw 1\n{BEETLE}", "klondike")
    assert found.notes == ("playing it as klondike, though it says draw=1",)
    assert "a title names beetle" in assumptions(f"Beetle\n{BEETLE}\nGame: klondike")[0]
