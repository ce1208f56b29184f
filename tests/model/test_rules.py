import itertools

import pytest

from castle import Rules, RulesError


@pytest.mark.parametrize("name", ["Streets and Alleys", "STREETS_AND_ALLEYS", "streetsandalleys"])
def test_case_spaces_and_underscores_do_not_matter(name):
    assert Rules.named(name).name == "streets-and-alleys"


def test_klondike_is_a_variation_of_beetle():
    assert Rules.named("beetle", draw=3, passes=None, worry_back=True) == Rules.named("klondike")


def test_rules_come_back_from_their_str_and_repr():
    fields = itertools.product((1, 3, None), ("king", "single", "any"), (1, 3), (False, True))
    for passes, empty_row, draw, worry_back in fields:
        rules = Rules("beetle", passes, empty_row, draw, worry_back)
        assert Rules.named(str(rules)) == eval(repr(rules)) == rules


def test_an_unknown_game_is_named_with_the_known_ones():
    with pytest.raises(RulesError, match=r"'spider'.*citadel"):
        Rules.named("spider")


@pytest.mark.parametrize(
    ("game", "field", "value"),
    [
        ("citadel", "passes", 1),
        ("citadel", "draw", 3),
        ("beetle", "cells", 4),
        ("beetle", "passes", 0),
        ("beetle", "passes", True),
        ("beetle", "passes", 2.0),
        ("beetle", "draw", 4),
        ("beetle", "empty_row", "queen"),
        ("beetle", "worry_back", "no"),
    ],
)
def test_a_field_that_makes_no_sense_is_refused_by_name(game, field, value):
    with pytest.raises(RulesError, match=field):
        Rules.named(game, **{field: value})
