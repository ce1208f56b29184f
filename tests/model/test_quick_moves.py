import random
from itertools import product

import pytest

import castle
from castle import IllegalMove, Move, Rules
from castle.model import quick_moves, referee
from castle.model.cards import DECK
from castle.model.moves import CELLS, DRAW, REDEAL, ROWS
from castle.model.rules import PRESETS as ALL_PRESETS

PRESETS = {name: rules for name, rules in ALL_PRESETS.items() if rules.is_classic}
BUILDS, RUNS = ("any", "colour", "suit"), ("space", "none", "any")
EMPTY_ROWS = ("king", "single", "any")

OPEN = [
    Rules.named("freecell", build=build, empty_row=empty, runs=runs, cells=cells, worry_back=back)
    for build, empty, runs, (cells, back) in product(
        BUILDS, ("any", "king"), RUNS, [(0, False), (2, True), (8, False)]
    )
]
WITH_STOCK = [
    Rules.named("beetle", empty_row=empty, passes=passes, draw=draw, worry_back=back)
    for empty, (passes, draw), back in product(EMPTY_ROWS, [(2, 2), (None, 3)], (False, True))
]
RULES = [*PRESETS.values(), Rules.named("freecell rows=4"), *OPEN, *WITH_STOCK]


def boards_of(rules):
    """Random play from a deal, and from a board that is built up, with long runs and empty rows."""
    rng = random.Random(str(rules))
    for board in (castle.deal(rules, 7), built_up(rules, rng), built_up(rules, rng)):
        for _ in range(60):
            yield board
            if moves := list(referee.legal_moves(board)):
                board = board.play(rng.choice(moves))


def built_up(rules, rng):
    home = [rng.randint(3, 6) for _ in range(4)]
    rows, loose = [[] for _ in range(rules.rows)], []
    for card in sorted(DECK, key=lambda card: (-card.rank, rng.random())):
        if card.rank > home[card.suit]:
            fits = [row for row in rows if row and referee.builds_on(rules, card, row[-1])]
            spare = loose if rules.has_stock else rows[0]
            next(iter(fits + [row for row in rows if not row]), spare).append(card)
    return castle.Board(rules, rows, home, stock=loose)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_moves_are_the_referees_in_the_same_order(rules):
    for board in boards_of(rules):
        assert board.legal_moves() == list(referee.legal_moves(board))


@pytest.mark.parametrize("rules", PRESETS)
def test_no_illegal_move_passes_for_plainly_legal(rules):
    places, passed = (*ROWS, CELLS[0], "F", "W"), 0
    for board in list(boards_of(PRESETS[rules]))[::30]:
        cards = [card for row in board.rows for card in row[-2:]]
        for move in (DRAW, REDEAL, *(Move(*parts) for parts in product(cards, places, places))):
            if quick_moves.is_plainly_legal(board, move):
                passed += 1
                assert referee.refusal(board, move) is None
    assert passed


def test_verify_does_not_rest_on_the_quick_rules(monkeypatch):
    monkeypatch.setattr(quick_moves, "is_plainly_legal", lambda board, move: True)
    board = castle.deal(number=617)
    assert board.play("JC 1-2") != board
    with pytest.raises(IllegalMove, match="move 1, JC 1-2: JC cannot go on"):
        castle.verify(board, ["JC 1-2"])


def test_the_list_of_moves_is_the_callers_own():
    board = castle.deal(number=7)
    board.legal_moves().clear()
    assert board.legal_moves() == list(referee.legal_moves(board)) != []
