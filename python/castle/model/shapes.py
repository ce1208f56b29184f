"""How well lines of cards fit a game, as rows or as columns.

The reader chooses between readings by this, so the writer asks too, and marks rows in doubt.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate, chain

from castle.model.cards import ACE, DECK, Card

Lines = Sequence[Sequence[Card]]

_FEWEST_LEFT_BY_CITADEL = 32
_MOST_JOINS = 2
_MOST_WRAPS = 5
"""Lines wrapped more often are too many for rows and too ragged for columns, so need no rival."""


class Fit(IntEnum):
    """What a reading gives, least likely first. A mended one supposes that the text is damaged."""

    NONE = 0
    MADE_UP = 1
    MENDED_PLAY = 2
    PLAY = 3
    MENDED_DEAL = 4
    DEAL = 5

    @property
    def mended(self) -> Fit:
        return Fit(self - 1)


def fit_of(rows: Lines) -> Fit:
    """In an open game, all that lies above the dealt cards of a row is a run."""
    if is_deal(list(map(len, rows)), rows):
        return Fit.DEAL
    depth, deeper = divmod(len(DECK), len(rows))
    dealt = [_below_the_run(row) for row in rows]
    is_possible = max(dealt) <= depth + 1 and dealt.count(depth + 1) <= deeper
    return Fit.PLAY if is_possible else Fit.MADE_UP


def is_even_deal(lengths: Sequence[int], cards: Lines) -> bool:
    """Whether the cards make rows of these lengths when a new game deals them round."""
    total, count = sum(lengths), len(lengths)
    kept_out = (0, len(DECK) % count, 4 * (_lowest(cards) > ACE))
    return len(DECK) - total in kept_out and list(lengths) == _round(total, count)


def is_deal(lengths: Sequence[int], cards: Lines) -> bool:
    """An even deal, or one like Citadel's, which sends the 2s and a few more home as it goes."""
    is_ragged = min(lengths) >= 2 and max(lengths) <= -(-(len(DECK) - 4) // len(lengths))
    is_citadel = is_ragged and sum(lengths) >= _FEWEST_LEFT_BY_CITADEL and _lowest(cards) > ACE + 1
    return is_citadel or is_even_deal(lengths, cards)


def as_gapless_columns(lines: Lines, count: int) -> Fit:
    """The fit of the lines as `count` columns, if any gaps in them were lost."""
    return _as_columns(lines, count) if _hang(lines, count) else Fit.NONE


def as_wrapped_columns(lines: Lines, count: int, spans: Sequence[range] = ()) -> Fit:
    """Their best fit as columns with some lines joined. `spans` shows their gaps, if known."""
    lengths = list(map(len, lines))
    # Whatever else befell them, several lines that are just full give columns away.
    full = max(lengths.count(count), sum(end % count == 0 for end in {*accumulate(lengths)}))
    is_full = not spans and full >= 3
    best = Fit.MENDED_PLAY if is_full else Fit.NONE
    for joined in _joinings([], lines, spans or [*map(range, lengths)], count, _MOST_WRAPS):
        if len(joined) < len(lines):
            if _as_columns(joined, count) > Fit.PLAY:
                return Fit.MENDED_DEAL
            best = Fit.MENDED_PLAY
    return best


def as_rebroken_rows(lines: Lines, count: int, are_made_up: bool) -> Fit:
    """Their best fit as rows that were wrapped, or, if they fit no better so, run together."""
    lengths = list(map(len, lines))
    ends, dealt = set(accumulate(lengths)), _round(sum(lengths), count)
    is_dealt = 2 * len(lines) > count and is_deal(dealt, lines)
    if is_dealt and is_even_deal(dealt, lines) and ends > set(accumulate(dealt)):
        return Fit.MENDED_DEAL
    if not are_made_up and not count < len(lines) <= count + _MOST_WRAPS:
        return Fit.NONE
    if _could_be_rows(lines, count, _MOST_JOINS * are_made_up):
        return Fit.MENDED_DEAL if is_dealt and are_made_up else Fit.MENDED_PLAY
    # However the rest were broken, most lines of a deal are still a row long, or two.
    is_alike = is_dealt and sum(n > 1 and n % dealt[-1] <= 1 for n in lengths) >= count - 2
    return Fit.MENDED_PLAY if is_alike else Fit.NONE


def are_the_aces(line: Sequence[Card]) -> bool:
    return len(set(line)) == len(line) == 4 and all(card.rank == ACE for card in line)


def are_in_doubt(rows: Lines) -> bool:
    """Whether the rows, one to a bare line, fit as well when read in another way."""
    if not all(rows):  # An empty row is written ':', which marks them all.
        return False
    fit, count = fit_of(rows), len(rows)
    if as_gapless_columns(rows, count) >= fit or are_the_aces(rows[0]) or are_the_aces(rows[-1]):
        return True
    return fit < Fit.DEAL and fit <= max(
        as_wrapped_columns(rows, count), as_rebroken_rows(rows, count, fit is Fit.MADE_UP)
    )


def _could_be_rows(lines: Lines, count: int, joins: int) -> bool:
    """Whether possible rows come of joining any lines and cutting them in `joins` places."""
    cards, ends = list(chain(*lines)), set(accumulate(map(len, lines)))
    deepest = -(-len(DECK) // count)
    cuts = {0: 0}
    """For each place that the rows so far may end, the fewest cuts that it takes."""
    for _ in range(count - sum(not line for line in lines)):
        for start, used in list(cuts.items()):
            for end in range(start + 1, len(cards) + 1):
                if end - start > deepest and cards[end - 1].rank + 1 != cards[end - 2].rank:
                    break
                if (needed := used + (end not in ends)) < cuts.get(end, joins + 1):
                    cuts[end] = needed
    return len(cards) in cuts


def _as_columns(lines: Lines, count: int) -> Fit:
    """Only in an even deal is it known where the gaps were."""
    heights = [sum(len(line) > column for line in lines) for column in range(count)]
    if is_even_deal(heights, lines):
        return Fit.DEAL
    return Fit.MENDED_DEAL if is_deal(heights, lines) else Fit.PLAY


def _joinings(
    done: Lines, rest: Lines, spans: Sequence[range], count: int, wraps: int
) -> Iterator[Lines]:
    """Each way to join neighbours, at most `wraps` times, into lines that hang."""
    if not rest:
        yield done
    for taken in range(1, min(len(rest), wraps + 1) + 1):
        if not _hangs_from(done, line := [*chain(*rest[:taken])], count):
            return  # Nor will it with more cards.
        indent = min([span.start for span in spans[:taken]])
        if spans[0].start - indent + sum(map(len, spans[:taken])) <= count:
            left = wraps + 1 - taken
            yield from _joinings([*done, line], rest[taken:], spans[taken:], count, left)


def _hang(lines: Lines, count: int) -> bool:
    return all(_hangs_from(lines[:at], line, count) for at, line in enumerate(lines))


def _hangs_from(above: Lines, line: Sequence[Card], count: int) -> bool:
    """No line of columns outgrows the one above it, and below the dealt cards each builds on it."""
    if not 0 < len(line) <= (len(above[-1]) if above else count):
        return False
    if len(above) * count < len(DECK):
        return True
    ranks = (card.rank for card in above[-1])
    return all(card.rank + 1 in ranks for card in line)


def _round(total: int, count: int) -> list[int]:
    return [len(range(row, total, count)) for row in range(count)]


def _lowest(lines: Lines) -> int:
    return min((card.rank for line in lines for card in line), default=0)


def _below_the_run(row: Sequence[Card]) -> int:
    """How many of the row's cards must have been dealt to it."""
    count = len(row)
    while count > 1 and row[count - 1].rank + 1 == row[count - 2].rank:
        count -= 1
    return count
