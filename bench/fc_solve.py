"""Calls fc-solve in-process, through the C interface of its shared library."""

import ctypes
import ctypes.util
import time

from castle import Board, Rules, Verdict, dumps

INSTALL = "fc-solve's library was not found; on Debian it is the package libfreecell-solver0"
_BUILT_BY = {"any": "rank", "colour": "alternate_color", "suit": "suit"}
_FILLED_BY = {"any": "all", "king": "kings"}
# FCS_STATE_WAS_SOLVED, FCS_STATE_IS_NOT_SOLVEABLE and FCS_STATE_SUSPEND_PROCESS.
VERDICTS = {0: Verdict.winnable, 1: Verdict.lost, 5: Verdict.unsettled}


def available() -> bool:
    return ctypes.util.find_library("freecell-solver") is not None


class FcSolve:
    """One solver instance, recycled between deals as fc-solve's own range solvers do."""

    def __init__(self, rules: Rules, settings: str) -> None:
        self._library = ctypes.CDLL(ctypes.util.find_library("freecell-solver"))
        self._library.freecell_solver_user_alloc.restype = ctypes.c_void_p
        self._user = ctypes.c_void_p(self._library.freecell_solver_user_alloc())
        words = (
            (
                f"{settings} --stacks-num {rules.rows} --freecells-num {rules.cells} "
                f"--sequences-are-built-by {_BUILT_BY[rules.build]} "
                f"--empty-stacks-filled-by {_FILLED_BY[rules.empty_row]}"
            )
            .encode()
            .split()
        )
        error, last = ctypes.c_char_p(), ctypes.c_int()
        argv = (ctypes.c_char_p * len(words))(*words)
        known = (ctypes.c_char_p * 1)(None)
        arguments = (
            len(words),
            argv,
            0,
            known,
            None,
            None,
            ctypes.byref(error),
            ctypes.byref(last),
        )
        if self._call("cmd_line_parse_args", *arguments) != 0:
            raise RuntimeError(f"fc-solve refused its settings: {error.value!r}")

    def solve(self, board: Board) -> tuple[Verdict, float, int]:
        """The verdict, the processor seconds, and the number of moves."""
        text = dumps(board, "fc-solve").encode() + b"\n"
        start = time.thread_time()
        verdict = VERDICTS[self._call("solve_board", text)]
        moves = self._call("get_moves_left") if verdict == Verdict.winnable else 0
        self._call("recycle")
        return verdict, time.thread_time() - start, moves

    def _call(self, name: str, *arguments: object) -> int:
        return getattr(self._library, f"freecell_solver_user_{name}")(self._user, *arguments)
