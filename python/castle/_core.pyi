from threading import Event
from typing import overload

_Pile = tuple[str, ...]
# Verdict, 16-bit move codes, nodes, seconds, the limit that stopped it.
_Answer = tuple[int, bytes, int, float, int]

class Layout:
    @overload
    def __init__(self, rows: tuple[_Pile, ...], foundations: tuple[int, ...], /) -> None: ...
    @overload
    def __init__(
        self,
        rows: tuple[_Pile, ...],
        foundations: tuple[int, ...],
        face_down: tuple[int, ...],
        stock: _Pile,
        waste: _Pile,
        draw: int,
        redeals: int | None,
        empty_row: int,
        worry_back: bool,
        /,
    ) -> None: ...

class Options:
    def __init__(
        self,
        nodes: int | None,
        seconds: float | None,
        memory: int | None,
        plain: bool,
        shorten: bool,
        /,
    ) -> None: ...

class Pool:
    def __init__(self, threads: int, options: Options, /) -> None: ...
    def room(self) -> int: ...
    def outstanding(self) -> int: ...
    def submit(self, layout: Layout, /) -> None: ...
    def take(self, more: bool, /) -> list[_Answer]: ...
    def cancel(self) -> None: ...
    def close(self) -> None: ...

def solve(layout: Layout, options: Options, cancel: Event | None, /) -> _Answer: ...
def perft(layout: Layout, depth: int, /) -> int: ...
