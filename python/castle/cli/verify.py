"""`castle verify`: replays a solution by the rules."""

from __future__ import annotations

import argparse

from castle.cli import inputs, options, output
from castle.formats.solutions import read_moves
from castle.model.board import verify
from castle.model.errors import BadValue, IllegalMove


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the board; - is standard input")
    parser.add_argument(
        "moves", metavar="MOVES", help="a file of moves, or what 'castle solve' printed; or -"
    )
    options.add_json(parser)
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.file == args.moves == inputs.STANDARD_INPUT:
        raise BadValue("only one of FILE and MOVES can be standard input")
    board = inputs.read_board(args.file, args)
    try:
        with inputs.opened(args.moves) as lines:
            moves = read_moves(lines)
    except BadValue as error:
        raise BadValue(f"{inputs.name_of(args.moves)}: {error}") from None
    fault = None
    try:
        verify(board, moves)
    except IllegalMove as error:
        fault = error
    if args.json:
        output.print_json({"valid": fault is None, "moves": moves, "error": fault})
    elif fault is None:
        print(f"The solution is legal, and wins in {output.counted(len(moves), 'move')}.")
    if fault is not None:
        raise fault
    return output.DONE
