"""Keeps pickles working when modules move: a pickle names the module of each class in it."""

import sys
from collections.abc import Iterable
from typing import ForwardRef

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
    """For old pickles. Every module here must have been imported."""
    for old, new in _HOMES.items():
        sys.modules[f"castle.{old}"] = sys.modules[f"castle.{new}"]


def make_names_stable(public: Iterable[object]) -> None:
    """New pickles name `castle` itself, so that they outlive any move of a module."""
    for cls in public:
        if isinstance(cls, type):
            home, cls.__module__ = cls.__module__, "castle"
            for name, hint in cls.__annotations__.items():
                if isinstance(hint, str):  # `get_type_hints` must still look in the real module.
                    cls.__annotations__[name] = ForwardRef(hint, module=home, is_class=True)
            for member in vars(cls).values():
                if isinstance(member, staticmethod):  # A pickle may call one, as of `Rules`.
                    member.__func__.__module__ = "castle"
