import runpy
from pathlib import Path

PINNED = {
    "beleaguered-castle": 407_037,
    "streets-and-alleys": 647_278,
    "citadel": 69_678,
    "freecell": 33_679,
    "bakers-game": 135_133,
    "stronghold": 94_242,
    "siegecraft": 10_096,
    "exiled-kings": 703_144,
    "forecell": 139_593,
    "eight-off": 85_056,
    "seahaven-towers": 97_087,
}
PINNED_WITH_A_STOCK = {
    "beetle": 306_869,
    "klondike": 238_531,
}


def test_the_fixed_bench_spends_the_pinned_nodes():
    bench = runpy.run_path(str(Path(__file__).parents[2] / "bench/nodes.py"))
    assert bench["node_totals"]() == PINNED | PINNED_WITH_A_STOCK
