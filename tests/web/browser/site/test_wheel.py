"""The wasm32 wheel, installed in Chromium as a user of Pyodide would."""

import json
import shutil

import pytest

from solving.test_node_total import PINNED, PINNED_WITH_A_STOCK
from web.browser.site.hosting import ROOT, hosting

# Each prints the same natively.
SCRIPTS = {
    "every game": """
limits = castle.Limits(nodes=20_000, seconds=None, memory=2**23)
for rules in castle.Rules.presets():
    for found in castle.solve_many((castle.deal(rules, n) for n in (1, 2, 3)), limits):
        print(found.verdict, found.nodes, found.memory, found.stopped_by, *found.moves)
""",
    "surveys": """
found = castle.survey("citadel", range(1, 2001))
print(found.winnable, found.lost, found.unsettled)
print(sorted(castle.compare(["citadel", "streets-and-alleys"], "1..500").pairs.items()))
""",
    "large numbers": """
print(castle.deal("golf").rules, castle.deal("golf", 10**19))
print(castle.survey("golf", range(10**12, 10**12 + 20)).winnable)
class Stopped:
    is_set = lambda self: True
print(castle.survey("golf", range(1, 10**10), cancel=Stopped()).unsettled)
""",
    "questions": """
print(castle.analyse(castle.deal("freecell", 1)))
print(castle.shortest(castle.deal("citadel", 7)).moves, castle.best(castle.deal("beetle", 1)).cards)
print(castle.winnable("klondike", seed=1, difficulty="hard").board)
print(castle.verify_lost(board := castle.deal("klondike", 7), proof := castle.prove(board)), proof)
print(castle.solve(castle.deal("citadel", 7), castle.Limits(nodes=2**40, memory=2**32)).verdict)
""",
}


@pytest.fixture(scope="module")
def python(browser, tmp_path_factory):
    """Runs a script in Pyodide, and gives what it printed."""
    with hosting(tmp_path_factory.mktemp("wheel")) as host, browser.new_context() as context:
        shutil.copytree(ROOT / "build/pyodide/node_modules/pyodide", host.folder / "stock")
        host.knows_wasm = True
        [wheel] = host.folder.glob("*.whl")
        (host.folder / "blank.html").write_text('<script src="stock/pyodide.js"></script>')
        page = context.new_page()
        page.goto(f"{host.url}blank.html")
        page.evaluate(
            "async url => { self.pyodide = await loadPyodide(); await pyodide.loadPackage(url) }",
            host.url + wheel.name,
        )
        yield lambda script: page.evaluate(
            """script => {
                let printed = "";
                pyodide.setStdout({ batched: line => { printed += `${line}\\n` } });
                pyodide.runPython(script, { globals: pyodide.toPy({ __name__: "script" }) });
                return printed;
            }""",
            f"import castle\n{script}",
        )


def test_the_node_total_is_the_pinned_one(python):
    bench = (ROOT / "bench/nodes.py").read_text()
    totals = python(f"{bench}\nimport json; print(json.dumps(node_totals()))")
    assert json.loads(totals) == PINNED | PINNED_WITH_A_STOCK


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_prints_what_it_does_natively(python, name, capsys):
    exec(f"import castle\n{SCRIPTS[name]}", {})
    assert python(SCRIPTS[name]) == capsys.readouterr().out != ""
