"""Whole ranges of FreeCell and Baker's Game, beside the answers that others have published.

The exit status is 1 if one differs.
"""

import math
import sys
from collections.abc import Iterable, Iterator

import castle
from castle import Verdict
from report import FIRST_DEAL, heading, row

# github.com/shlomif/freecell-pro-impossible-deals
LOST_OF_A_MILLION = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]
# github.com/theodorepringle/MicrosoftFreeCell32000-minimal-freecells
NEEDING_CELLS = [69, 6220, 19092, 6420, 198, 1]
BAKERS_WON_OF_A_MILLION = 750_611  # Jerry Bryan's random deals.
BAKERS_DEALS = 200_000


def lost(rules: str, numbers: Iterable[int], prefix: str = "") -> list[int]:
    numbers = list(numbers)
    results = castle.solve_many(castle.deal(rules, f"{prefix}{number}") for number in numbers)
    verdicts = dict(zip(numbers, (result.verdict for result in results), strict=True))
    if Verdict.unsettled in verdicts.values():
        sys.exit(f"a deal of {rules} was left unsettled")
    return [number for number in numbers if verdicts[number] == Verdict.lost]


def answers() -> Iterator[tuple[str, object, object, bool]]:
    found = lost("freecell", range(1, 1_000_001), "ms")
    yield "Lost of Microsoft's first million", found, LOST_OF_A_MILLION, found == LOST_OF_A_MILLION

    left, counts = range(1, 32_001), []
    while left:
        still = lost(f"freecell cells={len(counts)}", left, "ms")
        counts.append(len(left) - len(still))
        left = still
    yield "Its first 32,000, by cells needed", counts, NEEDING_CELLS, counts == NEEDING_CELLS

    numbers = range(FIRST_DEAL, FIRST_DEAL + BAKERS_DEALS)
    share, theirs = (
        1 - len(lost("bakers-game", numbers, "pysol:")) / len(numbers),
        BAKERS_WON_OF_A_MILLION / 1e6,
    )
    margin = 1.96 * math.sqrt(theirs * (1 - theirs) * (1 / len(numbers) + 1 / 1e6))
    question = f"Baker's Game won, of {len(numbers):,}"
    yield question, f"{share:.2%}", f"{theirs:.2%} ± {margin:.2%}", abs(share - theirs) <= margin


def main() -> int:
    heading("Question | castle | Published | Agrees")
    all_agree = True
    for question, ours, theirs, agrees in answers():
        row(question, ours, theirs, "yes" if agrees else "no")
        all_agree &= agrees
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
