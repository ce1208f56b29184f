import runpy
from pathlib import Path

PINNED = {
    "beleaguered-castle": 408_098,
    "streets-and-alleys": 642_782,
    "citadel": 74_090,
    "freecell": 26_166,
    "bakers-game": 68_900,
    "stronghold": 95_272,
    "siegecraft": 14_623,
    "exiled-kings": 691_798,
    "forecell": 131_280,
    "eight-off": 7_091,
    "seahaven-towers": 56_884,
}
PINNED_WITH_A_STOCK = {
    "beetle": 306_869,
    "klondike": 238_531,
}


def test_the_fixed_bench_spends_the_pinned_nodes():
    bench = runpy.run_path(str(Path(__file__).parents[2] / "bench/nodes.py"))
    assert bench["node_totals"]() == PINNED | PINNED_WITH_A_STOCK
