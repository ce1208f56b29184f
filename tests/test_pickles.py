"""What is pickled today must not depend on where a class is kept."""

import io
import pickle
import typing

import pytest

import castle


def values():
    board, lost = castle.winnable("klondike", 1).board, castle.deal("beetle", 2)
    game = castle.Game(board)
    game.play(game.hint().move)
    limits = castle.Limits(nodes=1000)
    yield from (game, game.hint(), board.view(), castle.advise(board.view()), limits)
    yield from (castle.solve(board), castle.shortest(board, limits), castle.grade(board))
    yield from (castle.prove(lost), castle.winnable(seed=1), castle.BoardError("no cards"))
    yield castle.Survey(board.rules, 1, 2, 1, ("ms7",))


def test_a_pickle_names_no_inner_module():
    modules = set()

    class Watching(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    stored = list(values())
    loaded = Watching(io.BytesIO(pickle.dumps(stored))).load()
    assert list(map(type, loaded)) == list(map(type, stored))
    assert {module for module in modules if module.startswith("castle")} == {"castle"}


@pytest.mark.parametrize("cls", [castle.Limits, castle.Result, castle.Board, castle.Rules])
def test_the_types_of_fields_can_still_be_looked_up(cls):
    assert set(typing.get_type_hints(cls)) >= set(cls.__slots__)
