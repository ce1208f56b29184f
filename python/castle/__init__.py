"""A solver for Beleaguered Castle, Streets and Alleys, Citadel, Beetle and Klondike."""

from castle.board import Board, verify
from castle.cards import Card
from castle.dealer import WinnableDeal, daily, winnable
from castle.dealing import deal
from castle.errors import (
    BadValue,
    BoardError,
    CastleError,
    IllegalMove,
    MissingExtra,
    NoWinnableDeal,
    RulesError,
    StoreError,
)
from castle.formats import dumps, load, parse
from castle.game import Game
from castle.hints import Hint, analyse
from castle.limits import Limits
from castle.moves import Move
from castle.result import Result, Verdict
from castle.rules import Rules
from castle.solving import solve, solve_many
from castle.surveys import Survey, export_survey, survey

__version__ = "0.1.0"

__all__ = [
    "BadValue",
    "Board",
    "BoardError",
    "Card",
    "CastleError",
    "Game",
    "Hint",
    "IllegalMove",
    "Limits",
    "MissingExtra",
    "Move",
    "NoWinnableDeal",
    "Result",
    "Rules",
    "RulesError",
    "StoreError",
    "Survey",
    "Verdict",
    "WinnableDeal",
    "analyse",
    "daily",
    "deal",
    "dumps",
    "export_survey",
    "load",
    "parse",
    "solve",
    "solve_many",
    "survey",
    "verify",
    "winnable",
]
