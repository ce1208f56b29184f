"""castle.solve beside fc-solve: the same deals, one thread, in one run."""

import argparse
import statistics
import sys
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import castle
import fc_solve
import solvitaire
from castle import Board, Verdict
from report import FIRST_DEAL, duration, percentile, print_table


class Trial(NamedTuple):
    shared: int
    """The deals that both solve. fc-solve is cut off at a limit, so its mean needs few."""
    alone: int
    """The deals that castle solves, which go on from those to take in its slow ones."""
    settings: str
    """For the relatives, the preset was chosen by trials on other deals."""


_CASTLE = "-l conspiracy-theory -mi 1000000"
TRIALS = {
    "beleaguered-castle": Trial(1000, 100_000, _CASTLE),
    "streets-and-alleys": Trial(1000, 100_000, _CASTLE),
    "citadel": Trial(1000, 100_000, _CASTLE),
    "freecell": Trial(10_000, 100_000, "-l cm -mi 200000"),
    "freecell cells=2": Trial(1000, 20_000, "-l ct -mi 200000"),
    "bakers-game": Trial(1000, 20_000, "-l as -mi 200000"),
    "stronghold": Trial(1000, 20_000, "-l cm -mi 200000"),
    "siegecraft": Trial(1000, 20_000, "-l cm -mi 200000"),
    "exiled-kings": Trial(1000, 10_000, "-l ct -mi 200000"),
    "forecell": Trial(1000, 20_000, "-l as -mi 200000"),
    "eight-off": Trial(10_000, 100_000, "-l lg -mi 200000"),
    "seahaven-towers": Trial(1000, 20_000, "-l as -mi 200000"),
}
TURN = 100  # The two take turns, so that a noisy machine slows both alike.


class Run(NamedTuple):
    verdict: Verdict
    seconds: float
    moves: int = 0
    nodes: int = 0


Runs = dict[str, dict[str, list[Run]]]  # By game, then by solver.


def run_castle(boards: Iterable[Board]) -> list[Run]:
    runs = []
    for board in boards:
        start = time.thread_time()
        result = castle.solve(board)
        seconds = time.thread_time() - start
        runs.append(Run(result.verdict, seconds, len(result.moves), result.nodes))
    return runs


def check_agreement(boards: list[Board], ours: list[Run], theirs: list[Run]) -> None:
    for board, our, their in zip(boards, ours, theirs, strict=True):
        if (our.verdict, their.verdict) == (Verdict.lost, Verdict.winnable):
            raise SystemExit(f"{board!r} is lost here, but the peer wins it")
        if (our.verdict, their.verdict) == (Verdict.winnable, Verdict.lost):
            castle.verify(board, castle.solve(board).moves)
            print(f"The peer calls {board!r} lost, but our win replays", file=sys.stderr)


def total(runs: list[Run]) -> float:
    return sum(run.seconds for run in runs)


def unsettled(runs: list[Run]) -> int:
    return sum(run.verdict == Verdict.unsettled for run in runs)


def median_moves(runs: list[Run]) -> str:
    return f"{statistics.median(run.moves for run in runs if run.moves):g}"


def totals(args: argparse.Namespace, runs: Runs) -> Iterator[tuple[object, ...]]:
    for game in args.games:
        rules, trial = castle.Rules.named(game), TRIALS[game]
        shared, alone = (max(1, round(count * args.scale)) for count in trial[:2])
        peer = fc_solve.FcSolve(rules, args.settings or trial.settings)
        boards = [castle.deal(rules, f"pysol:{args.first + n}") for n in range(shared)]
        ours, theirs = [], []
        for at in range(0, shared, TURN):
            ours += run_castle(boards[at : at + TURN])
            theirs += [Run(*peer.solve(board)) for board in boards[at : at + TURN]]
        check_agreement(boards, ours, theirs)
        ours += run_castle(
            castle.deal(rules, f"pysol:{args.first + n}") for n in range(shared, alone)
        )
        runs[game] = {"castle": ours, "fc-solve": theirs}
        yield (
            rules.title,
            f"{shared:,}",
            duration(total(ours[:shared])),
            duration(total(theirs)),
            f"{total(theirs) / total(ours[:shared]):.1f}",
            unsettled(theirs),
        )


def spreads(runs: Runs) -> Iterator[tuple[object, ...]]:
    for game, solvers in runs.items():
        ours = solvers["castle"]
        yield (
            castle.Rules.named(game).title,
            f"{len(ours):,}",
            unsettled(ours),
            duration(total(ours) / len(ours)),
            *(duration(percentile((run.seconds for run in ours), p)) for p in (50, 99, 100)),
            median_moves(ours),
            median_moves(solvers["fc-solve"]),
        )


def plot(args: argparse.Namespace, runs: Runs) -> None:
    from matplotlib.figure import Figure

    game = args.games[0]
    theirs = runs[game]["fc-solve"]
    curves = {"castle": runs[game]["castle"][: len(theirs)], "fc-solve": theirs}
    boards = [castle.deal(game, f"pysol:{args.first + n}") for n in range(len(theirs))]
    if args.solvitaire:
        curves["Solvitaire"] = [Run(*solvitaire.solve(args.solvitaire, board)) for board in boards]
        check_agreement(boards, curves["castle"], curves["Solvitaire"])
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, curve in curves.items():
        times = sorted(run.seconds for run in curve if run.verdict != Verdict.unsettled)
        label = f"{name}: {len(times):,} settled, {duration(total(curve))} in all"
        axes.step(times, range(1, len(times) + 1), where="post", label=label)
    title = f"{boards[0].rules.title}, deals {boards[0].number}..{boards[-1].number}"
    axes.set(xscale="log", xlabel="Seconds allowed for a deal", ylabel="Deals settled", title=title)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(args.plot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=TRIALS, default=list(TRIALS))
    parser.add_argument("--first", type=int, default=FIRST_DEAL, help="the first deal")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each count of deals")
    parser.add_argument("--settings", help="for fc-solve, in place of those chosen here")
    parser.add_argument("--plot", metavar="FILE", help="draws the first game")
    parser.add_argument("--solvitaire", metavar="BINARY", help="adds Solvitaire to the plot")
    args = parser.parse_args()
    if not fc_solve.available():
        raise SystemExit(fc_solve.INSTALL)
    runs: Runs = {}
    heading = "Game | Deals | castle | fc-solve | Times less | It left unsettled"
    print_table(heading, totals(args, runs))
    heading = "Game | Deals | Unsettled | Mean | Median | 99th percentile | Slowest"
    print_table(f"{heading} | Moves | fc-solve's moves", spreads(runs))
    if args.plot:
        plot(args, runs)


if __name__ == "__main__":
    main()
