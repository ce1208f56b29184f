"""Each argument of the checker for the games with a stock, held against real play."""

import random
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest

import castle
from castle import BadProof, Proof
from castle.model.cards import DECK
from castle.proofs.reach import Reach
from castle.proofs.stock import METHODS
from castle.proofs.stock.clash import clash_waits
from castle.proofs.stock.easy import EasyGame, Wait
from castle.proofs.stock.sets import BIT, bits
from proofs.stock_games import (
    ALL_RULES,
    face_up,
    late_board,
    reach_of,
    reachable,
    verdict,
    wandering_game,
)


class Moment:
    """What has happened before a card is first built, or first goes home."""

    def __init__(self, card, goes_home, seen, moved, home):
        self.card, self.goes_home = card, goes_home
        self.seen, self.moved, self.home = set(seen), set(moved), set(home)
        self.rows = len(seen - moved)


class Recorder:
    """An audit that refuses nothing."""

    def __init__(self):
        self.foundations, self.uncovered = set(), set()
        self.reach = lambda foundations: self.foundations.add(tuple(foundations))
        self.uncover = self.uncovered.add
        self.step = lambda count=1: None


def at_home(board):
    return {card for card in DECK if card.rank <= board.foundations[card.suit]}


def supports(board):
    """What each card of the rows lies on."""
    return {card: under for row in board.rows for under, card in pairwise((None, *row))}


def moments(line):
    start = line[0]
    seen, home, first = face_up(start), at_home(start), supports(start)
    moved = home | {card for card, under in first.items() if under in seen}
    for board in line[1:]:
        built = {c for c, on in supports(board).items() if on != first.get(c, "talon")} - moved
        for card in built | at_home(board) - home:
            yield Moment(card, card not in built, seen, moved, home)
            moved.add(card)
        seen |= face_up(board)
        home |= at_home(board)


@pytest.fixture(scope="module")
def games():
    rng = random.Random(4)
    rules = [r for r in ALL_RULES for _ in range(3 if r.empty_row == "king" else 1)]
    lines = [wandering_game(rng, late_board(rng, each, 14, 40)) for each in rules]
    return [(line, list(moments(line))) for line in lines]


def told_as_a_clash(now):
    """All that is true at this moment."""
    words = [f"{now.card}{'!' * now.goes_home}", *sorted(now.moved - now.home)]
    words += [f"{card}^" for card in sorted(now.home)]
    words += [f"{card}?" for card in DECK if card not in now.seen]
    return words + [str(now.rows)] * (now.rows > 0)


def test_nothing_that_happens_in_a_real_game_passes_for_a_clash(games):
    for line, history in games:
        game = EasyGame(line[0], Recorder())
        for now in history:
            with pytest.raises(BadProof, match="is no clash"):
                clash_waits(game, told_as_a_clash(now))
    assert sum(len(history) for _, history in games) > 3000


def obeys(history, wait):
    for now in history:
        if BIT[now.card] == (wait.go_home if now.goes_home else wait.build):
            relieved = bits(now.seen) & wait.until_seen or bits(now.home) & wait.until_home
            return relieved or now.rows < wait.until_rows
    return True


def test_a_real_game_obeys_a_wait_of_every_clash_that_is_one_word_from_the_truth(games):
    rng, clashes = random.Random(9), Counter()
    for line, history in games:
        game = EasyGame(line[0], Recorder())
        for now in history[:12]:
            home, seen = sorted(now.home - at_home(line[0])), sorted(now.seen - now.home)
            lies = [("rows", str(now.rows + 1)), ("unseen", f"{rng.choice(seen or DECK)}?")]
            lies += [("last", f"{card}!") for card in home] + [("built", card) for card in home]
            for kind, lie in lies:
                with suppress(BadProof):
                    waits = clash_waits(game, [*told_as_a_clash(now), lie])
                    assert any(obeys(history, wait) for wait in waits)
                    clashes[kind] += 1
    assert len(clashes) == 4


def tightest_waits(rng, history):
    """Waits that the game obeys, each ended by one of the last things to happen before its move."""
    waits, made = [], set()
    for before, now in zip([history[0], *history], history, strict=False):
        card = BIT[now.card]
        made.add((card, now.goes_home))
        reliefs = [(BIT[seen], 0, 0) for seen in sorted(now.seen - before.seen)]
        reliefs += [(0, BIT[home], 0) for home in now.home - before.home]
        reliefs += [(0, 0, now.rows + 1)] * (now.rows < before.rows)
        if reliefs:
            waits.append(Wait(*((0, card) if now.goes_home else (card, 0)), *rng.choice(reliefs)))
    never = [[card for card in DECK if (BIT[card], up) not in made] for up in (False, True)]
    return [*waits, Wait(*map(bits, never), 0, 0, 0)]


def test_the_easy_game_keeps_up_with_any_real_game_that_obeys_its_waits(games):
    rng = random.Random(5)
    for line, history in games:
        size = len(line[0].stock + line[0].waste)
        for cuts in ([], [rng.randint(0, size)]) if history else ():
            told = Recorder()
            EasyGame(line[0], told).play(tightest_waits(rng, history), iter(cuts))
            assert reach_of(line)[0] in told.foundations
            assert set().union(*map(face_up, line)) == told.uncovered


def test_the_positions_reach_just_as_far_as_legal_moves_do():
    rng = random.Random(6)
    tried = 0
    while tried < 80:
        board = late_board(rng, rng.choice(ALL_RULES))
        if verdict(board) != "lost" or len(boards := reachable(board, 150) or ()) < 10:
            continue
        tried += 1
        told = Recorder()
        METHODS["positions"](board, "", told)
        foundations, most_home, buried = reach_of(boards)
        assert tuple(map(max, zip(*told.foundations, strict=True))) == foundations
        assert max(map(sum, told.foundations)) == most_home
        assert told.uncovered.isdisjoint(buried)
        assert told.uncovered >= set().union(*map(face_up, boards))
        castle.verify_lost(board, Proof("positions", "", Reach(foundations, most_home, buried)))
