"""`castle verify`: replays a solution by the rules."""

from __future__ import annotations

import argparse

from castle.cli import assumed, inputs, options, output
from castle.formats.solutions import read_solution
from castle.formats.solutions.steps import replay
from castle.model.errors import BadValue
from castle.model.rules import heading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the board; - is standard input")
    parser.add_argument(
        "moves", metavar="MOVES", help="a file of moves, or what a solver printed; or -"
    )
    options.add_json(parser)
    options.add_rules(parser)


def run(args: argparse.Namespace) -> int:
    if args.file == args.moves == inputs.STANDARD_INPUT:
        raise BadValue("only one of FILE and MOVES can be standard input")
    board, _, is_game_assumed = inputs.read_board(args.file, args)
    try:
        with inputs.opened(args.moves) as lines:
            steps = read_solution(lines, board.rules)
    except BadValue as error:
        raise BadValue(f"{inputs.name_of(args.moves)}: {error}") from None
    moves, fault = replay(board, steps)
    if args.json:
        output.print_json({"valid": fault is None, "moves": moves, "error": fault})
    elif fault is None:
        print(f"The solution is legal, and wins in {output.counted(len(moves), 'move')}.")
    if fault is None:
        return output.DONE
    for other in assumed.as_usual_games(board, args) if is_game_assumed else ():
        if replay(other, steps).fault is None:
            output.note(f"these moves win {heading(other.rules)}: use {assumed.flags(other.rules)}")
    raise fault
