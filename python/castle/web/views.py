"""What the page is told: only what a player at the table could see."""

from __future__ import annotations

from typing import Any

from castle import Board, Move, Rules, RulesError, View, deal
from castle.model import clearing, layout
from castle.model.fields import VALUES
from castle.solving.best import cards_in_a_win
from castle.web.piles import grips, id_of, piles_of, shown, suit_of, unseen_in

Json = dict[str, Any]

# What the page may offer for each field. The rules themselves say which suit a game.
_OFFERED = ("rows", "cells", "suits", "draw", "build", "runs", "empty_row", "clear", "wrap")
_VALUES = {field: VALUES[field] for field in (*_OFFERED, "worry_back")} | {"passes": (1, None)}


def rules_view(rules: Rules) -> Json:
    return {
        "rules": str(rules),
        "game": rules.name,
        "title": Rules.named(rules.name).title,
        "has_stock": rules.has_stock,
        "takes": rules.takes,
        "fields": {field: getattr(rules, field) for field in VALUES},
    }


def game_view(preset: Rules) -> Json:
    """A named game, with the values of each field that can be varied, and its piles as dealt."""

    def allows(field: str, value: object) -> bool:
        try:
            Rules.named(preset, **{field: value})
        except RulesError:
            return False
        return True

    choices = {key: [v for v in values if allows(key, v)] for key, values in _VALUES.items()}
    return rules_view(preset) | {
        "choices": {key: values for key, values in choices.items() if len(values) > 1},
        "picture": [
            (slot.column, slot.line, slot.fan, len(cards), face_down, slot.area)
            for slot, cards, face_down, _ in layout.piles(deal(preset, 1))
        ],
    }


def deal_view(board: Board, name: str | None = None) -> Json:
    """`name` stands for the number of a board that has none."""
    rules = board.rules
    return rules_view(rules) | {
        "number": str(name if board.number is None else board.number),
        "has_face_down": any(rules.shape.face_down),
        "hides_cards": any(pile.face_down for pile in layout.piles(board)),
        "slots": [
            slot._asdict() | {"id": id_of(rules, slot), "suit": suit_of(rules, slot)}
            for slot in layout.slots(rules)
        ],
    }


def move_view(move: Move) -> Json:
    names = ("card", "source", "target", "partner")
    return {"text": str(move)} | {name: getattr(move, name) for name in names}


def board_view(board: Board, view: View, is_dead_end: bool | None) -> Json:
    piles, most = piles_of(view), cards_in_a_win(board.rules)
    return {
        "piles": {
            name: {"cards": shown(pile), "is_covered": pile.is_covered}
            for name, pile in piles.items()
        },
        "rows": board.view().rows,
        "foundations": [pile.cards for pile in piles.values() if pile.slot.area == "foundations"],
        "cells": board.cells,
        "stock": len(board.stock),
        "waste": view.waste,
        "base": board.base,
        "pass_number": board.pass_number,
        "legal_moves": [
            move_view(move) | {"grips": [grip._asdict() for grip in grips(board, piles, move)]}
            for move in board.legal_moves()
        ],
        "score": most - clearing.cards_left(board) if board.rules.takes else sum(board.foundations),
        "top_score": most,
        "is_won": board.is_won,
        "is_stuck": board.is_stuck,
        "is_dead_end": is_dead_end,
        "unseen": unseen_in(view),
    }
