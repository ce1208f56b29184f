"""`castle solve`: the verdict on each board, and the moves of a win."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate

from castle.cli import inputs, options, output
from castle.cli.display import BOLD, DIM, Style
from castle.cli.words import describe
from castle.formats.native import portable_number
from castle.model.board import Board
from castle.model.deals import deal
from castle.model.errors import BadValue
from castle.model.moves import Move
from castle.solving.result import Result, Verdict

_WORST_FIRST = (output.BAD_INPUT, output.UNSETTLED, output.LOST, output.DONE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="boards in any format; - is standard input"
    )
    parser.add_argument(
        "--deal",
        action="append",
        default=[],
        metavar="N",
        help="a numbered deal, such as 7, ms7 or solvitaire:7",
    )
    parser.add_argument("--boards", action="store_true", help="show the board after each move")
    parser.add_argument(
        "--single-moves", action="store_true", help="split run moves into single cards"
    )
    parser.add_argument("--shorten", action="store_true", help="search on for a shorter solution")
    options.add_json(parser)
    options.add_rules(parser)
    options.add_limits(parser)


def run(args: argparse.Namespace) -> int:
    from castle.model.single_moves import single_moves
    from castle.solving.solver import solve

    limits, statuses, gap = options.limits_from(args), set(), ""
    for file, board in _boards(args):
        if isinstance(board, Exception):
            output.complain(board)
            statuses.add(output.BAD_INPUT)
            continue
        if not args.json:  # The board shows while a long search runs.
            print(gap + _heading(file, board), flush=True)
            gap = "\n"
        result = solve(board, limits, shorten=args.shorten)
        moves = single_moves(board, result.moves) if args.single_moves else result.moves
        if args.json:
            output.print_json(_record(file, board, result, moves, args))
        else:
            print("", *_report(board, result, moves, args), sep="\n", flush=True)
        statuses.add(output.STATUS[result.verdict])
    return min(statuses, key=_WORST_FIRST.index)


def _boards(args: argparse.Namespace) -> Iterator[tuple[str | None, Board | Exception]]:
    files = args.files
    if not files and not args.deal:
        if sys.stdin is None or sys.stdin.isatty():
            raise BadValue("give a board file, - for standard input, or --deal N")
        files = [inputs.STANDARD_INPUT]
    yield from [(None, deal(options.rules_from(args), number)) for number in args.deal]
    for file in files:
        yield from ((file, board) for board in inputs.read_boards(file, args))


def _heading(file: str | None, board: Board) -> str:
    style = Style.detect()
    origin = "" if file in (None, inputs.STANDARD_INPUT) else style.paint(f"{file}: ", BOLD)
    return f"{origin}{style.title(board)}\n{style.board(board)}"


def _record(
    file: str | None, board: Board, result: Result, moves: Sequence[Move], args: argparse.Namespace
) -> dict[str, object]:
    record: dict[str, object] = {
        "file": file,
        "rules": board.rules,
        "number": portable_number(board.number),
        "verdict": result.verdict,
        "moves": moves,
        "nodes": result.nodes,
        "seconds": result.seconds,
        "stopped_by": result.stopped_by,
    }
    if args.boards:
        record["boards"] = list(accumulate(moves, Board.play, initial=board))
    return record


def _report(
    board: Board, result: Result, moves: Sequence[Move], args: argparse.Namespace
) -> Iterator[str]:
    style = Style.detect()
    effort = style.paint(
        f"({output.counted(result.nodes, 'node')}, {1000 * result.seconds:,.1f} ms)", DIM
    )
    yield f"Verdict: {style.verdict(result.verdict)}{_reason(result, moves)} {effort}"
    if moves:
        yield ""
    width = max((len(str(move)) for move in moves), default=0)
    for count, move in enumerate(moves, 1):
        number = style.paint(f"{count:>{len(str(len(moves)))}}.", DIM)
        yield f"{number} {style.paint(f'{move!s:{width}}', BOLD)}  {describe(board, move)}"
        board = board.play(move)
        if args.boards:
            yield style.board(board) + "\n" * (count < len(moves))


def _reason(result: Result, moves: Sequence[Move]) -> str:
    if result.verdict == Verdict.winnable:
        return f" in {output.counted(len(moves), 'move')}"
    if result.verdict == Verdict.lost:
        return "; no sequence of moves wins"
    return f"; stopped by --max-{result.stopped_by}"
