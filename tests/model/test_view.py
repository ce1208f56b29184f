import pickle
import random
import re

import pytest

import castle
from boards import DATA, wander
from castle import BoardError, View

BEETLE = castle.deal("beetle", 1)
TEXT = str(BEETLE.view())


def test_a_view_holds_no_face_down_card_and_the_stock_only_once_seen():
    board = castle.deal("klondike", 3).play("draw")
    view = board.view()
    assert view.rows == tuple((None,) * (len(row) - 1) + row[-1:] for row in board.rows)
    assert (view.stock, view.waste) == ((None,) * 21, board.waste)
    assert set(view.unseen) == {*board.stock, *(card for row in board.rows for card in row[:-1])}
    assert board.view(stock_seen=True).stock == board.stock
    assert not any(card in str(view) + repr(view) for card in view.unseen)


def test_a_view_of_an_open_game_is_the_whole_board():
    board = castle.deal("seahaven-towers", 5)
    assert (str(board.view()), board.view().unseen) == (str(board), ())


@pytest.mark.parametrize(
    "rules", ["beetle", "klondike", "beetle passes=3 empty_row=any", "freecell"]
)
def test_a_view_comes_back_from_its_text_its_repr_and_its_pickle(rules):
    rng = random.Random(rules)
    for number in range(1, 40):
        board = wander(rng, castle.deal(rules, number), rng.randrange(150))
        view = board.view(stock_seen=number % 2 == 0)
        assert View.parse(str(view)) == eval(repr(view)) == pickle.loads(pickle.dumps(view)) == view
        assert hash(View.parse(str(view).encode())) == hash(view)


@pytest.mark.parametrize("mark", ["??", "<??>", "?", "xx", "*", "🂠"])
def test_an_unknown_card_has_several_spellings(mark):
    assert View.parse(TEXT.replace("<??>", "??").replace("??", mark)) == BEETLE.view()


def test_rows_may_hang_as_columns_and_the_stock_may_be_wrapped():
    rows = [[card or "??" for card in row] for row in BEETLE.view().rows]
    lines = [" ".join(row[at] if at < len(row) else "--" for row in rows) for at in range(7)]
    columns = ["Deck:" + " ??" * 24, "1  2  3  4  5  6  7", *lines]
    assert View.parse("\n".join(columns), "beetle") == BEETLE.view()
    wrapped = ["Stock:" + " ??" * 14, "?? " * 10, *map(" ".join, rows)]
    assert View.parse("\n".join(wrapped), "beetle") == BEETLE.view()


def test_cards_that_the_text_names_are_known():
    view = View.parse((DATA / "boards/refused/beetle-unknown-cards.txt").read_text(), "klondike")
    assert (view.rules.name, None in view.stock, len(view.unseen)) == ("klondike", False, 21)
    assert View.parse(castle.dumps(BEETLE, "json")).unseen == ()
    hidden = BEETLE.rows[1][0]
    assert View.parse(TEXT.replace("<??>", f"<{hidden}>", 1)).rows[1][0] == hidden


def test_cards_under_the_top_of_the_waste_may_be_unknown():
    top = BEETLE.stock[0]
    view = View.parse(TEXT.replace("Talon: ?? ?? ??", f"Waste: ?? ?? {top}\nTalon:"))
    assert view.waste == (None, None, top)


FIRST, SECOND = (row[-1] for row in BEETLE.rows[:2])
REFUSED = [
    (re.sub("Talon:.*", "Waste: 4H", TEXT), r"21 unknown cards where 44 are out of sight; write"),
    (TEXT.replace("Talon:", "Talon: ??"), "46 unknown cards where 45 are out of sight$"),
    (TEXT.replace(SECOND, FIRST), f"duplicate: {FIRST}"),
    (TEXT.replace(SECOND, "??"), "row 2: .* the last is face up"),
    (TEXT.replace(SECOND, "1X"), "line 3: '1X' is not a card"),
    (TEXT.replace("Talon: ??", "Waste: ??\nTalon:"), "top card of the waste is face up"),
    (f"{TEXT}\n\n{TEXT}", "expected one board"),
    (str(castle.deal("citadel", 1)).replace("KD", "??"), "no face-down"),
]


@pytest.mark.parametrize(("text", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_text_that_is_no_view_is_refused_with_the_cause(text, cause):
    with pytest.raises(BoardError, match=cause):
        View.parse(text)


def test_a_view_can_be_made_from_its_cards():
    view = BEETLE.view()
    assert View("beetle", view.rows, stock="?? " * 24) == view
    with pytest.raises(BoardError, match="44 unknown cards where 45"):
        View("beetle", view.rows, stock=[None] * 23)
    with pytest.raises(BoardError, match="top card of the waste"):
        View("beetle", view.rows, waste=view.stock)
    with pytest.raises(BoardError, match="top card of row 1 must be face up"):
        View("beetle", [[None], *view.rows[1:]], stock=view.stock)
    with pytest.raises(TypeError, match="string or bytes"):
        View.parse(BEETLE)
