"""`castle deal`: numbered, random or winnable boards."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from castle.cli import display, options, output
from castle.model.board import Board
from castle.model.deals import deal
from castle.model.errors import BadValue
from castle.model.rules import heading
from castle.model.shuffles import join_number, split_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "number",
        nargs="?",
        metavar="N",
        help="such as 7, ms7, solvitaire:7 or greenfelt:7; random by default",
    )
    parser.add_argument(
        "--winnable", action="store_true", help="reshuffle until a win is proved; N is the seed"
    )
    parser.add_argument(
        "--count", type=options.count, default=1, metavar="K", help="K boards, from N onwards"
    )
    options.add_format(parser)
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.count < 1:
        raise BadValue("--count must be 1 or more")
    if args.count > 1 and args.format == "svg":
        raise BadValue("an SVG file holds one board, so --count must be 1")
    is_json = args.json or args.format in ("json", "solvitaire")
    for count, (board, extra) in enumerate(_winnable(args) if args.winnable else _dealt(args)):
        if count and not is_json:
            print()
        display.print_board(board, args, **extra)
        shows_number = display.is_laid_out(args) or args.json or args.format == "json"
        if args.count == 1 and not shows_number and (args.number is None or args.winnable):
            output.note(f"this is deal {board.number} of {heading(board.rules)}")
    return output.DONE


def _dealt(args: argparse.Namespace) -> Iterator[tuple[Board, dict[str, object]]]:
    rules = options.rules_from(args)
    if args.number is None:
        return ((deal(rules), {}) for _ in range(args.count))
    prefix, first = split_number(args.number)
    split_number(join_number(prefix, first + args.count - 1))  # Refused before any is printed.
    return ((deal(rules, join_number(prefix, first + n)), {}) for n in range(args.count))


def _winnable(args: argparse.Namespace) -> Iterator[tuple[Board, dict[str, object]]]:
    from castle.play.winnable import winnable

    rules = options.rules_from(args)
    if args.number is not None and not (args.number.isdecimal() and len(args.number) <= 30):
        raise BadValue("with --winnable, N is a seed: a whole number of up to 30 digits")
    for n in range(args.count):
        found = winnable(rules, None if args.number is None else int(args.number) + n)
        yield found.board, {"moves": found.moves, "shuffles": found.shuffles}
