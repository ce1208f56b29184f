import runpy
from pathlib import Path

PINNED = {
    "beleaguered-castle": 282_397,
    "streets-and-alleys": 767_674,
    "citadel": 123_382,
}
PINNED_WITH_A_STOCK = {
    "beetle": 309_691,
    "klondike": 248_420,
}


def test_the_fixed_bench_spends_the_pinned_nodes():
    bench = runpy.run_path(str(Path(__file__).parents[2] / "bench/nodes.py"))
    assert bench["node_totals"]() == PINNED | PINNED_WITH_A_STOCK
