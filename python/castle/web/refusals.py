"""Why a clicked card cannot move, put together from the referee's own reasons."""

from __future__ import annotations

from castle import Board, Card, IllegalMove, Move

_RANKS = {8: "an 8", 11: "a Jack", 12: "a Queen", 13: "a King"}


def why_it_stays(board: Board, card: Card) -> str:
    """The reason for a card that has no legal move."""
    source = _place_of(board, card)

    def refusal(target: int | str) -> str:
        try:
            board.play(Move(card, source, target))
        except IllegalMove as error:
            return str(error).partition(": ")[2]
        raise AssertionError(f"{card} can go to {target}")

    rows = {number: row for number, row in enumerate(board.rows, 1) if number != source}
    targets: list[int | str] = [*rows, "F"]
    everywhere = {refusal(target) for target in targets if target != source}
    if len(everywhere) == 1:  # It cannot even be lifted.
        return everywhere.pop()

    # The places that the player most likely had in mind explain it best.
    near = [number for number, row in rows.items() if not row or row[-1].rank == card.rank + 1]
    reasons = list(dict.fromkeys(map(refusal, near)))[:2]
    if not reasons:
        needed = _RANKS.get(card.rank + 1, f"a {card.rank + 1}")
        reasons = ["no row is empty" if card.rank == 13 else f"no row ends in {needed}"]
    is_free = not isinstance(source, int) or board.rows[source - 1][-1] == card
    if is_free and board.cells and card not in board.cells:
        reasons.append(refusal("C"))
    if is_free and source != "F" and len(reasons) == 1:
        reasons.append(refusal("F"))
    return ", and ".join(reasons)


def _place_of(board: Board, card: Card) -> int | str:
    for number, row in enumerate(board.rows, 1):
        if card in row:
            return number
    if card in board.cells:
        return f"C{board.cells.index(card) + 1}"
    return "W" if card in board.waste else "F"
