import pytest

import castle
from cli.running import run


def test_the_board_goes_down_the_pipe_and_its_number_beside_it():
    status, out, err = run("daily", "--date", "2027-01-01", "-g", "beetle")
    assert (status, castle.parse(out, "beetle")) == (0, castle.deal("beetle", 79064699792))
    assert "2027-01-01 is deal 79064699792" in err


def test_json_has_the_date_and_the_win_of_today():
    done = run("daily", "-g", "citadel", "--json")
    [record] = done.records
    castle.verify(castle.parse(done.out), record["moves"])
    assert done == run("daily", "-g", "citadel", "--json", "--date", record["date"])


@pytest.mark.parametrize("date", ["2027-02-30", "tomorrow", "20270101", "0000-01-01"])
def test_a_bad_date_is_named(date):
    status, _, err = run("daily", "--date", date)
    assert status == 2
    assert f"'{date}' is not a date" in err
