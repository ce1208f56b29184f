import dataclasses
import itertools
import pickle

import pytest

from castle import Rules, RulesError
from castle.model.rules import PRESETS, heading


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


@pytest.mark.parametrize(
    ("name", "near"), [("spidr", "spider"), ("40 thieves", "forty-thieves"), ("wisp", "will-o")]
)
def test_an_unknown_game_suggests_the_nearest(name, near):
    with pytest.raises(RulesError, match=f"'{name}'; did you mean {near}"):
        Rules.named(name)


@pytest.mark.parametrize(
    "text", ["klondike build=suit draw=5", "forty-thieves rows=12", "klondike stock=rows"]
)
def test_any_field_varies_in_any_game(text):
    rules = Rules.named(text)
    assert (str(rules), eval(repr(rules))) == (text, rules)


def test_a_field_is_not_given_two_values():
    with pytest.raises(RulesError, match="'draw' is given two values"):
        Rules.named("klondike draw=1 draw=3")


@pytest.mark.parametrize(
    ("game", "field", "value"),
    [
        ("citadel", "passes", 1),
        ("citadel", "draw", 3),
        ("citadel", "empty_row", "single"),
        ("citadel", "rows", 2),
        ("citadel", "rows", 19),
        ("citadel", "cells", -1),
        ("citadel", "cells", 9),
        ("citadel", "cells", True),
        ("citadel", "build", "rank"),
        ("citadel", "runs", None),
        ("forecell", "cells", 3),
        ("seahaven-towers", "cells", 1),
        ("klondike", "rows", 10),
        ("klondike", "reserve", "open"),
        ("klondike", "whole_suits", True),
        ("klondike", "suits", 1),
        ("klondike", "base", "chosen"),
        ("freecell", "stock", "waste"),
        ("spider", "draw", 3),
        ("spider", "suits", 3),
        ("spider", "decks", 1),
        ("spider", "worry_back", True),
        ("spider", "base", "dealt"),
        ("yukon", "rows", 12),
        ("penguin", "base", "ace"),
        ("raglan", "base", "chosen"),
        ("beetle", "passes", 0),
        ("beetle", "passes", True),
        ("beetle", "passes", 2.0),
        ("beetle", "draw", 8),
        ("beetle", "empty_row", "queen"),
        ("beetle", "worry_back", "no"),
    ],
)
def test_a_field_that_makes_no_sense_is_refused_by_name(game, field, value):
    with pytest.raises(RulesError, match=field):
        Rules.named(game, **{field: value})


@pytest.mark.parametrize("name", PRESETS)
def test_the_constructor_gives_the_preset(name):
    assert (Rules(name), Rules(name).name) == (Rules.named(name), name)


@pytest.mark.parametrize(
    ("text", "title", "head"),
    [
        ("klondike", "Klondike", "Klondike (draw=3)"),
        ("klondike draw=1", "Klondike (draw=1)", "Klondike (draw=1)"),
        ("klondike draw=1 worry_back=false", *["Klondike (draw=1 worry_back=false)"] * 2),
        ("beetle passes=none", "Beetle (passes=none)", "Beetle (passes=none draw=1)"),
        ("Baker's Game runs=none", *["Baker's Game (runs=none)"] * 2),
        ("freecell build=suit", *["Baker's Game"] * 2),
        ("stronghold build=color", *["Stronghold (build=colour)"] * 2),
    ],
)
def test_a_varied_game_keeps_its_name_and_headings_give_the_draw(text, title, head):
    rules = Rules.named(text)
    for same in (rules, Rules.named(str(rules)), pickle.loads(pickle.dumps(rules))):
        assert (same, same.title, heading(same)) == (rules, title, head)


def test_rules_that_play_alike_are_equal_whatever_their_name():
    old, new = Rules.named("beetle passes=none worry_back=true"), Rules.named("klondike draw=1")
    assert (old, hash(old)) == (new, hash(new))
    assert Rules.named("freecell cells=2") == Rules.named("stronghold cells=2 build=colour")
    assert Rules.named("stronghold") != Rules.named("siegecraft")


def test_dataclass_replace_varies_rules():
    assert dataclasses.replace(Rules("freecell"), cells=2) == Rules("freecell", cells=2)


def test_the_presets_are_listed_with_the_default_first():
    names = [str(rules) for rules in Rules.presets()]
    assert (names[0], names) == ("beleaguered-castle", list(PRESETS))
