"""What the page is told: only what a player at the table could see."""

from __future__ import annotations

from typing import Any

from castle import Board, Move, Rules

Json = dict[str, Any]

GAMES = ("beleaguered-castle", "streets-and-alleys", "citadel", "beetle", "klondike")
_VARIATIONS = ("passes", "empty_row", "draw", "worry_back")


def rules_view(rules: Rules) -> Json:
    variations = {field: getattr(rules, field) for field in _VARIATIONS}
    return {
        "rules": str(rules),
        "game": rules.name,
        "title": Rules.named(rules.name).title,
        "variations": variations if rules.has_stock else None,
    }


def deal_view(board: Board) -> Json:
    return rules_view(board.rules) | {"number": str(board.number)}


def move_view(move: Move) -> Json:
    return {"text": str(move), "card": move.card, "source": move.source, "target": move.target}


def board_view(board: Board) -> Json:
    return {
        "rows": [
            [None] * hidden + list(row[hidden:])
            for row, hidden in zip(board.rows, board.face_down, strict=True)
        ],
        "foundations": [
            [rank + suit for rank in "A23456789TJQK"[:top]]
            for suit, top in zip("CDHS", board.foundations, strict=True)
        ],
        "stock": len(board.stock),
        "waste": board.waste,
        "pass_number": board.pass_number,
        "legal_moves": list(map(move_view, board.legal_moves())),
        "is_won": board.is_won,
        "is_stuck": board.is_stuck,
    }
