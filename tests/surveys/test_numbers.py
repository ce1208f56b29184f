from itertools import count

import pytest

from castle import BadValue, Rules
from castle.surveys.numbers import CHUNK, chunks, read_range

RULES = Rules("citadel")


@pytest.mark.parametrize(
    ("text", "prefix", "seeds"),
    [
        ("1..10", "", range(1, 11)),
        (" 5 .. 5 ", "", range(5, 6)),
        ("7", "", range(7, 8)),
        ("ms0..3", "ms", range(4)),
        ("MS2..ms3", "ms", range(2, 4)),
        ("solvitaire:1..2000000", "solvitaire:", range(1, 2_000_001)),
        ("solvitaire:1..solvitaire:2", "solvitaire:", range(1, 3)),
        (f"1..{10**20}", "", range(1, 10**20 + 1)),
    ],
)
def test_a_range_includes_both_ends(text, prefix, seeds):
    assert read_range(text, RULES) == (prefix, seeds)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a range"),
        ("1..", "not a range"),
        ("..5", "not a range"),
        ("1-5", "not a deal number"),
        ("1..2..3", "not a deal number"),
        ("9..1", "ends before it starts"),
        ("0..5", "outside"),
        (f"1..{10**20 + 1}", "outside"),
        (f"ms1..{2**33}", "outside"),
        ("1..ms5", "different kinds"),
    ],
)
def test_a_bad_range_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadValue, match=cause):
        read_range(text, RULES)


@pytest.mark.parametrize("numbers", [range(10), range(5, -1, -1), range(1, 10**21)])
def test_a_range_that_leaves_the_deal_numbers_is_refused_before_any_work(numbers):
    with pytest.raises(BadValue, match="outside"):
        chunks(numbers, RULES)


@pytest.mark.parametrize("numbers", [1000, None, b"1..5"])
def test_what_is_not_numbers_is_refused(numbers):
    with pytest.raises(TypeError, match="numbers must be"):
        chunks(numbers, RULES)


@pytest.mark.parametrize("kind", [lambda numbers: numbers, iter])
def test_chunks_hold_each_number_once(kind):
    numbers = range(6 * CHUNK + 1, 0, -3)
    assert [seed for deals in chunks(kind(numbers), RULES) for seed in deals.seeds] == list(numbers)


@pytest.mark.parametrize("numbers", [range(1, 10**20), count(1)])
def test_numbers_are_read_lazily(numbers):
    assert list(next(chunks(numbers, RULES)).seeds) == list(range(1, CHUNK + 1))
