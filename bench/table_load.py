"""Times easy hints at a table where a few other players ask for hard hints in four-suit Spider.

The exit status is 1 if an easy hint took over 200 ms, or an easy hint or a move was refused. The
players run on this machine too, so it should be otherwise idle.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count, cycle, islice
from urllib.parse import urlsplit

import castle
from report import duration, percentile, print_table

EASY_GAMES = ("beleaguered-castle", "citadel", "freecell", "beetle")
TARGET_SECONDS = 0.2


class Crowd:
    def __init__(self, url: str, seconds: float) -> None:
        self.address = urlsplit(url).netloc
        self.end = time.monotonic() + seconds
        self.spider_deals = count(2_000_001)
        self.times: dict[str, list[float]] = {"Easy hint": [], "Move": [], "Spider hint": []}
        self.refused: Counter[str] = Counter()

    def send(self, connection: HTTPConnection, route: str, body: dict) -> None:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/{route}", json.dumps(body).encode(), headers)

    def ask(self, kind: str, route: str, body: dict) -> dict:
        started = time.perf_counter()
        with closing(HTTPConnection(self.address)) as connection:
            self.send(connection, route, body)
            response = connection.getresponse()
            answer = json.load(response)
        self.times[kind].append(time.perf_counter() - started)
        self.refused[kind] += response.status != 200
        return answer

    def play_by_hints(self, game: str, seed: int, pause: float) -> None:
        """Deals anew every few moves, since a hint along a known plan needs no search."""
        rng, position = random.Random(seed), None
        while time.monotonic() < self.end:
            if position is None or rng.random() < 1 / 3:
                number = castle.winnable(game, rng.getrandbits(64)).board.number
                position = {"rules": game, "number": str(number), "moves": []}
            time.sleep(rng.uniform(0, 2 * pause))
            if hinted := self.ask("Easy hint", "hint", position).get("move"):
                self.ask("Move", "play", position | {"move": hinted["text"]})
                position["moves"].append(hinted["text"])

    def play_spider(self, seed: int, pause: float) -> None:
        """Buries each deal under four draws, which leaves most too hard for a hint to settle.

        Gives up on one hint, as an impatient player does, and sits through the next.
        """
        time.sleep(random.Random(seed).uniform(0, 2 * pause))
        while time.monotonic() < self.end:
            first, second = (
                {"rules": "spider", "number": str(number), "moves": ["draw"] * 4}
                for number in islice(self.spider_deals, 2)
            )
            with closing(HTTPConnection(self.address)) as abandoned:
                self.send(abandoned, "hint", first)
                time.sleep(pause)
            self.ask("Spider hint", "hint", second)


def measure(url: str, args: argparse.Namespace) -> Crowd:
    easy = enumerate(islice(cycle(EASY_GAMES), args.players - args.spider))
    crowd = Crowd(url, args.seconds)
    with ThreadPoolExecutor(args.players) as pool:
        players = [pool.submit(crowd.play_spider, seed, args.pause) for seed in range(args.spider)]
        players += [pool.submit(crowd.play_by_hints, game, seed, args.pause) for seed, game in easy]
    for player in players:
        player.result()
    return crowd


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--spider", type=int, default=4, help="how many of them play Spider")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--pause", type=float, default=1, help="mean seconds between two hints")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "castle", "play", "--no-browser", "--port", "0"]
        with subprocess.Popen([*command, "--data", data], stdout=subprocess.PIPE) as table:
            try:
                crowd = measure(table.stdout.readline().decode().split()[4], args)
            finally:
                table.terminate()

    print_table(
        "Request | Count | Refused | Median | 99th | Most",
        (
            [kind, len(times), crowd.refused[kind]]
            + [duration(percentile(times, p)) for p in (50, 99, 100)]
            for kind, times in crowd.times.items()
            if times
        ),
    )
    is_slow = max(crowd.times["Easy hint"]) > TARGET_SECONDS
    return int(is_slow or crowd.refused["Easy hint"] + crowd.refused["Move"] > 0)


if __name__ == "__main__":
    sys.exit(main())
