"""Boards with a stock, and real play on them to hold the checker to."""

from dataclasses import replace
from itertools import count, islice, product

import castle
from castle import Board, Limits, Rules
from castle.model.cards import DECK
from castle.model.moves import FOUNDATION
from castle.proofs.reach import Reach

FIELDS = {
    "passes": (1, 2, 3, 10**9, None),
    "empty_row": ("king", "single", "any"),
    "draw": (1, 2, 3),
    "worry_back": (False, True),
}
ALL_RULES = [
    Rules.named("beetle", **dict(zip(FIELDS, values, strict=True)))
    for values in product(*FIELDS.values())
]
WEAKEST = Reach((13, 13, 13, 13), 51, ())
QUICK = Limits(nodes=4000)


def weakest(proof):
    return replace(proof, reach=WEAKEST)


def verdict(board, limits=QUICK):
    return castle.solve(board, limits).verdict


def lost_deals(rules, many, limits=QUICK):
    deals = (castle.deal(rules, number) for number in count(1))
    return list(islice((board for board in deals if verdict(board, limits) == "lost"), many))


def changed(board, **fields):
    names = ("rules", "rows", "foundations", "stock", "waste", "face_down", "pass_number")
    return Board(**{name: getattr(board, name) for name in names} | fields)


def late_board(rng, rules, fewest=14, most=34):
    """Uneven foundations, runs, any card on the floor, any waste. Low cards tend to be buried."""
    home, pace = [13] * 4, [rng.randint(1, 6) for _ in range(4)]
    for _ in range(rng.randint(fewest, most)):
        suits = [suit for suit in range(4) if home[suit]]
        home[rng.choices(suits, [pace[suit] for suit in suits])[0]] -= 1
    blur = rng.randint(2, 20)
    cards = [card for card in DECK if card.rank > home[card.suit]]
    cards.sort(key=lambda card: card.rank - home[card.suit] + rng.uniform(0, blur))
    used = 7 if rules.empty_row != "king" or rng.random() < 0.7 else rng.randint(4, 6)
    rows, talon, share = [[] for _ in range(7)], [], rng.uniform(0, 0.5)
    for card in cards[:-used]:
        row = rows[rng.randint(0, rng.randrange(used))]
        (talon if len(row) == 6 or (len(talon) < 12 and rng.random() < share) else row).append(card)
    if len(talon) > 24:
        return late_board(rng, rules, fewest, most)
    for row, card in zip(rows, cards[-used:], strict=False):
        row.append(card)
    rng.shuffle(talon)
    waste = rng.choice((0, rng.randint(0, len(talon))))
    face_down = [max(len(row) - 1, 0) for row in rows]
    board = Board(rules, rows, home, stock=talon[waste:], waste=talon[:waste], face_down=face_down)
    if (rules.passes or 1) > 1 and rng.random() < 0.25:
        board = changed(board, pass_number=rng.randint(rules.passes - 1, rules.passes))
    return random_game(rng, board, rng.randint(-3, 5))[-1]


def swapped(rng, board):
    """With two cards exchanged that are in no run."""
    piles = [list(pile) for pile in (*board.rows, board.stock, board.waste)]
    free = [
        down + (len(row) == down + 1) for row, down in zip(piles, board.face_down, strict=False)
    ]
    free += [len(board.stock), len(board.waste)]
    places = [(pile, at) for pile, size in zip(piles, free, strict=True) for at in range(size)]
    if len(places) > 1:
        (one, here), (other, there) = rng.sample(places, 2)
        one[here], other[there] = other[there], one[here]
    return changed(board, rows=piles[:7], stock=piles[7], waste=piles[8])


def close_pair(rng, rules):
    """A lost board, and a winnable one that is one swap away."""
    while True:
        board = late_board(rng, rules)
        before = verdict(board)
        for _ in range(6):
            other = swapped(rng, board)
            after = verdict(other)
            if {before, after} == {"lost", "winnable"}:
                return (board, other) if before == "lost" else (other, board)
            board, before = other, after


def random_game(rng, board, length):
    """The boards along a line of play, which is apt to bring cards back from home."""
    line = [board]
    for _ in range(length):
        if not (moves := line[-1].legal_moves()):
            break
        back = [move for move in moves if move.source == FOUNDATION]
        line.append(line[-1].play(rng.choice(back if back and rng.random() < 0.3 else moves)))
    return line


def wandering_game(rng, board):
    """The boards along a line of play that gets far, by way of moves that no solver would make."""
    line = [board]
    for detours_left in (3, 2, 1, 0):
        moves = castle.solve(line[-1], QUICK).moves or ()
        for move in moves[: rng.randint(0, 20) if detours_left else None]:
            line.append(line[-1].play(move))
        for _ in range(3):
            detour = random_game(rng, line[-1], rng.randint(1, 8) if moves else 25)
            if not moves or verdict(detour[-1]) == "winnable":
                line += detour[1:]
                break
    return line


def reachable(board, most):
    """Every board that legal moves reach, whatever the order of its rows; None if too many."""

    def key(at):
        return (
            frozenset(zip(at.rows, at.face_down, strict=True)),
            at.stock,
            at.waste,
            at.pass_number,
        )

    boards, met = [board], {key(board)}
    for at in boards:
        for after in map(at.play, at.legal_moves()):
            if key(after) not in met:
                met.add(key(after))
                boards.append(after)
        if len(boards) > most:
            return None
    return boards


def face_up(board):
    """In a row, or home."""
    hidden = [row[:down] for row, down in zip(board.rows, board.face_down, strict=True)]
    return set(DECK).difference(*hidden, board.stock, board.waste)


def reach_of(boards):
    """How far play gets on the way through these boards. The first one is the start."""
    foundations = tuple(max(board.foundations[suit] for board in boards) for suit in range(4))
    in_rows = {card for row in boards[0].rows for card in row}
    buried = sorted(in_rows.difference(*map(face_up, boards)), key=lambda card: card.code)
    return foundations, max(sum(board.foundations) for board in boards), tuple(buried)
