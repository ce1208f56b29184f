import json
import re
import sys
from collections import Counter

import pytest

import castle
from surveys.survey_tools import command, one_by_one

LIMITS = "limits -g citadel --deals 1..40"


def test_the_table_has_a_row_for_each_limit_in_order(capsys):
    status, printed, _ = command(capsys, f"{LIMITS} --nodes 1e3,0,1k")
    title, heading, *rows = printed.splitlines()
    assert (status, title) == (0, "Citadel, deals 1..40")
    assert heading.split()[:5] == ["strategy", "nodes", "winnable", "lost", "unsettled"]
    for row, nodes in zip(rows, (0, 1000), strict=True):
        expected = one_by_one(range(1, 41), castle.Limits(nodes=nodes))
        counts = (nodes, expected.winnable, expected.lost, expected.unsettled)
        assert row.split()[:5] == ["auto", *(f"{count:,}" for count in counts)]


def test_json_gives_each_strategys_own_counts(capsys):
    _, printed, _ = command(capsys, f"{LIMITS} --max-nodes 500 --strategy both --json")
    rows = list(map(json.loads, printed.splitlines()))
    assert [(row["strategy"], row["nodes"]) for row in rows] == [
        (strategy, nodes) for strategy in ("auto", "dfs") for nodes in (100, 500)
    ]
    boards = [castle.deal("citadel", number) for number in range(1, 41)]
    for row in rows:
        results = castle.solve_many(boards, castle.Limits(row["nodes"]), strategy=row["strategy"])
        assert Counter(r.verdict for r in results) == Counter({v: row[v] for v in castle.Verdict})


@pytest.mark.parametrize(("name", "start"), [("plot.png", b"\x89PNG"), ("plot.svg", b"<?xml")])
def test_the_plot_is_written_in_the_format_named(capsys, tmp_path, name, start):
    pytest.importorskip("matplotlib")
    assert command(capsys, f"{LIMITS} --nodes 0,100 --plot {tmp_path / name}")[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_missing_extra_is_reported_before_any_work(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, printed, errors = command(capsys, f"{LIMITS} --plot plot.png")
    assert (status, printed) == (2, "")
    assert "pip install 'castle-solitaire[plot]'" in errors


@pytest.mark.parametrize("code", ["raise ImportError('needs old numpy')", "import old_numpy"])
def test_an_extra_that_fails_to_load_is_not_called_missing(capsys, monkeypatch, tmp_path, code):
    (tmp_path / "matplotlib.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "matplotlib", raising=False)
    status, _, errors = command(capsys, f"{LIMITS} --plot plot.png")
    assert status == 2
    assert re.search(r"is installed but fails to load: .*old.numpy", errors)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--nodes 10,many", "not a whole number"),
        ("--nodes 10,000", "commas separate"),
        ("--nodes 10 --max-nodes 20", "not both"),
        ("--max-nodes none", "must be a number"),
        ("--plot plot.doc", "must end in"),
        ("--plot no/such/plot.png", "folder does not exist"),
    ],
)
def test_bad_usage_is_refused_before_any_work(capsys, flags, cause):
    status, printed, errors = command(capsys, f"{LIMITS} {flags}")
    assert (status, printed) == (2, "")
    assert cause in errors
