"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import castle

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
BESIDE_A_WHEEL = PROJECT["tool"]["cibuildwheel"]["test-sources"]
"""All that cibuildwheel copies before it runs these tests."""


def examples(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_readme_example_solves_its_deal(capsys):
    exec(examples(PAGES[0])[0], {})
    assert re.fullmatch(r"winnable in \d+ moves, starting with .. .-.\n", capsys.readouterr().out)


def test_the_boards_to_type_get_their_answers():
    assert castle.solve(examples(PAGES[0], "text")[0]).verdict == "winnable"
    [text] = examples(ROOT / "docs/advice.md", "text")
    assert str(castle.advise(castle.View.parse(text)).move) == "draw"
    drawn = castle.View.parse(text.replace("24 cards", "21 cards\nWaste: ?? ?? 7C"))
    assert drawn.waste == (None, None, "7C")


@pytest.mark.parametrize("page", [p for p in PAGES[1:] if examples(p)], ids=lambda p: p.name)
def test_examples_run(page, tmp_path):
    command = [sys.executable, "-W", "error", "-c", "\n".join(examples(page))]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\(([^#):]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert target.resolve().relative_to(ROOT.resolve()).parts[0] in BESIDE_A_WHEEL
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in castle.__all__ if f"`{name}" not in page] == []
