"""The shape of the source."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_INCLUDE = {
    "rules": {"rules"},
    "search": {"search"},
    "play": {"play", "engines", "engines/klondike", "rules", "search"},
} | {
    f"engines/{engine.name}": {f"engines/{engine.name}", "engines", "rules", "search"}
    for engine in (ROOT / "cpp" / "engines").glob("*/")
}


def test_python_imports_point_one_way():
    pytest.importorskip("importlinter")
    code = "from importlinter.cli import lint_imports_command as lint; lint(['--no-cache'])"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout.decode(errors="replace")


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_cpp_includes_point_one_way(folder):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "cpp" / folder).rglob("*.?pp"))
    found = set(re.findall(r'#include "(engines/\w+(?=/)|[^/"]+)', source))
    # An engine need not use the headers that engines share.
    shared = {"engines"} if folder.startswith("engines/") else set()
    assert found | shared == MAY_INCLUDE[folder]


def test_a_type_of_one_cpp_file_is_private_to_it():
    """Another file could define the same name, unnoticed. The build checks the headers."""
    private = re.compile(r"^namespace {$.*?^}  // namespace$", re.MULTILINE | re.DOTALL)
    definition = re.compile(r"^(?:class|struct|union|enum(?: class)?) \w+ .*{", re.MULTILINE)
    exposed = [
        f"{path.relative_to(ROOT)}: {line}"
        for folder in ("cpp", "tests/core")
        for path in (ROOT / folder).rglob("*.cpp")
        for line in definition.findall(private.sub("", path.read_text("utf-8")))
    ]
    assert exposed == []
