"""The checkers of one family of games, by the name of their method."""

from castle.proofs.reach import Checker

METHODS: dict[str, Checker] = {}
