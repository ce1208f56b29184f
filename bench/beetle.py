"""Beetle and Klondike: the time beside Solvitaire, the variations, published rates."""

import argparse
import math
import shutil
import statistics
import time
from collections import Counter

import castle
import solvitaire
from castle import Limits, Result, Verdict
from report import FIRST_DEAL, heading, row

QUICK = Limits(seconds=1.5)
VARIATIONS = (
    "beetle passes=2",
    "beetle passes=3",
    "beetle passes=none",
    "beetle draw=2",
    "beetle draw=3",
    "beetle empty_row=single",
    "beetle empty_row=any",
    "beetle worry_back=true",
)
# Percent winnable and the half-width of its 95% interval: Blake and Gent, arXiv 1906.12314.
PUBLISHED = {"beetle passes=none": (90.204, 0.093)}


def boards(game: str, deals: int) -> list[castle.Board]:
    return [castle.deal(game, FIRST_DEAL + n) for n in range(deals)]


def solve_all(game: str, deals: int, limits: Limits | None = None) -> list[Result]:
    return [castle.solve(board, limits) for board in boards(game, deals)]


def tally(verdicts: list[Verdict]) -> list[str]:
    counts = Counter(verdicts)
    return [f"{counts[verdict]:,}" for verdict in Verdict]


def summary(results: list[Result]) -> list[str]:
    times = [1000 * result.seconds for result in results]
    figures = (statistics.median(times), statistics.fmean(times), max(times))
    return [*tally([result.verdict for result in results]), *(f"{ms:,.2f}" for ms in figures)]


def beside_solvitaire(binary: str | None, deals: int) -> None:
    if binary is None or shutil.which(binary) is None:
        reason = f"{binary} is not a program" if binary else "pass --solvitaire PATH to run it"
        print(f"\nSkipped the comparison with Solvitaire: {reason}.")
        return
    dealt = boards("beetle", deals)
    started = time.perf_counter()
    ours = [castle.solve(board).verdict for board in dealt]
    our_seconds = time.perf_counter() - started
    runs = [solvitaire.solve(binary, board, seconds=5) for board in dealt]
    for board, verdict, run in zip(dealt, ours, runs, strict=True):
        if {verdict, run.verdict} == {Verdict.winnable, Verdict.lost}:
            raise SystemExit(f"deal {board.number} is {verdict} here, {run.verdict} in Solvitaire")
    seconds = sum(run.seconds for run in runs)
    heading(f"{deals:,} Beetle deals | Winnable | Lost | Unsettled | Seconds | Times as long")
    row("castle", *tally(ours), f"{our_seconds:.3f}", 1)
    theirs = tally([run.verdict for run in runs])
    row("Solvitaire, 5 s a deal", *theirs, f"{seconds:.1f}", f"{seconds / our_seconds:,.0f}")


def variations(deals: int) -> None:
    heading(
        f"{deals:,} deals, 1.5 s each | Settled % | Winnable | Lost | Unsettled"
        " | Median ms | Mean ms | Slowest ms"
    )
    for game in VARIATIONS:
        results = solve_all(game, deals, QUICK)
        settled = sum(result.verdict != Verdict.unsettled for result in results)
        row(f"`{game}`", f"{100 * settled / deals:.2f}", *summary(results))


def published_rates(numbers: range) -> None:
    """Unsettled deals count as lost at the low end of the interval, and as won at the high end."""
    heading("Game | Deals | Winnable | Lost | Unsettled | Winnable % | Published % | Agrees")
    for game, (rate, margin) in PUBLISHED.items():
        verdicts = [castle.solve(castle.deal(game, number)).verdict for number in numbers]
        error = 1.96 * math.sqrt(rate * (100 - rate) / len(numbers))
        low = 100 * verdicts.count(Verdict.winnable) / len(numbers) - error
        high = 100 - 100 * verdicts.count(Verdict.lost) / len(numbers) + error
        row(
            f"`{game}`",
            f"`{numbers[0]}..{numbers[-1]}`",
            *tally(verdicts),
            f"{max(low, 0):.2f} to {min(high, 100):.2f}",
            f"{rate} ± {margin}",
            "yes" if low - margin <= rate <= high + margin else "no",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solvitaire", metavar="PATH", help="Solvitaire's binary")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each count of deals")
    options = parser.parse_args()

    def deals(count: int) -> int:
        return max(1, round(count * options.scale))

    beside_solvitaire(options.solvitaire, deals(50))
    variations(deals(2_000))
    published_rates(range(FIRST_DEAL, FIRST_DEAL + deals(20_000)))


if __name__ == "__main__":
    main()
