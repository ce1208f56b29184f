"""`castle solve`: the verdict on each board, and the moves of a win."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import accumulate

from castle.cli import assumed, inputs, options, output
from castle.cli.display import BOLD, DIM, Style
from castle.cli.words import describe
from castle.formats.draft import Reading
from castle.formats.native import portable_number
from castle.model.board import Board
from castle.model.deals import deal
from castle.model.errors import BadValue
from castle.model.moves import Move
from castle.model.shuffles import join_number
from castle.solving.result import Result, Verdict
from castle.surveys.numbers import read_range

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
        help="a numbered deal, such as 7, ms7 or solvitaire:7, or a range, such as 1..100",
    )
    parser.add_argument("--boards", action="store_true", help="show the board after each move")
    parser.add_argument(
        "--single-moves", action="store_true", help="split run moves into single cards"
    )
    parser.add_argument("--shorten", action="store_true", help="search on for a shorter solution")
    options.add_strategy(parser)
    parser.add_argument(
        "--notation",
        type=str.lower,
        choices=("castle", "standard"),
        default="castle",
        help="moves as 7H 3-C1, or as 3a in the standard FreeCell notation",
    )
    options.add_json(parser)
    options.add_rules(parser)
    options.add_limits(parser)


def run(args: argparse.Namespace) -> int:
    from castle.model.single_moves import single_moves
    from castle.solving.solver import solve

    limits, statuses, gap = options.limits_from(args), set(), ""
    for file, found in _boards(args):
        if isinstance(found, Exception):
            output.complain(found)
            statuses.add(output.BAD_INPUT)
            continue
        board = found.board
        if not args.json:  # The board shows while a long search runs.
            print(gap + _heading(file, board), flush=True)
            gap = "\n"
        result = solve(board, limits, strategy=args.strategy, shorten=args.shorten)
        moves = single_moves(board, result.moves) if args.single_moves else result.moves
        is_in_doubt = found.is_game_assumed and result.verdict != Verdict.winnable
        notice = assumed.notice(board, args) if is_in_doubt else None
        if args.json:
            record = _record(file, board, result, moves, args)
            output.print_json(record | (notice.record() if notice else {}))
        else:
            report = *_report(board, result, moves, args), *(notice.lines() if notice else ())
            print("", *report, sep="\n", flush=True)
        statuses.add(output.STATUS[result.verdict])
    return min(statuses, key=_WORST_FIRST.index)


def _boards(args: argparse.Namespace) -> Iterator[tuple[str | None, Reading | Exception]]:
    files = args.files
    if not files and not args.deal:
        if sys.stdin is None or sys.stdin.isatty():
            raise BadValue("give a board file, - for standard input, or --deal N")
        files = [inputs.STANDARD_INPUT]
    yield from ((None, _writable(Reading(board, (), False), args)) for board in _dealt(args))
    for file in files:
        yield from ((file, _writable(found, args)) for found in inputs.read_boards(file, args))


def _dealt(args: argparse.Namespace) -> Iterator[Board]:
    if not args.deal:  # The rule flags may then suit only the game of each file.
        return
    rules, ranges = options.rules_from(args), list(map(read_range, args.deal))
    for prefix, seeds in ranges:  # Any that cannot be dealt is refused before a search.
        deal(rules, join_number(prefix, seeds.start))
    for prefix, seeds in ranges:
        yield from (deal(rules, join_number(prefix, seed)) for seed in seeds)


def _writable(found: Reading | Exception, args: argparse.Namespace) -> Reading | Exception:
    """A game that the notation cannot write is refused before it is searched."""
    if args.notation == "standard" and isinstance(found, Reading):
        from castle.formats.solutions.fc_solve import check_standard

        try:
            check_standard(found.board.rules)
        except BadValue as error:
            return error
    return found


def _written(board: Board, moves: Sequence[Move], args: argparse.Namespace) -> list[str]:
    if args.notation == "standard":
        from castle.formats.solutions.fc_solve import write_standard

        return list(write_standard(board, moves))
    return list(map(str, moves))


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
        "moves": _written(board, moves, args),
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
    written = _written(board, moves, args)
    if args.notation == "standard" and not args.boards:  # Ten to a line, as players post them.
        yield from (" ".join(written[at : at + 10]) for at in range(0, len(written), 10))
        return
    width = max(map(len, written), default=0)
    for count, (move, text) in enumerate(zip(moves, written, strict=True), 1):
        number = style.paint(f"{count:>{len(str(len(moves)))}}.", DIM)
        yield f"{number} {style.paint(text.ljust(width), BOLD)}  {describe(board, move)}"
        board = board.play(move)
        if args.boards:
            yield style.board(board) + "\n" * (count < len(moves))


def _reason(result: Result, moves: Sequence[Move]) -> str:
    if result.verdict == Verdict.winnable:
        return f" in {output.counted(len(moves), 'move')}"
    if result.verdict == Verdict.lost:
        return "; no sequence of moves wins"
    return f"; stopped by --max-{result.stopped_by}"
