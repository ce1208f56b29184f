"""What a route needs from whatever runs it: the server, or a worker in the player's browser."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

from castle import BadValue, NoWinnableDeal

T = TypeVar("T")

STATUSES = {BadValue: 400, NoWinnableDeal: 503}


def detail(error: Exception) -> str:
    """Why a question is refused, for a player, who has no command line."""
    return re.sub(";? `castle games` lists the games", "", str(error))


class Host(Protocol):
    async def work(self, task: Callable[..., T], *arguments: Any) -> T:
        """Does something brief."""

    async def search(self, key: Hashable, search: Callable[..., T], *, timed: bool = True) -> T:
        """The value of `search(cancel=...)`. It raises if that is stopped. Equal keys may share."""
