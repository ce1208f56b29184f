"""What the page is told: only what a player at the table could see."""

from __future__ import annotations

from typing import Any

from castle import Board, Move, Rules, RulesError

Json = dict[str, Any]

# What the page may offer for each field. The rules themselves say which suit a game.
_VALUES: dict[str, tuple[object, ...]] = {
    "rows": tuple(range(4, 11)),
    "cells": tuple(range(9)),
    "draw": (1, 2, 3),
    "passes": (1, None),
    "build": ("any", "colour", "suit"),
    "runs": ("space", "none", "any"),
    "empty_row": ("king", "single", "any"),
    "worry_back": (False, True),
}


def rules_view(rules: Rules) -> Json:
    return {
        "rules": str(rules),
        "game": rules.name,
        "title": Rules.named(rules.name).title,
        "has_stock": rules.has_stock,
        "fields": {field: getattr(rules, field) for field in _VALUES},
    }


def game_view(preset: Rules) -> Json:
    """A named game, with the values of each field that can be varied."""

    def allows(field: str, value: object) -> bool:
        try:
            Rules.named(preset, **{field: value})
        except RulesError:
            return False
        return True

    choices = {key: [v for v in values if allows(key, v)] for key, values in _VALUES.items()}
    return rules_view(preset) | {"choices": {k: v for k, v in choices.items() if len(v) > 1}}


def deal_view(board: Board) -> Json:
    return rules_view(board.rules) | {"number": str(board.number)}


def move_view(move: Move) -> Json:
    return {"text": str(move), "card": move.card, "source": move.source, "target": move.target}


def board_view(board: Board, is_dead_end: bool) -> Json:
    return {
        "rows": [
            [None] * hidden + list(row[hidden:])
            for row, hidden in zip(board.rows, board.face_down, strict=True)
        ],
        "foundations": [
            [rank + suit for rank in "A23456789TJQK"[:top]]
            for suit, top in zip("CDHS", board.foundations, strict=True)
        ],
        "cells": board.cells,
        "stock": len(board.stock),
        "waste": board.waste,
        "pass_number": board.pass_number,
        "legal_moves": list(map(move_view, board.legal_moves())),
        "is_won": board.is_won,
        "is_stuck": board.is_stuck,
        "is_dead_end": is_dead_end,
    }
