"""The open games' proofs check, and what they claim is true."""

import json
import random
import re
from dataclasses import replace

import pytest

import castle
from boards import CASTLE_GAMES, DATA, RELATIVES, every_open_variation, late_board, wander
from castle import Board, Limits
from castle.model.cards import DECK
from proofs.close_losses import CLOSE_LOSSES


def cramped_board(rng, rules):
    """Even ten rows and eight cells can lose: the low cards lie deep, and few cards can build."""
    home = rng.randint(0, 2)
    order = {card: card.rank % 2 * rng.choice((3, 9)) + rng.random() * 4 for card in DECK}
    cards = sorted((card for card in DECK if card.rank > home + 1), key=order.get)
    cells = [cards.pop() if rng.random() < 0.9 else None for _ in range(rules.cells)]
    cards[:0] = [card for card in DECK if card.rank == home + 1]
    rows = [cards[row :: rules.rows] for row in range(rules.rows)]
    return Board(rules, rows, [home] * 4, cells=cells)


def proofs_of(boards, nodes):
    for board in boards:
        if proof := castle.prove(board, Limits(nodes=nodes)):
            yield board, proof


@pytest.mark.parametrize("game", [*CASTLE_GAMES, *RELATIVES[1:]])
def test_losses_have_proofs_that_check_and_wins_have_none(game):
    results = ((deal := castle.deal(game, n), castle.solve(deal)) for n in range(1, 20_000))
    losses = 0
    for board, result in results:
        if result.nodes > (3000 if game == "eight-off" else 1000):
            continue
        proof = castle.prove(board)
        assert (proof is not None) == (result.verdict == "lost")
        if proof:
            castle.verify_lost(board, castle.Proof.loads(proof.dumps()))
            losses += 1
        if losses == (30 if game in CASTLE_GAMES else 2):
            return
    pytest.fail("too few losses")


def test_every_combination_of_the_rules_has_a_proof_that_checks():
    rng = random.Random(1)
    for rules in every_open_variation():
        boards = (cramped_board(rng, rules) for _ in range(2000))
        castle.verify_lost(*next(proofs_of(boards, nodes=60)))


def test_proofs_that_turn_on_suits_check():
    for board in CLOSE_LOSSES:
        proof = castle.prove(board)
        castle.verify_lost(board, proof)
        with pytest.raises(castle.BadProof, match="does not hold"):
            castle.verify_lost(board, replace(proof, body=re.sub(r"\+.*", "+", proof.body)))


def test_no_legal_play_gets_further_than_a_proof_claims():
    rng, variations = random.Random(3), list(every_open_variation())
    small = [rules for rules in variations if rules.rows < 8 and rules.cells < 3]
    boards = (wander(rng, late_board(rng, rng.choice(small)), 2) for _ in range(400))
    exact = 0
    for board, proof in proofs_of(boards, nodes=100):
        seen, stack = {board}, [board]
        while stack and len(seen) < 300:
            at = stack.pop()
            new = set(map(at.play, at.legal_moves())) - seen
            stack += sorted(new, key=lambda after: (sum(after.foundations), after.rows))
            seen |= new
        claim = proof.reach
        assert not {row[-1] for at in seen for row in at.rows if row} & set(claim.buried)
        best = [max(at.foundations[suit] for at in seen) for suit in range(4)]
        assert all(rank <= most for rank, most in zip(best, claim.foundations, strict=True))
        most = max(sum(at.foundations) for at in seen)
        assert most <= claim.most_home
        exact += most == claim.most_home
    assert exact > 80


def test_stored_proofs_still_check():
    for line in (DATA / "proofs/open-version-1.jsonl").read_text().splitlines():
        case = json.loads(line)
        proof = castle.Proof.loads(json.dumps(case["proof"]))
        castle.verify_lost(castle.deal(case["rules"], case["deal"]), proof)
