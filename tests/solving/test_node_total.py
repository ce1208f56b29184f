import runpy
from pathlib import Path

PINNED = {
    "beleaguered-castle": 430_830,
    "streets-and-alleys": 672_508,
    "citadel": 74_218,
    "freecell": 34_688,
    "bakers-game": 130_553,
    "stronghold": 97_834,
    "siegecraft": 11_000,
    "exiled-kings": 704_462,
    "forecell": 144_083,
    "eight-off": 65_951,
    "seahaven-towers": 105_211,
}
PINNED_WITH_A_STOCK = {
    "beetle": 310_638,
    "klondike": 221_982,
}


def test_the_fixed_bench_spends_the_pinned_nodes():
    bench = runpy.run_path(str(Path(__file__).parents[2] / "bench/nodes.py"))
    assert bench["node_totals"]() == PINNED | PINNED_WITH_A_STOCK
