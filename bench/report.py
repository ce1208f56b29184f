"""What the benchmarks share in reporting."""

import math
from collections.abc import Iterable

CASTLE_GAMES = ("beleaguered-castle", "streets-and-alleys", "citadel")
FIRST_DEAL = 2_000_001  # Reported figures start here. Searches are tuned on deals from 5,000,001.


def heading(columns: str) -> None:
    """Begins a Markdown table; the columns are separated by `|`."""
    print(f"\n| {columns} |\n" + "|---" * len(columns.split("|")) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_table(columns: str, rows: Iterable[Iterable[object]]) -> None:
    heading(columns)
    for cells in rows:
        row(*cells)


def percentile(values: Iterable[float], percent: float) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.{3 if seconds / size < 999 else 5}g} {unit}"
    return f"{seconds * 1e6:.3g} µs"
