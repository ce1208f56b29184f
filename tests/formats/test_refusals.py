import json
import random
import re

import pytest

import castle
from castle import Board, BoardError
from formats.samples import BEETLE, CASTLE, DATA, READABLE_FORMATS, random_boards, unnamed

TEXT = unnamed(CASTLE)
CAUSES = {
    "empty.txt": "no cards",
    "duplicate.txt": r"duplicate: 7D \(line 2 and line 6\); missing: KD",
    "bad-card.txt": "line 4: '11X' is not a card",
    "nine-rows.txt": "9 lines of cards, and Beleaguered Castle has 8 rows",
    "free-cells.txt": "free cells",
    "home-and-in-a-row.txt": r"duplicate: 2H \(line 8 and its foundation\)",
    "beetle-unknown-cards.txt": "solver needs .* face-down cards.*castle hint.*View.parse.*advise",
    "beetle-short-digits.txt": "31 cards where there should be 52",
}
SCRAPS = [
    *'\n\r\t ,;|:#<>-?"{}[]\\\0\ud800\ufeff♥٣²ß019',
    *["\n\n", "AS", "10", "Talon:", "Waste:", "Game:", "Pass:", "Foundations:", "H-K", "Row 3:"],
    *["klondike", "citadel", "draw 3", "1 2 3 4 5 6 7 8\n", "null", "true", "1e999", "[]", '""'],
    "9" * 5000,
]


def edited_json(format, **changes):
    return json.dumps(json.loads(castle.dumps(BEETLE, format)) | changes)


def mutated(rng, text):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 2, 3, 20])
        copied = text[rng.randrange(len(text) + 1) :][: rng.randrange(30)]
        text = text[:start] + rng.choice(["", copied, *rng.sample(SCRAPS, 3)]) + text[end:]
    return text


@pytest.mark.parametrize("path", sorted((DATA / "boards/refused").iterdir()), ids=lambda p: p.name)
def test_each_bad_sample_is_refused_with_its_name_and_cause(path):
    with pytest.raises(BoardError, match=f"{path.name}: .*{CAUSES[path.name]}"):
        castle.load(path, "streets-and-alleys" if path.name == "free-cells.txt" else None)


REFUSED = [
    (TEXT.replace(" JC", ""), "missing: JC"),
    ("Game: freecell\nAS 2S", "line 2 is the only row, and FreeCell has 8; start each row"),
    (TEXT.replace(" 4H", "").replace(" ", ","), "missing: 4H"),
    (TEXT.replace("H-A", "H-X"), "line 1: 'H-X' is not a foundation"),
    (TEXT.replace("H-A", "H-A H-3"), "hearts is given more than once"),
    (TEXT.replace(" S-A", ""), "missing: AS"),
    (TEXT.replace("7D QD", "7DQD"), "line 2: '7DQD' is not a card"),
    (TEXT.replace("7D", "<7D>") + "\nGame: citadel", "Citadel has no face-down"),
    (TEXT.replace("3S 8H 3D 4D 2C JH", "three of spades"), "line 4: .* is not a row"),
    (TEXT.replace("\n5C", " 5C"), "7 lines .* lone ':'"),
    (TEXT.replace("\n", "\nRow 1: "), "line 3: row 1 is already on line 2"),
    (f"{TEXT}\n\n{TEXT}", "line 11: expected one board"),
    (f"{TEXT}\n\nKS", "9 lines"),
    (f"{TEXT}\nGame: spidr", "line 10: unknown game 'spidr'"),
    (f"{TEXT}\nGame: citadel draw=3", "draw does not apply"),
    (f"{TEXT}\nPass: two", "line 10: the pass is a number"),
    (f"{BEETLE}\nPass: 2", "no pass 2"),
    (f"{BEETLE}\nTalon:", "line 10: line 1 already gives the stock"),
    (f"{unnamed(BEETLE)}\nGame: citadel", "no stock"),
    (f"Klondike or Beetle\n{unnamed(BEETLE)}", "more than one game"),
    (str(BEETLE).replace("<5S>", "5S"), "row 3: face-down cards come first"),
    (str(BEETLE).replace("<8C>", "8C"), "row 2 .8C 9S. are not a run.* as in <7H>"),
    (re.sub("[<>]|Talon: ", "", str(BEETLE)), "if line 1 is the stock"),
    ("141" * 52, "card 1 of line 1: 141 is not a rank"),
    (castle.dumps(CASTLE, "svg"), "picture"),
    (edited_json("json", version=4), "version 4 .* newer .* upgrade"),
    (edited_json("json").replace("cells", "sells"), "has no 'cells'"),
    (edited_json("json", version=2, cells=[7]), "the cells must be a list of cards"),
    (edited_json("solvitaire", cells=[["AS", "2S"]]), "a cell holds one card"),
    (edited_json("json", version=True), "'version' is a whole number"),
    (edited_json("json", rules="spidr"), "unknown game 'spidr'"),
    (edited_json("json", rows=[[7]] * 7), "row 1 must be a list of cards"),
    (edited_json("json", face_down=[-1] * 7), "row 1 has -1"),
    (edited_json("json", face_down=[0] * 7), "are not a run"),
    (edited_json("json", pass_number="1"), "no pass '1'"),
    (edited_json("solvitaire", cells=["", ""]), "free cells"),
    (edited_json("solvitaire", accordion=["AS"]), "no 'accordion'"),
    (edited_json("solvitaire", foundations=["2S"]), "duplicate: AS"),
    ('\n{"tableau piles":\n[}', "line 3: broken JSON"),
    ('{"format": "castle-board",}\nThanks', "line 1: broken JSON"),
    ('{"stock": [], "stock": []}', "'stock' appears twice"),
    ('{"version": ' + "9" * 5000 + "}", "too long"),
    ("{}", "no cards"),
    ("[" * 100_000, "nested more than 16 deep"),
    ('{"a":' * 100_000, "nested more than 16 deep"),
    (TEXT + " " * 10**6, "too large"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_the_refusal_names_the_cause(text, cause):
    with pytest.raises(BoardError, match=cause):
        castle.parse(text)


@pytest.mark.parametrize("filler", ["x", "\n", TEXT + "\n"], ids=["line", "blank", "boards"])
def test_a_file_over_the_limit_is_refused(filler, tmp_path):
    path = tmp_path / "large.txt"
    path.write_text(filler * (2 * 10**6 // len(filler)))
    with pytest.raises(BoardError, match="1 MB"):
        castle.load(path)


def test_columns_that_lost_their_gaps_are_refused():
    cards = iter([card for row in CASTLE.rows for card in row])
    lines = [" ".join(next(cards) for _ in range(count)) for count in (8, 8, 8, 7, 7, 6, 4)]
    with pytest.raises(BoardError, match=r"lines 1 to 7 .* if they are rows"):
        castle.parse("\n".join(lines) + "\n\n")


@pytest.mark.parametrize(
    "text",
    [
        "TD 5S 8D 3D 4S 3C 7H 2D/9S 6H TH 7D 9C 8C TC 9H/JH/8H 4H KD 3H JC KH 8S/"
        "3S TS 2S 2C 4C QC 7C 6S/QD 9D 6C QS QH 7S 2H 5D/JD JS KS 5H 6D -- KC --/-- -- -- 4D 5C",
        "1 2 3 4 5 6 7 8/KD JS QC 6C QD 6D KS TD/KH 8S 3S 7D QH 6H 6S 7C/4H 5H 9D 9H 4S JH 7H 3C/"
        "5S 5C 3H TC TH JC 8D 8C/8H 2D JD 4C//KC 3D QS 7S/TS 9C 2S 9S 5D 2C 2H 4D",
        "4C 5D QD JD 4D KD 2H 3S/QC 4H TC 7H 7C 5S JH 9D/9H 4S 9S 7D 6H 2C TD 5C/"
        "5H 8H KS 3C 8S 8C 2S JS/9C 7S 6S 6C 3D 8D 3H TS/QH/2D    KC JC 6D KH TH/               QS",
        "TD 5S 8D 3D 4S 3C 7H 2D/9S 6H TH 7D 9C 8C TC 9H/JH 8H 4H KD 3H JC KH 8S/"
        "3S TS 2S 2C 4C QC 7C 6S/QD 9D 6C QS QH,7S 2H 5D/JD JS KS 5H 6D    KC/         4D 5C",
    ],
    ids=["gaps", "numbers", "spaces", "stray comma"],
)
def test_columns_with_a_broken_line_are_refused(text):
    with pytest.raises(BoardError, match="over the columns"):
        castle.parse(text.replace("/", "\n"), "beleaguered-castle")


def test_wrong_arguments_are_named():
    with pytest.raises(TypeError, match="not None"):
        castle.parse(None)
    with pytest.raises(TypeError):
        castle.load(0)
    with pytest.raises(castle.RulesError, match="spidr"):
        castle.parse(TEXT, "spidr")
    with pytest.raises(castle.BadValue, match="unknown format 'xml'"):
        castle.dumps(CASTLE, "xml")


def test_any_text_is_a_valid_board_or_a_board_error():
    rng, read = random.Random(5), 0
    texts = [castle.dumps(b, f) for b in random_boards(12, seed=5) for f in READABLE_FORMATS]
    texts += [p.read_text(errors="replace") for p in sorted((DATA / "boards").glob("*/*.*"))]
    for _ in range(2500):
        text = mutated(rng, rng.choice(texts))
        try:
            data = text if rng.random() < 0.8 else text.encode(errors="replace")
            board = castle.parse(data, rng.choice([None, "beleaguered-castle", "klondike"]))
        except BoardError:
            continue
        read += 1
        assert isinstance(board, Board)
        assert castle.parse(str(board)) == board
    assert read > 50
