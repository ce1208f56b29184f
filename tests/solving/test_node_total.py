import runpy
from pathlib import Path


def test_the_fixed_bench_spends_the_pinned_nodes():
    bench = runpy.run_path(str(Path(__file__).parents[2] / "bench/nodes.py"))
    assert sum(bench["node_totals"]().values()) == 1_911_465
