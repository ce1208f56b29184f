"""Boards in the forms that people bring from other programs."""

import csv

import pytest

import castle
from castle import BoardError
from formats.samples import BROUGHT

with (BROUGHT / "cases.csv").open() as file:
    CASES = list(csv.DictReader(file))
REFUSED = {
    "ksolve-reversed.txt": "line 1: 'naloT:' is not a card",
    "glued-cards.txt": "line .: .* is not a card",
    "columns-wrapped.txt": "lines 1 to 8 could be rows or columns",
    "title-solitaire.txt": "does not name its game",
    "title-draw-3.txt": "does not name its game",
}
DRESSINGS = {
    "as it is": lambda text: text,
    "quoted": lambda text: "".join(f"> > {line}\r\n" for line in text.splitlines()),
    "indented": lambda text: "".join(f"    {line}\n" for line in text.splitlines()),
    "from a web page": lambda text: text.replace(" ", "\xa0"),
    "trimmed": lambda text: "\n".join(map(str.rstrip, text.strip().splitlines())),
    "in a post": lambda text: f"Can anyone win it?\n\n```\n{text}\n```\nThanks\n",
}


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_is_read_as_its_answer_or_refused_with_the_cause(case, dressing):
    name, rules = case["file"], case["rules"] or None
    text = DRESSINGS[dressing]((BROUGHT / name).read_text(encoding="utf-8"))
    if name in REFUSED:
        assert case["must"] == "read or refuse"
        with pytest.raises(BoardError, match=REFUSED[name] if dressing == "as it is" else "line"):
            castle.parse(text, rules)
    else:
        assert castle.parse(text, rules) == castle.load(BROUGHT / "answers" / name)
