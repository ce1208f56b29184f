"""`import castle` loads each part when it is first used."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import castle


def printed_by(code):
    command = [sys.executable, "-c", f"import sys, castle\n{code}"]
    return subprocess.check_output(command, text=True).split()


def test_a_solve_loads_only_the_model_and_the_solver():
    loaded = printed_by("castle.solve(castle.deal(number=1)); print(*sys.modules)")
    assert "castle.solving.solver" in loaded
    assert not {"castle.formats", "castle.play", "castle.proofs", "castle.surveys"} & set(loaded)


def test_names_are_listed_before_they_are_loaded():
    assert set(printed_by("print(*dir(castle))")) >= set(castle.__all__)


def test_a_view_can_be_read_before_any_format_is_loaded():
    code = "view = castle.deal('klondike', 1).view(); print(view.parse(str(view)) == view)"
    assert printed_by(code) == ["True"]


def test_threads_may_ask_for_their_first_names_at_once():
    code = """from concurrent.futures import ThreadPoolExecutor
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(len(castle.__all__)) as pool:
    print(*pool.map(lambda name: getattr(castle, name).__name__, castle.__all__))"""
    assert printed_by(code) == castle.__all__


def test_type_checkers_see_the_names_that_programs_get():
    tree = ast.parse(Path(castle.__file__).read_text("utf-8"))
    imports = next(node for node in tree.body if isinstance(node, ast.If)).body
    homes = {alias.name: line.module for line in imports for alias in line.names}
    assert sorted(homes) == sorted(castle.__all__)
    for name, home in homes.items():
        assert getattr(castle, name) is getattr(sys.modules[home], name)


def test_every_public_class_is_marked():
    values = [getattr(castle, name) for name in castle._HOMES]
    assert {value.__module__ for value in values if isinstance(value, type)} == {"castle"}


def test_an_unknown_name_is_refused():
    with pytest.raises(AttributeError, match="no attribute 'solved'"):
        _ = castle.solved
