"""How far a search may go."""

from __future__ import annotations

import math
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

from castle.model.errors import BadValue, brief
from castle.model.integers import plain
from castle.model.public import public


@public
@dataclass(frozen=True, slots=True)
class Limits:
    """Bounds on one solve. None or infinity lifts a limit; zero allows no search at all."""

    nodes: int | None = 200_000_000
    """Positions expanded, over all the searches of the solve."""
    seconds: float | None = 600.0
    memory: int | None = 2**30
    """Bytes."""

    DEALING: ClassVar[Limits]
    """For winnable-only deals. It has no time limit, so it answers alike on every machine."""
    HINT: ClassVar[Limits]
    """For hints: ten times the nodes of `DEALING`."""

    def __post_init__(self) -> None:
        for name in ("nodes", "seconds", "memory"):
            object.__setattr__(self, name, _checked(name, getattr(self, name)))


def _checked(name: str, value: float | None) -> float | None:
    if value is None:
        return None
    given = value = plain(value)
    if isinstance(given, bool) or not isinstance(given, Real):
        raise TypeError(f"the {name} limit must be a number or None, not {brief(value)}")
    if not value >= 0:
        raise BadValue(f"the {name} limit must be zero or more, not {brief(value)}")
    if value >= 2**63:  # More than any search could use.
        return None
    if name == "seconds":
        return float(value)
    if value != math.floor(value):
        raise BadValue(f"the {name} limit must be a whole number, not {brief(value)}")
    return int(value)


Limits.DEALING = Limits(nodes=30_000, seconds=None)
Limits.HINT = Limits(nodes=300_000, seconds=None)


def require_limits(limits: Limits | None, default: Limits) -> Limits:
    if limits is None:
        return default
    if not isinstance(limits, Limits):
        raise TypeError(f"limits must be a Limits or None, not {brief(limits)}")
    return limits
