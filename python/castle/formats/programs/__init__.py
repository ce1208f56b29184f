"""Boards as other programs print or save them. Each is known by a signature, and read strictly."""

from __future__ import annotations

import re

from castle.formats.draft import Draft
from castle.formats.programs import (
    fc_solve,
    klondike_solver,
    kpatience,
    minimal_klondike,
    solvitaire,
)
from castle.formats.programs.printout import Peek

_PRINTOUTS = {
    "fc-solve": fc_solve.COLUMNS,
    "fc-solve -p": fc_solve.IN_ROWS,
    "Klondike-Solver": klondike_solver.PILES,
    "Klondike-Solver /O 1": klondike_solver.TALON,
    "MinimalKlondike": minimal_klondike.DIAGRAM,
    "Solvitaire": solvitaire.SECTIONS,
    "KPatience": kpatience.SAVE,
}
_OWN_CHATTER = r"Verdict: \w|[0-9]+\. \S+(?: \S+)?  +(?:turn|deal|move|clear|the|\w+ of) "
_CHATTER = re.compile(
    "|".join(x.CHATTER for x in (fc_solve, klondike_solver, minimal_klondike, solvitaire))
    + f"|{_OWN_CHATTER}"
)


def find(peek: Peek) -> tuple[str, int] | None:
    """The name and the number of lines of the printout that starts here, if one does."""
    first = peek(0).strip()
    for name, printout in _PRINTOUTS.items():
        if printout.start.fullmatch(first) and (length := printout.length(peek)):
            return name, length
    return None


def is_chatter(text: str) -> bool:
    """Whether a solver says this beside its boards. Such a line is no title, whatever it names."""
    return _CHATTER.match(text.strip()) is not None


def read(name: str, text: str, first_line: int) -> Draft:
    texts = enumerate(text.split("\n"), first_line)
    return _PRINTOUTS[name].read([(f"line {n}", text) for n, text in texts])
