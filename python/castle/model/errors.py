"""Every error that castle raises on purpose."""

from importlib import import_module
from types import ModuleType

from castle.model.public import public


@public
class CastleError(Exception):
    """Base of castle's own errors."""


@public
class BadValue(CastleError, ValueError):
    """A value that makes no sense, such as a negative limit or an unknown deal number."""


@public
class RulesError(BadValue):
    """An unknown game, or a variation that the game does not have."""


@public
class BoardError(BadValue):
    """Cards that are unreadable, or that make no position of the game."""


@public
class IllegalMove(BadValue):
    """A move that is unreadable or that the rules forbid, or moves that do not win."""


@public
class BadProof(BadValue):
    """A proof that is unreadable, or that does not show its board to be lost."""


@public
class NoWinnableDeal(CastleError):
    """No deal could be proved winnable."""


@public
class StoreError(CastleError):
    """A file that cannot serve as the store it was given for."""


@public
class MissingExtra(CastleError, ImportError):
    """A feature whose optional packages are not installed."""

    @classmethod
    def needed(cls, extra: str, feature: str) -> "MissingExtra":
        """The error for `feature`, with the command that installs `extra`."""
        return cls(
            f"{feature} needs the '{extra}' extra: pip install 'castle-solitaire[{extra}]', "
            f"or pip install '.[{extra}]' in a checkout"
        )


def brief(value: object) -> str:
    """A value as a message may quote it, however large it is."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of 39 digits or more"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def import_extra(module: str, extra: str, feature: str) -> ModuleType:
    """A module that `extra` installs. One that is there but fails to load is not called missing."""
    package = module.partition(".")[0]
    try:
        import_module(package)
        return import_module(module)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == package:
            raise MissingExtra.needed(extra, feature) from error
        raise MissingExtra(
            f"{feature} needs {package}, which is installed but fails to load: {error}; "
            f"try pip install --upgrade {package}"
        ) from error
