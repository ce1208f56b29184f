"""When a board named no game and has no win, says which game its owner may have meant."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from castle.cli import options
from castle.model.board import Board
from castle.model.errors import BadValue
from castle.model.presets import USUAL_GAMES
from castle.model.rules import PRESETS, Rules, heading
from castle.solving.limits import Limits
from castle.solving.result import Verdict


class Notice(NamedTuple):
    rules: Rules
    others: dict[Rules, Verdict]
    """The usual games with the same layout, and what a short search says of the cards in each."""

    def lines(self) -> Iterator[str]:
        usual = ", ".join(map(heading, self.others))
        yield (
            f"Assumed rules: this verdict is for {heading(self.rules)}; your game may differ. "
            + (f"The same layout is used by {usual}." if usual else "Name yours with -g.")
        )
        for rules, verdict in self.others.items():
            if verdict == Verdict.winnable:
                yield f"Wins as {heading(rules)}: use {flags(rules)}"

    def record(self) -> dict[str, object]:
        others = [{"rules": r, "flags": flags(r), "verdict": v} for r, v in self.others.items()]
        return {"rules_assumed": True, "other_games": others}


def notice(board: Board, args: argparse.Namespace) -> Notice:
    from castle.solving.solver import solve

    given = options.limits_from(args)
    short = replace(given, nodes=0 if given.nodes == 0 else Limits.DEALING.nodes)
    verdicts = {other.rules: solve(other, short).verdict for other in as_usual_games(board, args)}
    return Notice(board.rules, verdicts)


def as_usual_games(board: Board, args: argparse.Namespace) -> Iterator[Board]:
    """The same cards under each other likely game, varied by the flags that were given."""
    own, tried = board.rules, {board.rules}
    with_its_cells = (name for name, rules in PRESETS.items() if rules.cells == own.cells > 0)
    for name in (*USUAL_GAMES, *with_its_cells):
        with suppress(BadValue):  # The flags or the cards do not suit that game.
            rules = Rules.named(name, **options.variations_from(args))
            if rules.has_stock != own.has_stock or own.cells not in (0, rules.cells):
                continue
            if rules not in tried:
                tried.add(rules)
                yield Board(
                    rules,
                    board.rows,
                    board.foundations,
                    cells=board.cells,
                    stock=board.stock,
                    waste=board.waste,
                    face_down=board.face_down,
                    pass_number=board.pass_number,
                )


def flags(rules: Rules) -> str:
    words = [f"-g {rules.name}"]
    for field, value in rules.variations.items():
        flag = field.replace("_", "-")
        words.append(
            f"--{'no-' * (not value)}{flag}" if type(value) is bool else f"--{flag} {value}"
        )
    return " ".join(words).lower()
