"""Time and memory against nodes, and how soon a large solve stops. Linux only."""

import contextlib
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import castle
from castle import Limits
from report import duration, print_table

# A hard deal for the plan, and one that the plain search never finishes.
HARD = castle.deal("streets-and-alleys", "solvitaire:197357")
ENDLESS = castle.deal("streets-and-alleys", 998638)
SEARCHES = {"auto": (HARD, (10**4, 10**5)), "dfs": (ENDLESS, (10**5, 10**6, 10**7))}
WAYS = ("seconds", "cancel", "ctrl-c")
MOMENTS = (0.5, 3.0)  # Early, and with much memory to give back.


def status(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith(field))


def measure(strategy: str, limits: Limits) -> tuple[castle.Result, int, int]:
    before = status("VmRSS")
    result = castle.solve(SEARCHES[strategy][0], limits, strategy=strategy)
    return result, status("VmHWM") - before, status("VmRSS") - before


def growth() -> Iterator[tuple[str, ...]]:
    for strategy, (_, node_limits) in SEARCHES.items():
        for nodes in node_limits:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                result, peak, kept = fresh.submit(measure, strategy, Limits(nodes)).result()
            sizes = (
                f"{peak / 2**20:.0f} MiB",
                f"{peak / result.nodes:.0f}",
                f"{kept / 2**20:.0f} MiB",
            )
            yield strategy, f"{result.nodes:,}", duration(result.seconds), *sizes


def delay(how: str, after: float, call: Callable[..., object]) -> float:
    cancel, asked = threading.Event(), [time.perf_counter() + after]

    def stop() -> None:
        asked[0] = time.perf_counter()
        cancel.set() if how == "cancel" else signal.raise_signal(signal.SIGINT)

    if how != "seconds":
        threading.Timer(after, stop).start()
    with contextlib.suppress(KeyboardInterrupt):
        call(Limits(seconds=after if how == "seconds" else None), cancel=cancel)
    return time.perf_counter() - asked[0]


def delays() -> Iterator[tuple[str, ...]]:
    calls = {
        "solve": lambda limits, cancel: castle.solve(
            ENDLESS, limits, strategy="dfs", cancel=cancel
        ),
        "solve_many": lambda limits, cancel: [
            *castle.solve_many([ENDLESS] * 2, limits, strategy="dfs", cancel=cancel)
        ],
    }
    for name, call in calls.items():
        worst = (max(delay(how, after, call) for after in MOMENTS) for how in WAYS)
        yield f"`{name}`", *map(duration, worst)


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print_table("Strategy | Nodes | Time | Peak memory | Bytes a node | Kept", growth())
    print_table("Longest delay | Time limit | `cancel` | Ctrl-C", delays())


if __name__ == "__main__":
    main()
