"""A clash: some moves that no real game has all made before one of some reliefs has come.

Then the last of those moves comes after a relief, or one is never made. So every real game, won or
not, obeys at least one wait of the form "this move waits for a relief".

To confirm a clash, suppose that a game makes the last move with no relief before it, and stop the
card as it lands. It takes up its new place, and has not yet given up its old one or turned up
another card. Each card that has been built and has not been home now lies on a parent of its own,
or on the floor of a row of its own. Counting shows that there are too few.
"""

from castle.model.errors import BadProof, brief
from castle.proofs.stock import sets
from castle.proofs.stock.easy import EasyGame, Wait
from castle.proofs.stock.sets import ALL, KINGS, ROWS, a_child, a_parent, each, surplus, twins

_BITS: dict[str, int] = {str(card): bit for card, bit in sets.BIT.items()}
_ROWS = {str(rows): rows for rows in range(1, ROWS + 1)}


def clash_waits(game: EasyGame, words: list[str]) -> list[Wait]:
    """Confirms a clash, and gives a wait for each of its moves that the board has yet to make.

    7H   is built; a relief if it goes home
    7H^  goes home
    7H!  goes home, which is also a relief; so this can only be the last move
    7H?  a relief if it turns face up
    5    a relief if fewer rows than this hold a card that has not moved
    """
    named = dict.fromkeys(("", "^", "!", "?"), 0)
    rows, moves = 0, []
    for word in words:
        card, mark = _BITS.get(word[:2], 0), word[2:]
        if word in _ROWS:
            rows = _ROWS[word]
        elif not card or mark not in named or card & named[mark]:
            raise BadProof(f"{brief(word)} has no place in a clash")
        else:
            named[mark] |= card
            if not mark and not card & (game.layout.built | game.layout.home):
                moves.append((card, 0))
            elif mark in ("^", "!") and not card & game.layout.home:
                moves.append((0, card))
    built, up, last, unseen = named.values()
    gone = _with_lower(up | last)
    # At a move marked "!" the lower cards of its suit are all home, so none of them is back.
    may_return = gone & ~_with_lower(last) if game.rules.worry_back else 0
    if not moves or _has_room(game, built, ALL & ~unseen & ~gone, rows, may_return):
        raise BadProof(f"{brief(' '.join(words))} is no clash on this board")
    return [Wait(build, go_home, unseen, built | last, rows) for build, go_home in moves]


def _with_lower(cards: int) -> int:
    for card in each(cards):
        cards |= sets.DOWN_FROM[card]
    return cards


def _has_room(game: EasyGame, built: int, parents: int, rows: int, may_return: int) -> bool:
    """Whether the built cards can all lie somewhere, if need be with cards back from home.

    A card that is back needs a place too, and so do the higher ones of its suit that went home. So
    only a parent of a card with no place can help, and each of those is tried.
    """
    on_floor = KINGS if game.rules.empty_row == "king" else ALL
    todo, met = [0], {0}
    while todo:
        game.audit.step()
        back = todo.pop()
        left = surplus(built | back, a_child(parents | back))
        if not left & ~on_floor and rows + left.bit_count() <= ROWS:
            return True
        for card in each(a_parent(left | twins(left)) & may_return):
            if (more := back | (sets.UP_FROM[card] & may_return)) not in met:
                met.add(more)
                todo.append(more)
    return False
