"""`castle survey`: the winnable share of a range of deals."""

from __future__ import annotations

import argparse
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from textwrap import fill

from castle.cli import options, output
from castle.files.termination import tidying_up
from castle.formats.native import portable_number
from castle.model.errors import BadValue
from castle.model.rules import heading
from castle.solving.limits import Limits
from castle.solving.result import Verdict
from castle.solving.solver import Strategy
from castle.surveys import Survey, export_survey, survey
from castle.surveys.exporting import check_export
from castle.surveys.numbers import read_range
from castle.surveys.running import ASSUMED_WORKERS

Surveyor = Callable[[Limits, Strategy, str | None], Survey]

MOST_SHOWN = 100
_BAR = "{percentage:3.0f}%|{bar}| {n:,}/{total:,} [{elapsed}<{remaining}{postfix}]"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_survey_arguments(parser, required=False)
    options.add_strategy(parser)
    group = parser.add_argument_group("keeping verdicts")
    group.add_argument("--store", metavar="FILE", help="an SQLite file to fill, or to resume from")
    group.add_argument(
        "--export",
        metavar="FILE",
        help="write each deal's verdict to a .csv or .jsonl file; without --deals, all of --store",
    )
    group.add_argument("--only", choices=[v.value for v in Verdict], help="export one verdict")
    group.add_argument(
        "--details", action="store_true", help="export each deal's nodes, seconds and length too"
    )


def add_survey_arguments(parser: argparse.ArgumentParser, required: bool) -> None:
    """The flags that `surveyor` reads."""
    parser.add_argument(
        "--deals",
        required=required,
        metavar="A..B",
        help="such as 1..1000, ms1..1000 or solvitaire:1..1000; both ends are included",
    )
    parser.add_argument("--workers", type=int, metavar="N", help="solves at a time; one a core")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler")
    options.add_json(parser)
    options.add_rules(parser)
    options.add_limits(parser)


def run(args: argparse.Namespace) -> int:
    if args.deals is None and None in (args.store, args.export):
        raise BadValue("give --deals A..B to survey, or --store and --export to read a store")
    if args.only and args.export is None:
        raise BadValue("--only picks what --export writes, so it needs --export")
    if args.details and args.export is None:
        raise BadValue("--details adds columns to what --export writes, so it needs --export")
    with tidying_up(), ExitStack() as stack:
        store = args.store
        if args.export is not None:
            if store is None:
                store = os.path.join(stack.enter_context(TemporaryDirectory()), "survey.db")
            check_export(args.export, store)
        if args.deals is not None:
            _survey(args, store)
        if args.export is not None:
            written = export_survey(
                store, args.export, numbers=args.deals, only=args.only, details=args.details
            )
            output.note(f"wrote {output.counted(written, 'deal')} to {args.export}")
    return output.DONE


@contextmanager
def surveyor(args: argparse.Namespace) -> Iterator[Surveyor]:
    """A function that surveys --deals, here or on --scheduler, under a progress bar."""
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # Its own is a semaphore, which SIGTERM would leak.
    rules = options.rules_from(args)
    _, seeds = read_range(args.deals, rules)
    cluster, workers = None, args.workers

    def run_survey(limits: Limits, strategy: Strategy, store: str | None) -> Survey:
        total, hidden = seeds.stop - seeds.start, not sys.stderr.isatty()
        with tqdm(total=total, bar_format=_BAR, leave=False, disable=hidden, miniters=0) as bar:

            def show(so_far: Survey) -> None:
                if cluster and (news := cluster.news(so_far.total)):
                    bar.clear()
                    output.note(news)
                bar.set_postfix_str(f"{so_far.unsettled:,} unsettled", refresh=False)
                bar.update(so_far.total - bar.n)

            return survey(
                rules,
                args.deals,
                limits=limits,
                store=store,
                executor=cluster.executor if cluster else None,
                workers=workers,
                strategy=strategy,
                progress=show,
            )

    with ExitStack() as stack:
        if args.scheduler is not None:
            from castle.surveys.cluster import dask_cluster

            cluster = stack.enter_context(dask_cluster(args.scheduler))
            if workers is None:
                workers = max(cluster.threads, ASSUMED_WORKERS)  # More may join.
        yield run_survey


def record(result: Survey) -> dict[str, object]:
    """A survey as --json prints it."""
    counts = ("rules", "total", "winnable", "lost", "unsettled", "interval")
    times = ("seconds", "cpu_seconds", "slowest_seconds")
    return {
        **{name: getattr(result, name) for name in counts},
        "unsettled_deals": list(map(portable_number, result.unsettled_deals)),
        **{name: round(getattr(result, name), 6) for name in times},
    }


def _survey(args: argparse.Namespace, store: str | None) -> None:
    try:
        with surveyor(args) as run_survey:
            result = run_survey(options.limits_from(args), args.strategy, store)
    except KeyboardInterrupt:
        if args.store is not None:
            output.note(f"interrupted; the same command resumes from {args.store}")
        raise
    if args.json:
        output.print_json(record(result))
    else:
        print(*_report(result, args.deals), sep="\n")


def _report(result: Survey, deals: str) -> Iterator[str]:
    yield f"{heading(result.rules)}, deals {deals}"
    width = len(f"{result.total:,}")
    for verdict in Verdict:
        count = getattr(result, verdict)
        yield f"  {verdict:<9}  {count:>{width},}  {count / result.total:8.3%}"
    low, high = result.interval
    yield f"Winnable share: {low:.3%} to {high:.3%} (95% Wilson, unsettled counted both ways)"
    yield (
        f"Time: {result.seconds:,.1f} s; CPU, workers included: {result.cpu_seconds:,.1f} s; "
        f"slowest solve: {result.slowest_seconds:,.3f} s"
    )
    if shown := result.unsettled_deals[:MOST_SHOWN]:
        yield fill(f"Unsettled: {' '.join(map(str, shown))}", 80, subsequent_indent="  ")
        if more := result.unsettled - len(shown):
            yield f"and {more:,} more; --export FILE.csv --only unsettled lists them all"
