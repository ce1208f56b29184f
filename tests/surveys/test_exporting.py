import csv
import json
import signal

import pytest

import castle
from castle.surveys import store as store_module
from platforms import posix_only
from surveys.survey_tools import SOME, python, solved_by, verdicts

NUMBERS = [*range(1, 41), 2**53 + 1, 2**63, 10**20, "ms7", "solvitaire:7"]


@pytest.fixture
def store(tmp_path):
    solved_by(reversed(NUMBERS), SOME, tmp_path / "survey.db")
    return tmp_path / "survey.db"


def test_csv_has_every_deal_in_order(store, tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "CHUNK", 7)
    assert castle.export_survey(store, tmp_path / "all.csv") == len(NUMBERS)
    assert list(csv.reader((tmp_path / "all.csv").read_text().splitlines())) == [
        ["number", "verdict"],
        *([str(number), verdict] for number, verdict in verdicts(NUMBERS).items()),
    ]


def test_json_lines_quote_the_numbers_that_javascript_would_round(store, tmp_path):
    castle.export_survey(store, tmp_path / "all.jsonl")
    rows = list(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines()))
    assert [row["number"] for row in rows] == [*NUMBERS[:40], *map(str, NUMBERS[40:])]
    assert [row["verdict"] for row in rows] == list(verdicts(NUMBERS).values())


def test_numbers_and_a_verdict_can_be_picked(store, tmp_path):
    castle.export_survey(store, tmp_path / "w.csv", numbers=range(1, 99, 2), only="winnable")
    wins = [f"{n},{v}" for n, v in verdicts(range(1, 41, 2)).items() if v == "winnable"]
    assert (tmp_path / "w.csv").read_text().split()[1:] == wins != []


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("old.txt", {}, "must end in"),
        ("no/old.csv", {}, "folder"),
        pytest.param("link.csv", {}, "it is the store", marks=posix_only),
        ("old.csv", {"only": "won"}, "only must be"),
        ("old.csv", {"numbers": [1, 0]}, "outside"),
    ],
)
def test_a_failed_export_changes_no_file(store, tmp_path, name, options, cause):
    (tmp_path / "old.csv").write_text("precious")
    if name == "link.csv":
        (tmp_path / name).symlink_to(store)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(castle.BadValue, match=cause):
        castle.export_survey(store, tmp_path / name, **options)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_missing_store_is_not_created(tmp_path):
    with pytest.raises(castle.StoreError, match="no such file"):
        castle.export_survey(tmp_path / "typo.db", tmp_path / "all.csv")
    assert not list(tmp_path.iterdir())


def test_details_add_the_columns_of_a_record(store, tmp_path):
    for name in ("all.csv", "all.jsonl"):
        castle.export_survey(store, tmp_path / name, numbers="1..40", details=True)
    records = [record._asdict() for record in castle.survey_records(store, "1..40")]
    assert list(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())) == records
    assert list(csv.DictReader((tmp_path / "all.csv").read_text().splitlines())) == [
        {name: str(value) for name, value in record.items()} for record in records
    ]


EXPORT_AND_SIGNAL = """
import castle, glob, signal, sys
def numbers():
    print(len(glob.glob(sys.argv[2] + "*.part")), flush=True)
    signal.raise_signal(signal.{name})
    yield 1
signal.signal(signal.{name}, {handler})
castle.export_survey(*sys.argv[1:], numbers=numbers())
"""


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_an_export_that_a_signal_ends_leaves_no_file(store, tmp_path, name):
    code = EXPORT_AND_SIGNAL.format(name=name, handler="signal.SIG_DFL")
    with python("-c", code, store, tmp_path / "all.csv") as process:
        assert process.communicate() == ("1\n", "")
    assert (process.returncode, list(tmp_path.iterdir())) == (-getattr(signal, name), [store])


def test_a_signal_that_the_host_handles_is_left_to_it(store, tmp_path):
    code = EXPORT_AND_SIGNAL.format(name="SIGTERM", handler="lambda *_: print('ours')")
    with python("-c", code, store, tmp_path / "all.csv") as process:
        assert process.communicate() == ("1\nours\n", "")
    assert (tmp_path / "all.csv").exists()
