import argparse
from importlib import import_module

import pytest

from castle.cli import COMMANDS
from cli.running import run


def flags_with_one_value(command):
    parser = argparse.ArgumentParser()
    import_module(f"castle.cli.{command}").add_arguments(parser)
    actions = [a for a in parser._actions if a.option_strings and a.nargs != 0]
    return [a for a in actions if not isinstance(a, argparse._AppendAction)]


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "games"])
def test_no_flag_of_any_command_drops_a_value(command):
    actions = flags_with_one_value(command)
    assert actions
    for action in actions:
        usual = ("2030-01-01", "2030-01-02") if action.dest == "date" else ("1", "2")
        one, other, *_ = action.choices or usual
        first, last = action.option_strings[0], action.option_strings[-1]
        # Should the repeat pass, --help ends the command before it does anything.
        status, out, err = run(command, first, one, f"{last}={other}", "--help")
        assert (status, out) == (2, "")
        assert f"{last}: given twice" in err


def test_a_switch_is_not_both_on_and_off():
    status, _, err = run("deal", "7", "--worry-back", "--no-worry-back")
    assert (status, "given twice" in err) == (2, True)


def test_a_repeat_that_loses_nothing_passes():
    assert run("deal", 7, "-g", "beetle", "--game", "beetle") == run("deal", 7, "-g", "beetle")
    records = run("solve", "--deal", 7, "--json", "--deal", 1, "--json").records
    assert [record["number"] for record in records] == [7, 1]
