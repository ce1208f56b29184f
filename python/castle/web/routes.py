"""The questions that the page posts to any host, by name."""

from __future__ import annotations

from collections.abc import Callable
from inspect import iscoroutinefunction
from typing import Any, NamedTuple, get_type_hints

from castle.web import table
from castle.web.advice import advice_routes
from castle.web.bodies import Body
from castle.web.host import Host
from castle.web.views import Json


class Route(NamedTuple):
    function: Callable[..., Any]
    """One that may search is a coroutine, and takes the host."""

    @property
    def takes(self) -> type[Body]:
        kind: type[Body] = get_type_hints(self.function)["body"]
        return kind

    async def answer(self, host: Host, body: Body) -> Json:
        if iscoroutinefunction(self.function):
            return dict(await self.function(host, body))
        return dict(await host.work(self.function, body))


def routes() -> dict[str, Route]:
    functions = advice_routes()
    functions += table.deal, table.read, table.board, table.play
    return {function.__name__: Route(function) for function in functions}
