"""The deals of tests/data/hard.csv, at the default limits."""

import csv
from collections import Counter
from pathlib import Path

import castle
from report import duration, percentile, print_table


def main() -> None:
    with (Path(__file__).parents[1] / "tests/data/hard.csv").open() as file:
        rows = list(csv.DictReader(file))
    results = [castle.solve(castle.deal(row["game"], row["deal"])) for row in rows]
    seconds = [result.seconds for result in results]
    print(", ".join(f"{n} {v}" for v, n in Counter(result.verdict for result in results).items()))
    print(f"median {duration(percentile(seconds, 50))}, in all {duration(sum(seconds))}")
    print_table(
        "Game | Deal | Verdict | Nodes | Time",
        (
            (
                row["game"],
                row["deal"],
                result.verdict,
                f"{result.nodes:,}",
                duration(result.seconds),
            )
            for row, result in zip(rows, results, strict=True)
            if row["verdict"] != result.verdict or result.seconds == max(seconds)
        ),
    )


if __name__ == "__main__":
    main()
