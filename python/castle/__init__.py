"""A solitaire solver for the castle games, FreeCell and its relatives, Beetle and Klondike."""

from castle import _moved
from castle.formats import dumps, load, parse
from castle.model.board import Board, verify
from castle.model.cards import Card
from castle.model.deals import deal
from castle.model.errors import (
    BadProof,
    BadValue,
    BoardError,
    CastleError,
    IllegalMove,
    MissingExtra,
    NoWinnableDeal,
    RulesError,
    StoreError,
)
from castle.model.moves import Move
from castle.model.rules import Rules
from castle.model.single_moves import single_moves
from castle.model.view import View
from castle.play.advice import Advice, advise
from castle.play.game import Game, _Turn
from castle.play.grading import Grade, grade
from castle.play.hints import Hint, analyse
from castle.play.winnable import WinnableDeal, daily, winnable
from castle.proofs import Proof, verify_lost
from castle.solving.limits import Limits
from castle.solving.proving import prove
from castle.solving.result import Result, Verdict
from castle.solving.shortest import Shortest, shortest
from castle.solving.solver import solve, solve_many
from castle.surveys import Survey, export_survey, survey, survey_records
from castle.surveys.records import Record

__version__ = "0.3.0"

__all__ = [
    "Advice",
    "BadProof",
    "BadValue",
    "Board",
    "BoardError",
    "Card",
    "CastleError",
    "Game",
    "Grade",
    "Hint",
    "IllegalMove",
    "Limits",
    "MissingExtra",
    "Move",
    "NoWinnableDeal",
    "Proof",
    "Result",
    "Rules",
    "RulesError",
    "Shortest",
    "StoreError",
    "Survey",
    "Verdict",
    "View",
    "WinnableDeal",
    "advise",
    "analyse",
    "daily",
    "deal",
    "dumps",
    "export_survey",
    "grade",
    "load",
    "parse",
    "prove",
    "shortest",
    "single_moves",
    "solve",
    "solve_many",
    "survey",
    "survey_records",
    "verify",
    "verify_lost",
    "winnable",
]

_moved.keep_old_names()
_moved.make_names_stable([Record, _Turn, *map(globals().get, __all__)])
