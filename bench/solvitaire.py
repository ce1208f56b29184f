"""Runs Solvitaire (github.com/thecharlieblake/Solvitaire) on a board, for comparisons."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import castle
from castle import Board, Rules, Verdict

_VERDICTS = {"solved": Verdict.winnable, "unsolvable": Verdict.lost}
_BUILDS = {"any": "any-suit", "colour": "red-black", "suit": "same-suit"}
_SPACES = {"king": "kings", "any": "any"}


class Run(NamedTuple):
    verdict: Verdict
    seconds: float
    """Wall time of the whole process."""


def solve(binary: str | Path, board: Board, seconds: float = 5.0) -> Run:
    """Games without a stock get `--streamliners smart-solvability`, and the others the defaults.

    The limit is Solvitaire's own. With streamliners, its first try adds up to a tenth more.
    """
    rules = rules_for(board.rules)
    with tempfile.TemporaryDirectory() as folder:
        rules_file, board_file = Path(folder, "rules.json"), Path(folder, "board.json")
        rules_file.write_text(json.dumps(rules))
        board_file.write_text(castle.dumps(board, "solvitaire"))
        command = [str(binary), "--classify", "--timeout", str(round(1000 * seconds))]
        if "stock" not in rules:
            command += ["--streamliners", "smart-solvability"]
        command += ["--custom-rules", str(rules_file), str(board_file)]
        started = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        elapsed = time.perf_counter() - started
    outcome = done.stdout.rpartition(",")[2].strip()
    if outcome not in (*_VERDICTS, "timed-out", "memory-limit-reached"):
        raise RuntimeError(f"Solvitaire gave no verdict: {(done.stdout + done.stderr).strip()}")
    return Run(_VERDICTS.get(outcome, Verdict.unsettled), elapsed)


def can_play(rules: Rules) -> bool:
    """Solvitaire has no rule for a counted redeal or for `empty_row="single"`."""
    return rules.passes in (1, None) and rules.empty_row in _SPACES


def rules_for(rules: Rules) -> dict[str, object]:
    if not can_play(rules):
        raise ValueError(f"Solvitaire cannot play {rules.title}")
    piles: dict[str, object] = {
        "count": rules.rows,
        "build policy": _BUILDS[rules.build],
        "spaces policy": _SPACES[rules.empty_row],
        # A run that the free places could shift can as well go card by card.
        "move built group": "yes" if rules.runs == "any" else "no",
    }
    spelled: dict[str, object] = {
        "tableau piles": piles,
        "foundations": {"removable": rules.worry_back},
    }
    if rules.cells:
        spelled["cells"] = {"count": rules.cells}
    if size := rules.shape.stock:
        spelled["stock"] = {"size": size, "deal count": rules.draw, "redeal": rules.passes is None}
        piles["move built group"] = "partial-if-card-above-buildable"
        piles |= {"diagonal deal": True, "face up cards": "top"}
    return spelled
