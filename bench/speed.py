"""castle.solve beside fc-solve: the same deals, one thread, in one run."""

import argparse
import statistics
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

import castle
import fc_solve
import solvitaire
from castle import Board, Verdict
from report import CASTLE_GAMES, duration, percentile, print_table


class Run(NamedTuple):
    verdict: Verdict
    seconds: float
    moves: int = 0
    nodes: int = 0


Runs = dict[str, dict[str, list[Run]]]  # By game, then by solver.


def run_castle(boards: list[Board], shorten: bool = False) -> list[Run]:
    timed = []
    for board in boards:
        start = time.perf_counter()
        result = castle.solve(board, shorten=shorten)
        timed.append((result, time.perf_counter() - start))
    for board, (result, _) in zip(boards, timed, strict=True):
        if result.verdict == Verdict.winnable:
            castle.verify(board, result.moves)
    return [Run(result.verdict, s, len(result.moves), result.nodes) for result, s in timed]


def check_agreement(boards: list[Board], ours: list[Run], theirs: list[Run]) -> None:
    for board, our, their in zip(boards, ours, theirs, strict=True):
        if (our.verdict, their.verdict) == (Verdict.lost, Verdict.winnable):
            raise SystemExit(f"{board!r} is lost here, but the peer wins it")
        if (our.verdict, their.verdict) == (Verdict.winnable, Verdict.lost):
            print(f"The peer calls {board!r} lost, but our win replays", file=sys.stderr)


def total(runs: list[Run]) -> float:
    return sum(run.seconds for run in runs)


def unsettled(runs: list[Run]) -> int:
    return sum(run.verdict == Verdict.unsettled for run in runs)


def median_moves(runs: list[Run]) -> str:
    return f"{statistics.median(run.moves for run in runs if run.moves):g}"


def blocks(args: argparse.Namespace, runs: Runs) -> Iterator[tuple[object, ...]]:
    for game in args.games:
        peer = fc_solve.FcSolve(game)
        runs[game] = {"castle": [], "fc-solve": [], "shortened": []}
        for first in args.blocks:
            boards = [castle.deal(game, first + i) for i in range(args.deals)]
            ours, theirs = run_castle(boards), [Run(*peer.solve(board)) for board in boards]
            check_agreement(boards, ours, theirs)
            runs[game]["castle"] += ours
            runs[game]["fc-solve"] += theirs
            runs[game]["shortened"] += run_castle(boards, shorten=True)
            yield (
                boards[0].rules.title,
                f"{first}..{first + args.deals - 1}",
                duration(total(ours)),
                duration(total(theirs)),
                f"{total(theirs) / total(ours):.0f}",
                f"{unsettled(ours)}, {unsettled(theirs)}",
            )


def spreads(runs: Runs) -> Iterator[tuple[object, ...]]:
    for game, solvers in runs.items():
        ours, short = solvers["castle"], solvers["shortened"]
        yield (
            castle.Rules.named(game).title,
            *(duration(percentile((run.seconds for run in ours), p)) for p in (50, 99, 100)),
            f"{sum(run.nodes for run in ours) / total(ours) / 1e6:.1f} M",
            median_moves(ours),
            f"{median_moves(short)}, in {duration(total(short) / len(short))}",
            median_moves(solvers["fc-solve"]),
        )


def plot(args: argparse.Namespace, runs: Runs) -> None:
    from matplotlib.figure import Figure

    game = args.games[0]
    curves = {name: runs[game][name][: args.deals] for name in ("castle", "fc-solve")}
    boards = [castle.deal(game, args.blocks[0] + i) for i in range(args.deals)]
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
    parser.add_argument("--games", nargs="+", choices=CASTLE_GAMES, default=CASTLE_GAMES)
    parser.add_argument(
        "--blocks",
        nargs="+",
        type=int,
        default=[200_001, 300_001, 400_001],
        help="their first deals",
    )
    parser.add_argument("--deals", type=int, default=1000, help="in each block")
    parser.add_argument("--plot", metavar="FILE", help="draws the first block of the first game")
    parser.add_argument("--solvitaire", metavar="BINARY", help="adds Solvitaire to the plot")
    args = parser.parse_args()
    if not fc_solve.available():
        raise SystemExit(fc_solve.INSTALL)
    runs: Runs = {}
    print_table("Game | Deals | castle | fc-solve | Times less | Unsettled", blocks(args, runs))
    heading = "Game | Median | 99th percentile | Worst | Nodes a second"
    print_table(f"{heading} | Moves | With `shorten` | fc-solve's moves", spreads(runs))
    if args.plot:
        plot(args, runs)


if __name__ == "__main__":
    main()
