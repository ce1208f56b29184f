"""Times every public call and command, so that the next slow one shows.

    python bench/calls.py [GAME ...] [--beside OTHER_VENV/bin/python] [--only TEXT]

A time is the best CPU time of a few rounds, child processes included, for one board or move.
With `--beside`, the releases take turns, and brackets say how many times less this one takes.
A cell is empty where the game or the release has no such call.
"""

import argparse
import datetime
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

import castle
from report import duration, print_table

GAMES = ("beleaguered-castle", "klondike", "spider suits=1")
DEALS, MANY, STEPS = range(1, 21), 300, 100
ROUNDS, ENOUGH_SECONDS = 5, 0.1

Case = tuple[Callable[[], object], int]
"""Some work, and how many boards or moves it has."""


def each(call: Callable[..., object], items: Iterable[object]) -> Case:
    given = [item if type(item) is tuple else (item,) for item in items]
    return lambda: [call(*item) for item in given], len(given)


def python(*args: object, count: int = 1) -> Case:
    def run() -> None:
        done = subprocess.run([sys.executable, *map(str, args)], capture_output=True, check=False)
        if b"invalid choice" in done.stderr:
            raise NotImplementedError
        if done.returncode not in (0, 1, 3) or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())

    return run, count


def written(name: str, text: str) -> str:
    Path(name).write_text(text, "utf-8")
    return name


def random_play(board: castle.Board) -> int:
    pick = random.Random(0).random
    for step in range(STEPS):
        if not (moves := board.legal_moves()):
            return step
        board = board.play(moves[int(pick() * len(moves))])
    return STEPS


def play_and_undo(board: castle.Board, moves: Iterable[castle.Move]) -> None:
    game = castle.Game(board, auto_complete=False)
    for move in moves:
        game.play(move)
    while game.undo():
        pass


def after_random_play(board: castle.Board) -> castle.Game:
    game, rng = castle.Game(board), random.Random(0)
    while len(game.history) < 10 and (moves := game.board.legal_moves()):
        game.play(rng.choice(moves))
    return game


def cases(game: str) -> dict[str, Callable[[], Case]]:
    """Each is prepared only when it is wanted. Files go in the current directory."""
    limits, day = castle.Limits(nodes=20_000), datetime.date(2030, 1, 1)
    boards = [castle.deal(game, number) for number in DEALS]
    results = [(board, castle.solve(board, limits)) for board in boards]
    wins = [(board, result.moves) for board, result in results if result.moves]
    won = [board for board, _ in wins]
    lost = [board for board, result in results if result.verdict == "lost"]
    few, span = won[:3], f"1..{MANY}"

    def command(*args: object, count: int = 1) -> Case:
        return python("-m", "castle", *args, count=count)

    def solving(*args: object, count: int = 1) -> Case:
        return command(*args, "--game", game, "--max-nodes", limits.nodes, count=count)

    def board_file() -> str:
        return written("board.txt", castle.dumps(won[0]))

    def many_boards() -> str:
        texts = (castle.dumps(castle.deal(game, number + 1)) for number in range(MANY))
        return written("boards.txt", "\n\n".join(texts))

    def store() -> str:
        castle.survey(game, DEALS, limits=limits, store=f"{game}.db")
        return f"{game}.db"

    def moves_file() -> str:
        return written("moves.txt", "\n".join(map(str, wins[0][1])))

    first_solve = f"import castle; castle.solve(castle.deal({game!r}, {won[0].number}))"
    return {
        "`python`, by itself": lambda: python("-c", "pass"),
        "`python`, `import castle`": lambda: python("-c", "import castle"),
        "`python`, the import and a solve": lambda: python("-c", first_solve),
        "`deal`": lambda: each(castle.deal, [(game, 10**10 + n) for n in range(MANY)]),
        "`legal_moves` and `play`": lambda: (
            each(random_play, boards)[0],
            sum(map(random_play, boards)),
        ),
        "`Board.view`": lambda: each(castle.Board.view, boards),
        "`dumps`": lambda: each(castle.dumps, boards),
        "`parse`, text": lambda: each(castle.parse, map(castle.dumps, boards)),
        "`parse`, JSON": lambda: each(castle.parse, [castle.dumps(b, "json") for b in boards]),
        "`load`": lambda: each(castle.load, [board_file()] * 10),
        "`solve`": lambda: each(lambda board: castle.solve(board, limits), boards),
        "`solve`, shortened": lambda: each(lambda b: castle.solve(b, limits, shorten=True), few),
        "`solve_many`": lambda: (lambda: list(castle.solve_many(boards, limits)), len(boards)),
        "`shortest`": lambda: each(lambda board: castle.shortest(board, limits), few),
        "`verify`": lambda: each(castle.verify, wins),
        "`single_moves`": lambda: each(castle.single_moves, wins),
        "`prove`": lambda: each(castle.prove, lost),
        "`verify_lost`": lambda: each(castle.verify_lost, [(b, castle.prove(b)) for b in lost]),
        "`Game.play` and `undo`": lambda: (
            each(play_and_undo, wins)[0],
            sum(len(moves) for _, moves in wins),
        ),
        "`Game.hint`, the first": lambda: each(lambda b: castle.Game(b).hint(limits), won[:8]),
        "`Game.losing_move`": lambda: each(
            lambda played: played.losing_move(limits), map(after_random_play, few)
        ),
        "`analyse`": lambda: each(lambda board: castle.analyse(board, limits), few),
        "`advise`": lambda: each(lambda board: castle.advise(board.view(), limits), few),
        "`grade`": lambda: each(castle.grade, few),
        "`winnable`": lambda: each(castle.winnable, [(game, seed) for seed in range(5)]),
        "`daily`": lambda: each(castle.daily, [(game, day.replace(day=n)) for n in range(1, 6)]),
        "`survey` of one deal": lambda: each(castle.survey, [(game, [won[0].number])]),
        f"`survey` of {MANY}": lambda: (lambda: castle.survey(game, span, limits=limits), MANY),
        "`survey_records`": lambda: each(lambda db: list(castle.survey_records(db)), [store()]),
        "`export_survey`": lambda: each(castle.export_survey, [(store(), "survey.csv")]),
        "`castle games`": lambda: command("games"),
        "`castle deal`": lambda: command("deal", 1, "--game", game),
        "`castle daily`": lambda: command("daily", "--date", day, "--game", game),
        "`castle solve`": lambda: solving("solve", board_file()),
        f"`castle solve`, {MANY} numbers": lambda: solving("solve", "--deal", span, count=MANY),
        f"`castle solve`, a file of {MANY}": lambda: solving("solve", many_boards(), count=MANY),
        "`castle hint`": lambda: solving("hint", board_file()),
        "`castle verify`": lambda: command("verify", board_file(), moves_file()),
        "`castle survey`": lambda: solving("survey", "--deals", "1..20"),
        "`castle limits`": lambda: command(
            "limits", "--deals", "1..20", "--nodes", "1e3", "--game", game
        ),
    }


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def serve() -> None:
    """Answers each line, a game and a case, with its seconds and their count, or with zeros."""
    games, ready = {}, {}
    for line in sys.stdin:
        game, name = line.rstrip("\n").split("|")
        try:
            if game not in games:
                games[game] = cases(game)
            if line not in ready:
                ready[line] = games[game][name]()
            work, count = ready[line]
            started = cpu_seconds()
            work()
            print(cpu_seconds() - started, count, flush=True)
        except (castle.RulesError, NotImplementedError):
            print(0, 0, flush=True)


def cell(releases: list[subprocess.Popen[str]], game: str, name: str) -> str:
    times: list[list[float]] = [[] for _ in releases]
    spent = 0.0
    while len(times[0]) < ROUNDS and spent < ENOUGH_SECONDS * len(releases):
        for release, own in zip(releases, times, strict=True):
            print(game, name, sep="|", file=release.stdin, flush=True)
            seconds, count = map(float, release.stdout.readline().split())
            own.append(count and seconds / count)
            spent += seconds
    ours, *theirs = map(min, times)
    ratios = "".join(f" ({other / ours:.1f})" for other in theirs if other and ours)
    return duration(ours) + ratios if ours else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--beside", metavar="PYTHON", help="a Python with another release")
    parser.add_argument("--only", default="", metavar="TEXT", help="the rows that have this text")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        return serve()
    with ExitStack() as stack:
        releases = []
        for program in filter(None, (sys.executable, args.beside)):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            command = [os.path.abspath(program), os.path.abspath(__file__), "--serve"]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            releases.append(stack.enter_context(subprocess.Popen(command, cwd=folder, **pipes)))
        names = [name for name in cases(GAMES[0]) if args.only in name]
        titles = [castle.Rules.named(game).title for game in args.games]
        rows = ([name, *(cell(releases, game, name) for game in args.games)] for name in names)
        print_table(" | ".join(["Call", *titles]), rows)


if __name__ == "__main__":
    main()
