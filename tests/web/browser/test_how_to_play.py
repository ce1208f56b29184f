"""A reader of How to play, who knows nothing else of a game, finds the referee's moves."""

import re
from itertools import combinations, pairwise

import castle
from castle.model.cards import RANK_NAMES
from castle.model.clearing import free_cards
from castle.web.views import deal_view
from web.wins import along_a_win

VARIED = ["klondike empty_row=single", "stronghold rows=10 empty_row=king", "golf wrap=true"]
_READ = """async games => {
  const { rulesOf } = await import("./js/how-to-play.js");
  return games.map(([deal, board]) => Object.fromEntries(rulesOf(deal, board)));
}"""


def fits(text, card, under):
    steps = {1} | ({-1} if "higher or lower" in text else set())
    steps |= {-12} if "A King goes on an Ace" in text else set()
    steps |= {12} if "an Ace on a King" in text else set()
    return (
        under.rank - card.rank in steps
        and ("other colour" not in text or card.is_red != under.is_red)
        and ("same suit" not in text or card.suit == under.suit)
    )


def is_lifted(says, board, run, face_up, target):
    text = says["Runs"]
    if len(run) == 1 or "whether they are a run or not" in text:
        return True
    room = 1 + board.cells.count(None) * ("for each empty cell" in text)
    if "Each empty row doubles" in text:
        room *= 2 ** (board.rows.count(()) - (not target))
    return (
        all(fits(says["Rows"], card, under) for under, card in pairwise(run))
        and "one at a time" not in text
        and ("of one suit" not in text or len({card.suit for card in run}) == 1)
        and ("all the face-up cards" not in text or run == face_up)
        and ("if there is room" not in text or len(run) <= room)
    )


def fills(text, run):
    if named := re.search(r"(?:Only|So may) an? (\w+)", text):
        if RANK_NAMES[run[0].rank - 1] == named[1]:
            return len(run) == 1 or "headed by one" in text or "cards on it" in text
        return len(run) == 1 and "Any one card" in text
    return "Any card or run" in text or ("Any card may" in text and len(run) == 1)


def check_building(says, board):
    expected, legal = set(), board.legal_moves()
    for source, (row, hidden) in enumerate(zip(board.rows, board.face_down, strict=True), 1):
        for run in (row[start:] for start in range(hidden, len(row))):
            for at, target in enumerate(board.rows, 1):
                lands = (
                    fits(says["Rows"], run[0], target[-1]) if target else fills(says["Rows"], run)
                )
                if at != source and lands and is_lifted(says, board, run, row[hidden:], target):
                    expected.add((run[0], source, at))
    rows = range(1, len(board.rows) + 1)
    assert expected == {
        (m.card, m.source, m.target) for m in legal if m.source in rows and m.target in rows
    }
    assert not ("one at a time" in says["Runs"] and "run" in says["Rows"])
    assert "may come back" in says["Goal"] or all(move.source != "F" for move in legal)
    assert ("may come back" in says["Goal"]) == board.rules.worry_back
    assert ("or a cell" in says["Goal"]) == bool(board.rules.worry_back and board.cells)
    assert ("whole run" in says["Goal"]) == board.rules.whole_suits
    assert (f" {len(board.cells)} cell" in says.get("Cells", "")) == bool(board.cells)
    assert ("Reserve" in says) == (board.rules.reserve != "none")
    if board.stock and () in board.rows:
        assert ("draw" in map(str, legal)) == ("No row may be empty" not in says["Stock"])


def check_clearing(says, board):
    text, free = says["Clearing"], free_cards(board)
    if "add up to 13" in text:
        expected = {
            frozenset(two) for two in combinations(free, 2) if two[0].rank + two[1].rank == 13
        }
        expected |= {frozenset([card]) for card in free if card.rank == 13}
    else:
        steps = (1, 12) if "Ace are neighbours" in text else (1,)
        expected = {frozenset([c]) for c in free if abs(c.rank - board.waste[-1].rank) in steps}
    legal = {frozenset({move.card, move.partner} - {None}) for move in board.legal_moves()}
    assert expected == legal - {frozenset()}


def check_stock(text, board):
    assert bool(text) == bool(board.stock)
    if text:
        drawn = len(board.stock) - len(board.play("draw").stock)
        each_row = min(len(board.rows), len(board.stock))
        assert f"turn {drawn} card" in text or ("onto each row" in text and drawn == each_row)
    if "waste" in text:
        passes = board.rules.passes
        assert {1: "only once", None: "as often as"}.get(passes, f"{passes} passes") in text


def test_in_every_game(sit):
    games = [along_a_win(str(rules)) for rules in [*castle.Rules.presets(), *VARIED]]
    views = [[deal_view(first), {"base": first.base}] for first, *_ in games]
    for boards, says in zip(games, sit().page.evaluate(_READ, views), strict=True):
        print(boards[0].rules, says)
        check_stock(says.get("Stock", ""), boards[0])
        for board in boards:
            (check_clearing if board.rules.takes else check_building)(says, board)
