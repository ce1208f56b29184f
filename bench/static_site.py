"""The static site in Chromium beside the native build: time to the first move, and to solve.

Run `make site` first.
"""

import argparse
import inspect
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from playwright.sync_api import Page, sync_playwright

import castle
from report import CASTLE_GAMES, FIRST_DEAL, duration, print_table

SITE = Path(__file__).parents[1] / "build/site"
DEALS = dict.fromkeys(CASTLE_GAMES, 5_000) | {
    "beetle": 2_000,
    "klondike": 1_000,
    "freecell": 5_000,
    "yukon": 100,
    "canfield": 100,
    "spider": 10,
    "golf": 1_000,
    "black-hole": 200,
    "pyramid": 200,
}
QUIET = [f"--disable-{each}" for each in ("background-networking", "component-update", "sync")]
FIRST_MOVE = """async () => {
    const until = async holds => { while (!holds()) await new Promise(go => setTimeout(go, 4)) };
    await until(() => document.querySelector("#board[aria-busy=false] .card"));
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "d", bubbles: true }));
    await until(() => document.getElementById("move-count").textContent === "1 move");
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    return [paint.startTime / 1000, performance.now() / 1000];
}"""


def solving(game: str, first: int, count: int) -> tuple[float, int]:
    """Seconds and nodes. The browser is sent this function's text."""
    boards = [castle.deal(game, f"pysol:{first + at}") for at in range(count)]
    start = time.perf_counter()
    nodes = sum(castle.solve(board, castle.Limits.HINT).nodes for board in boards)
    return time.perf_counter() - start, nodes


@contextmanager
def serving(port: int, *module: str) -> Iterator[str]:
    url = f"http://127.0.0.1:{port}/"
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-m", *module], **silent) as server:
        try:
            while server.poll() is None:
                try:
                    urlopen(url).close()
                    break
                except OSError:
                    time.sleep(0.1)
            yield url
        finally:
            server.terminate()


def first_move(page: Page, url: str, number: int) -> list[float]:
    page.goto(f"{url}?game=klondike&deal={number}", wait_until="commit")
    return page.evaluate(FIRST_MOVE)


def ratios(page: Page, first: int, repeats: int) -> Iterator[tuple[object, ...]]:
    def in_browser(script: str) -> str:
        return page.workers[0].evaluate("script => pyodide.runPython(script)", script)

    in_browser(f"import json, time\n{inspect.getsource(solving)}")
    for game, count in DEALS.items():
        call = f"json.dumps(solving({game!r}, {first}, {count}))"
        runs = [(solving(game, first, count), json.loads(in_browser(call))) for _ in range(repeats)]
        assert all(native[1] == ours[1] for native, ours in runs), "the nodes differ"
        native, ours = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
        cold, title = runs[0][1][0] / native, castle.Rules.named(game).title
        yield title, f"{count:,}", duration(native / count), f"{ours / native:.2f}", f"{cold:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=FIRST_DEAL)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--port", type=int, default=8060, help="this one and the next are used")
    args = parser.parse_args()
    here, there = str(args.port), str(args.port + 1)
    with (
        TemporaryDirectory() as data,
        serving(args.port, "http.server", here, "-b", "127.0.0.1", "-d", str(SITE)) as site,
        serving(
            int(there), "castle", "play", "--no-browser", "--port", there, "--data", data
        ) as table,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        visits: dict[str, list[list[float]]] = {}
        for _ in range(args.repeats):
            for context in browser.contexts:
                context.close()
            page = browser.new_context().new_page()
            visits.setdefault("`castle play`", []).append(first_move(page, table, 1))
            visits.setdefault("The site, first visit", []).append(first_move(page, site, 1))
            page.wait_for_function("() => navigator.serviceWorker.controller")
            visits.setdefault("The site, later visit", []).append(first_move(page, site, 2))
        print_table(
            "Table | Page shows | First move made",
            (
                (name, *(duration(statistics.median(t)) for t in zip(*runs, strict=True)))
                for name, runs in visits.items()
            ),
        )
        columns = "Game | Deals | Native, a deal | Browser ÷ native | On its first pass"
        print_table(columns, ratios(page, args.first, args.repeats))


if __name__ == "__main__":
    main()
