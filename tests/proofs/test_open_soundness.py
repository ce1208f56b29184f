"""The open games' checker misses no move, and passes no proof for a board that can be won."""

import json
import random
from dataclasses import replace
from itertools import combinations

import pytest

import castle
from boards import DATA, every_open_variation, late_board
from castle import BadProof, Board, Limits, Proof, Rules
from castle.model.cards import DECK
from castle.model.referee import builds_on
from castle.proofs import reach
from castle.proofs.open import boxes, outlines
from castle.proofs.open.deal import Deal
from castle.proofs.reach import Audit, Reach
from proofs.close_losses import CLOSE_LOSSES

# With this claim, only the argument stands between a proof and a winnable board.
LEAST_CLAIM = Reach((13, 13, 13, 13), 51, ())


def box_of(deal, board):
    def unmoved(row, dealt):
        return next(n for n in range(len(row), -1, -1) if row[:n] == dealt[:n])

    return boxes.of_board(deal, board, list(map(unmoved, board.rows, deal.rows)))


def with_safe_cards_home(deal, board):
    while safe := deal.unburied(box_of(deal, board)[0], deal.safe(board.foundations)):
        (move,) = (m for m in board.legal_moves() if (m.card, m.target) == (safe[0], "F"))
        board = board.play(move)
    return board


def positions(box):
    """Enough to tell a single position, whatever the order of its floor rows."""
    heights, _, runs, _, seatings = box

    def seat(place):
        return (runs[int(place)], heights[int(place)] and place) if place.isdigit() else place

    return {rank: {tuple(map(seat, way)) for way in ways} for rank, ways in seatings}


def outlines_after(deal, outline):
    def settled(outline):
        if deal.unburied(outline[0], deal.safe(outline[1])):
            return {end for after in outlines.steps(deal, outline) for end in settled(after)}
        return {outline}

    return {outline}.union(*map(settled, outlines.steps(deal, outline)))


def test_boxes_and_outlines_follow_every_legal_move():
    rng = random.Random(4)
    variations = [rules for rules in every_open_variation() if rules.cells < 3 and rules.rows < 8]
    for rules in rng.sample(variations, 60):
        board = late_board(rng, rules)
        deal = Deal(board, Audit(board, LEAST_CLAIM))
        board = with_safe_cards_home(deal, board)
        for _ in range(12):
            (box,) = boxes.settled(deal, box_of(deal, board))
            blurred = (*box[:4], tuple(rng.sample(box[4], 6)))
            made = [
                [(after[:4], positions(after)) for after in boxes.steps(deal, start)]
                for start in (box, blurred)
            ]
            coarse, successors = outlines_after(deal, boxes.outline_of(deal, box)), []
            for move in board.legal_moves():
                row = board.rows[move.source - 1] if isinstance(move.source, int) else [move.card]
                if move.card != row[-1] and rules.runs == "space":
                    continue
                successors.append(with_safe_cards_home(deal, board.play(move)))
                (after,) = boxes.settled(deal, box_of(deal, successors[-1]))
                assert boxes.outline_of(deal, after) in coarse
                real = positions(after)
                for steps in made:
                    alike = [sets for shape, sets in steps if shape == after[:4]]
                    assert any(all(real[rank] <= sets[rank] for rank in sets) for sets in alike)
            board = rng.choice(successors or [board])


@pytest.mark.parametrize("worry_back", [False, True])
@pytest.mark.parametrize("build", ["any", "colour", "suit"])
def test_all_that_could_ever_lie_over_a_safe_card_can_go_home(build, worry_back):
    rng, rules = random.Random(8), Rules.named("freecell", build=build, worry_back=worry_back)
    board = castle.deal(rules, 1)
    deal, found = Deal(board, Audit(board, LEAST_CLAIM)), 0
    for _ in range(200):
        home = tuple(rng.randint(2, 6) for _ in range(4))
        in_play = [card for card in DECK if worry_back or card.rank > home[card.suit]]
        over = deal.safe(home)
        found += len(over)
        while over:
            assert all(card.rank <= home[card.suit] + 1 for card in over)
            over = [c for c in in_play if any(builds_on(rules, c, under) for under in over)]
    assert found > 200


def test_a_box_is_inside_another_only_if_all_its_positions_are():
    def box(**ranks):
        seatings = {int(rank[1:]): frozenset(ways.split()) for rank, ways in ranks.items()}
        return (), (), (), b"", tuple(seatings.items())

    assert boxes.is_inside(box(r4="01--", r5="--01"), box(r4="01-- 10--"))
    assert not boxes.is_inside(box(r4="01-- 10--"), box(r4="01--"))
    assert not boxes.is_inside(box(r5="--01"), box(r4="01-- 10--"))


def swapped(board, first, second):
    swap = {first: second, second: first}
    rows = [[swap.get(card, card) for card in row] for row in board.rows]
    return Board(board.rules, rows, board.foundations, cells=[swap.get(c, c) for c in board.cells])


def freed(board):
    rules = board.rules
    changes = {"cells": rules.cells + 1, "runs": "any", "empty_row": "any", "worry_back": True}
    for field, value in (changes | {"build": "any"}).items():
        rules = Rules.named(board.rules, **{field: value})
        yield Board(rules, board.rows, board.foundations, cells=board.cells)


def losses(seed, with_boxes):
    rng = random.Random(seed)
    variations = [rules for rules in every_open_variation() if rules.rows < 7 and rules.cells < 2]
    others = (late_board(rng, rng.choice(variations), lowest=5) for _ in range(120))
    for board in CLOSE_LOSSES if with_boxes else others:
        if proof := castle.prove(board, Limits(nodes=5000 if with_boxes else 300)):
            yield rng, board, proof


@pytest.mark.parametrize("with_boxes", [False, True])
def test_no_proof_passes_one_swap_away_or_under_freer_rules(with_boxes, monkeypatch):
    monkeypatch.setattr(reach, "MOST_STEPS", 2000)
    wins_met = 0
    for rng, board, proof in losses(5, with_boxes):
        cards = [card for row in board.rows for card in row]
        pairs = [pair for pair in combinations(cards, 2) if pair[0].rank == pair[1].rank]
        near = [swapped(board, *pair) for pair in [*rng.sample(pairs, 4), rng.sample(cards, 2)]]
        for other in (*near, *freed(board)):
            if castle.solve(other).verdict == "winnable":
                for claim in (proof.reach, LEAST_CLAIM):
                    with pytest.raises(BadProof) as refusal:
                        castle.verify_lost(other, replace(proof, reach=claim))
                wins_met += "52 cards going home" in str(refusal.value)
    assert wins_met > 20


def damaged(rng, body):
    lines = body.splitlines()
    for _ in range(rng.randint(1, 3)):
        line = lines[at := rng.randrange(len(lines))]
        cut = rng.randrange(len(line) + 1)
        lines[at] = rng.choice(
            [line[:cut] + rng.choice([*"-c0123456789ATKCDHS:+/ \n٣", ""]) + line[cut + 1 :]] * 4
            + [rng.choice(lines), "+", line[:cut], line * 2]
        )
    return "\n".join(lines)


def false_proofs():
    lines = (DATA / "proofs/open-false.jsonl").read_text().splitlines()
    for case in map(json.loads, lines):
        board = castle.deal(case["rules"], case["deal"])
        yield pytest.param(board, Proof.loads(json.dumps(case["proof"])), id=case["fault"])


@pytest.mark.parametrize(("board", "proof"), list(false_proofs()))
def test_the_false_losses_of_a_broken_search_are_caught_however_they_are_altered(board, proof):
    castle.verify(board, castle.solve(board).moves)
    rng = random.Random(6)
    for body in [proof.body, *(damaged(rng, proof.body) for _ in range(3) if proof.body)]:
        for claim in (proof.reach, LEAST_CLAIM):
            with pytest.raises(BadProof):
                castle.verify_lost(board, Proof(proof.method, body, claim))


def test_a_damaged_body_is_refused_with_a_cause_or_still_holds():
    causes = set()
    for rng, board, proof in losses(7, with_boxes=True):
        for _ in range(10):
            try:
                castle.verify_lost(board, replace(proof, body=damaged(rng, proof.body)))
            except BadProof as error:
                causes.add(str(error).partition(": ")[2].split()[0])
    assert {"it", "its", "row", "no"} <= causes


def test_a_claim_that_goes_too_far_is_refused():
    board = castle.deal("beleaguered-castle", 1)
    proof = castle.prove(board)
    home, most, buried = proof.reach.foundations, proof.reach.most_home, proof.reach.buried
    covered = {card for row in board.rows for card in row[:-1]}
    untrue = [Reach(home, most - 1, buried), Reach(home, most, (*buried, board.rows[0][-1]))]
    untrue += [Reach(home, most, (card,)) for card in covered - set(buried)]
    untrue += [Reach((*home[:at], home[at] - 1, *home[at + 1 :]), most, ()) for at in range(4)]
    for claim in untrue:
        with pytest.raises(BadProof, match="does not hold for this board"):
            castle.verify_lost(board, replace(proof, reach=claim))
