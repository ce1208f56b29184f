"""pytest-benchmark cases for search limits: `pytest bench`."""

import pytest

import castle

NUMBERS = range(100_001, 100_101)


@pytest.mark.parametrize("strategy", ["auto", "dfs"])
@pytest.mark.parametrize("nodes", [100, 1000, 10_000])
def test_solve_100_deals_within_a_limit(benchmark, strategy, nodes):
    boards, limits = [castle.deal(number=number) for number in NUMBERS], castle.Limits(nodes)
    results = benchmark(lambda: [castle.solve(b, limits, strategy=strategy) for b in boards])
    benchmark.extra_info["unsettled"] = sum(result.verdict == "unsettled" for result in results)
    assert max(result.nodes for result in results) <= nodes
