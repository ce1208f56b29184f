import math

import pytest

from castle import BadValue, Limits


def test_defaults_are_finite():
    limits = Limits()
    assert 0 < limits.memory <= 2**30
    assert limits.nodes > 0
    assert limits.seconds > 0


def test_a_hint_searches_ten_times_as_far_as_dealing_and_neither_watches_the_clock():
    assert Limits.HINT.nodes == 10 * Limits.DEALING.nodes
    assert Limits.HINT.seconds is Limits.DEALING.seconds is None


@pytest.mark.parametrize("field", ["nodes", "seconds", "memory"])
def test_odd_values_get_an_error_or_their_plain_meaning(field):
    for value in (-1, math.nan, -math.inf, -(10**5000)):
        with pytest.raises(BadValue, match=field):
            Limits(**{field: value})
    for value in ("5", True, 1j):
        with pytest.raises(TypeError, match=field):
            Limits(**{field: value})
    for value, meaning in ((0, 0), (1e6, 10**6), (math.inf, None), (10**5000, None)):
        assert getattr(Limits(**{field: value}), field) == meaning


def test_nodes_are_whole():
    with pytest.raises(BadValue, match="whole"):
        Limits(nodes=1.5)
