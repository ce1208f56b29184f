"""Survey throughput on one core and on more: start-up, dealing, solving and storing included."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time


def run(args: argparse.Namespace, cores: list[int]) -> tuple[float, float, int]:
    """Seconds, CPU seconds and deals of one `castle survey` that is confined to these cores."""
    os.sched_setaffinity(0, cores)  # The coordinator must share them with its workers.
    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        command = [sys.executable, "-m", "castle", "survey", "--json", "--game", args.game]
        command += ["--deals", args.deals, "--store", os.path.join(folder, "survey.db")]
        started = time.perf_counter()
        survey = json.loads(subprocess.check_output(command))
        return time.perf_counter() - started, survey["cpu_seconds"], survey["total"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="beleaguered-castle")
    parser.add_argument("--deals", default="100001..150000")
    parser.add_argument("--cores", type=int, default=2, help="how many to compare with one")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", help="where the stores go; the temporary folder by default")
    args = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if not 2 <= args.cores <= len(cores):
        parser.error(f"--cores must be 2 or more, and this process may use {len(cores)}")

    runs: dict[int, list[tuple[float, float, int]]] = {1: [], args.cores: []}
    for _ in range(args.repeats):  # In turn, so that a drift in the machine's speed hits both.
        for count in runs:
            runs[count].append(run(args, cores[:count]))

    print(f"{args.game}, deals {args.deals}, median of {args.repeats}\n")
    print("| Cores | Seconds | CPU seconds | Deals a second | Against one core |")
    print("|---|---|---|---|---|")
    alone = statistics.median(seconds for seconds, _, _ in runs[1])
    for count, measured in runs.items():
        seconds, cpu, deals = map(statistics.median, zip(*measured, strict=True))
        rate, gain = deals / seconds, alone / seconds
        print(f"| {count} | {seconds:.2f} | {cpu:.2f} | {rate:,.0f} | {gain:.2f} |")


if __name__ == "__main__":
    main()
