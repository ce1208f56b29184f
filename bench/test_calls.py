"""pytest-benchmark cases: `pytest bench`."""

import pytest

import castle
from castle.model.rules import PRESETS

NUMBERS = range(100_001, 100_101)


@pytest.mark.parametrize("game", PRESETS)
def test_solve_100_deals(benchmark, game):
    boards = [castle.deal(game, number) for number in NUMBERS]
    results = benchmark(lambda: [castle.solve(board, castle.Limits.DEALING) for board in boards])
    assert {result.verdict for result in results} >= {"winnable", "lost"}


@pytest.mark.parametrize("strategy", ["auto", "dfs"])
@pytest.mark.parametrize("nodes", [100, 1000, 10_000])
def test_solve_100_deals_within_a_limit(benchmark, strategy, nodes):
    boards, limits = [castle.deal(number=number) for number in NUMBERS], castle.Limits(nodes)
    results = benchmark(lambda: [castle.solve(b, limits, strategy=strategy) for b in boards])
    benchmark.extra_info["unsettled"] = sum(result.verdict == "unsettled" for result in results)
    assert max(result.nodes for result in results) <= nodes


@pytest.mark.parametrize("number", [7, 100_001, "solvitaire:7"])
def test_deal(benchmark, number):
    assert benchmark(castle.deal, "beleaguered-castle", number).number == number
