"""Keeps pickles working when modules move: a pickle names the module of each class in it."""

import sys
from importlib import import_module
from types import ModuleType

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


class _Moved(ModuleType):
    """Stands under a module's old name, and loads the module only when a name is asked of it."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # Tools ask every module for its `__file__`.
            raise AttributeError(name)
        return getattr(import_module(f"castle.{_HOMES[self.__name__.partition('.')[2]]}"), name)


def keep_old_names() -> None:
    for old in _HOMES:
        sys.modules[f"castle.{old}"] = _Moved(f"castle.{old}")
