"""The old names of modules that have moved. A pickle names the module of each class in it."""

import sys

_HOMES = {
    "board": "model.board",
    "cards": "model.cards",
    "errors": "model.errors",
    "moves": "model.moves",
    "rules": "model.rules",
    "limits": "solving.limits",
    "result": "solving.result",
    "dealer": "play.winnable",
    "game": "play.game",
    "hints": "play.hints",
}


def keep_old_names() -> None:
    """Every module here must have been imported."""
    for old, new in _HOMES.items():
        module = sys.modules[f"castle.{old}"] = sys.modules[f"castle.{new}"]
        setattr(sys.modules["castle"], old, module)
