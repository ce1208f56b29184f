"""Files as people bring them, and refusals whose advice gives the right board."""

import csv
import random
import re

import pytest

import castle
from castle import BoardError, View
from castle.formats.source import lines_of_text
from cli.running import run
from formats.samples import BEETLE, DATA, unnamed
from formats.typing_styles import as_columns, fields_and_rows

TYPED = DATA / "boards/typed"
with (TYPED / "cases.csv").open() as file:
    CASES = {case["file"]: case for case in csv.DictReader(file)}
IN_WORDS = (TYPED / "foundations-in-words.txt").read_text()


def answer(name):
    return View.parse(next((TYPED / "answers").glob(f"{name.partition('.')[0]}.*")).read_text())


def refusal(text, rules=None):
    with pytest.raises(BoardError) as refused:
        View.parse(text, rules)
    return str(refused.value)


@pytest.mark.parametrize("name", CASES)
def test_each_is_read_or_refused_with_advice(name):
    data, rules = (TYPED / name).read_bytes(), CASES[name]["game"] or None
    if CASES[name]["must"] == "read":
        assert View.parse(data, rules) == answer(name)
    else:
        assert re.search("add |start it with|write each|rank and suit", refusal(data, rules))


@pytest.mark.parametrize(
    "words",
    [
        "3 of clubs, ace of diamonds and two of spades",
        "Clubs: 3; Diamonds: A; Hearts: none; Spades: 2",
        "clubs up to three, diamonds 1, spades to 2, hearts -",
        "clubs - 3, diamonds - A, spades - 2",
        "♣ 3 ♦ A ♠ 2",
        "3 ♣ A ♦ 2 ♠",
        "C 3 D A H 0 S 2",
        "AC 2C 3C AD -- AS 2S",
    ],
)
def test_foundations_in_words(words):
    text = IN_WORDS.replace("clubs 3, diamonds A, spades 2", words)
    assert castle.parse(text, "freecell").foundations == (3, 1, 0, 2)


@pytest.mark.parametrize(
    "line", ["Free cells: JD, 3 empty", "Cells: jd (three free)", "Reserve: JD empty empty empty"]
)
def test_cells_in_words(line):
    board = castle.deal("freecell", 617).play("JD 1-C1")
    text = re.sub("Freecells:.*", f"{line}\nFoundations: none", str(board))
    assert castle.parse(text) == board


@pytest.mark.parametrize("stock", ["", "Stock: 24\n", "Deck: 24 cards\n", "Stock: (24 hidden)\n"])
@pytest.mark.parametrize("form", ["({} hidden)", "{} face down,", "[{} down]"])
def test_unseen_cards_may_be_counted(stock, form):
    rows = [f"{form.format(n)} {row[-1]}" for n, row in enumerate(BEETLE.rows)]
    assert View.parse(stock + "\n".join(rows), "beetle") == BEETLE.view()


def test_a_deal_in_columns_may_hold_tens_that_push_the_others_along():
    for number in range(1, 301):
        board = castle.deal("freecell", number)
        text = "\n".join(as_columns(board.rows, " ", "")).replace("T", "10")
        assert castle.parse(text, "freecell") == board


@pytest.mark.parametrize(("order", "label"), [(1, 0), (-1, 1)])
def test_the_advice_for_a_bare_stock_gives_it_in_either_order(order, label):
    text = "\n".join([" ".join(BEETLE.stock[::order]), *map(" ".join, BEETLE.rows)])
    advice = refusal(text, "beetle")
    assert re.search(
        "if line 1 is the stock, .* first card is drawn first, or .* last card", advice
    )
    labels = re.findall("'(.*?)'", advice)
    assert castle.parse(f"{labels[label]} {text}", "beetle") == BEETLE


@pytest.mark.parametrize("name", ["foundations-left-out.txt", "no-draw-in-title.txt"])
def test_the_line_that_a_refusal_offers_gives_the_board(name):
    text, rules = (TYPED / name).read_text(), CASES[name]["game"] or None
    line = re.search("line (?:such as )?'(.*?)'", refusal(text, rules))[1]
    found = View.parse(f"{line}\n{text}", rules)
    assert found == answer(name) if rules else str(found.rules) == "klondike draw=1"


def test_the_advice_for_cells_on_a_bare_line_or_on_none():
    *rows, cells = (TYPED / "patsolve-cells-last.txt").read_text().splitlines()
    text, board = "\n".join(rows), answer("patsolve-cells-last")
    advice = refusal(f"{text}\n{cells}", board.rules)
    assert "if line 11 is the cells, start it with 'Freecells:'" in advice
    assert View.parse(f"{text}\nFreecells: {cells}", board.rules) == board
    line = re.search("the line '(.*?)'", refusal(text, board.rules))[1]
    assert View.parse(f"{text}\n{line}", board.rules) == board


def test_the_advice_for_columns_that_lost_their_gaps():
    rng = random.Random(3)
    for number in range(1, 30):
        board = castle.deal("freecell", number)
        board = board.play(rng.choice([m for m in board.legal_moves() if m.source < 4]))
        fields, rows = fields_and_rows(board)
        squeezed = [" ".join(line.split()) for line in as_columns(rows, " ", "")]
        if [len(line.split()) for line in squeezed] != [8] * 6 + [4]:
            assert "'-' in each gap" in refusal("\n".join(fields + squeezed), "freecell")
        ruled = as_columns(rows, " ", "-", ruler=True)
        assert castle.parse("\n".join(fields + ruled), "freecell", strict=True) == board


def test_solve_says_once_where_to_take_unknown_cards():
    done = run("solve", "-", stdin=str(BEETLE.view()))
    assert (done.status, done.err.count("castle hint")) == (2, 1)
    assert "does not name its game" in run("hint", "-", stdin=unnamed(BEETLE.view())).err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("", "", "does not name its game"),
        ('"castle"', '"mod3"', "'mod3' is not read"),
        ("</kpat-game>", "", "damaged"),
        ('"store0"', '"shelf"', "no place 'shelf 0'"),
        ('"four"', '"joker"', "no card 'joker of clubs'"),
    ],
)
def test_a_kpatience_save_that_cannot_be_read(old, new, cause):
    assert cause in refusal((TYPED / "kpat-castle.kpat").read_text().replace(old, new))


def test_a_save_of_pysolfc_is_never_unpickled():
    assert "Export current layout" in refusal(b"\x80\x04\x95\x0b\0\0\0\0\0\0\0\x8c\x07PySolFC\x94.")


def test_the_advice_for_foundations_counts_the_aces_that_start_at_home():
    board = castle.deal("citadel", 617)
    text = str(board).partition("\n")[2]
    line = re.search("the line '(.*?)'", refusal(text))[1]
    assert castle.parse(f"{line}\n{text}") == board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["7h", "K♠\n", "é ♥️ 🂠", "\x1b[1m7D\x1b[0m ?? <??>;;;;" * 9])
def test_short_or_odd_text_is_never_misdecoded(text, encoding):
    assert lines_of_text(text.encode(encoding)) == text.splitlines()
