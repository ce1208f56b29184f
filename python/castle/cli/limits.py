"""`castle limits`: what each node limit settles, and at what cost."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import get_args

from castle.cli import display, options, output
from castle.cli.survey import add_survey_arguments, record, surveyor
from castle.model.errors import BadValue
from castle.model.rules import heading
from castle.solving.limits import Limits
from castle.solving.solver import STRATEGIES, Strategy
from castle.surveys import Survey
from castle.surveys.plot import check_plot, plot_limits

DEFAULT_TOP = 1_000_000
_HEADING = ("strategy", "nodes", "winnable", "lost", "unsettled", "CPU s", "mean ms", "slowest ms")
_WIDTHS = (8, 11, 9, 9, 9, 8, 9, 10)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_survey_arguments(parser, required=True)
    parser.add_argument(
        "--nodes",
        type=_counts,
        metavar="1e3,1e4,...",
        help="the limits to try; by default, powers of ten from 100 to --max-nodes or 1e6",
    )
    parser.add_argument(
        "--strategy", choices=(*STRATEGIES, "both"), default="auto", help="auto by default"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the table: a .png, .svg or .pdf")


def run(args: argparse.Namespace) -> int:
    limits = options.limits_from(args, Limits(nodes=DEFAULT_TOP))
    ladder = _node_limits(args, limits.nodes)
    if args.plot is not None:
        check_plot(args.plot)
    title = f"{heading(options.rules_from(args))}, deals {args.deals}"
    strategies = get_args(Strategy) if args.strategy == "both" else (args.strategy,)
    surveys: dict[str, dict[int, Survey]] = {}
    with surveyor(args) as run_survey:
        for strategy in strategies:
            for nodes in ladder:
                result = run_survey(replace(limits, nodes=nodes), strategy, None)
                if args.json:
                    output.print_json({"strategy": strategy, "nodes": nodes, **record(result)})
                else:
                    if not surveys:
                        print(title)
                        display.print_row(_WIDTHS, _HEADING, is_heading=True)
                    display.print_row(_WIDTHS, _row(strategy, nodes, result))
                surveys.setdefault(strategy, {})[nodes] = result
    if args.plot is not None:
        plot_limits(surveys, title, args.plot)
    return output.DONE


def _counts(text: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if any(len(part) == 3 and part.startswith("0") and part.isdigit() for part in parts):
        raise argparse.ArgumentTypeError("commas separate the limits here; write 10000 or 1e4")
    return sorted(set(map(options.count, parts)))


def _node_limits(args: argparse.Namespace, top: int | None) -> list[int]:
    if args.nodes is not None:
        if hasattr(args, "max_nodes"):
            raise BadValue("give --nodes or --max-nodes, not both")
        return list(args.nodes)
    if top is None:
        raise BadValue("--max-nodes is the last limit of the table here, so it must be a number")
    return [*(10**power for power in range(2, 19) if 10**power < top), top]


def _row(strategy: str, nodes: int, result: Survey) -> tuple[str, ...]:
    return (
        strategy,
        *(f"{count:,}" for count in (nodes, result.winnable, result.lost, result.unsettled)),
        f"{result.cpu_seconds:,.2f}",
        f"{1000 * result.cpu_seconds / result.total:,.3f}",
        f"{1000 * result.slowest_seconds:,.2f}",
    )
