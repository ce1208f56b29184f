import pytest
from playwright.sync_api import expect

import castle
from web.browser.table import CASTLE, PHONE, SIDEWAYS

SIZES = [(320, 560), PHONE, (667, 300), (820, 1100), (1280, 700)]

# What lies off the screen or the felt, is cut short, or lies on another pile.
_FAULTS = """async () => {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const all = selector => [...document.querySelectorAll(selector)];
  const box = node => node.getBoundingClientRect();
  const leaves = frame => node => {
    const [inner, outer] = [box(node), box(document.querySelector(frame))];
    return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
  };
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const cards = all(".card, .slot:not(.folded)")
    .map(node => ({ node, pile: node.parentNode, at: box(node) }));
  const clashes = one => cards.some(other => one.pile !== other.pile && meet(one.at, other.at));
  return [
    ...all(".card, .slot").filter(leaves("#felt")),
    ...all("nav button").filter(leaves("body")),
    ...all("header *").filter(node => node.clientWidth && node.scrollWidth > node.clientWidth + 1),
    ...cards.filter(clashes).map(card => card.node),
  ].map(node => node.ariaLabel ?? node.textContent);
}"""


def with_a_long_row(rules):
    """A deal's number, and moves towards its win up to where a row is at its longest."""
    found = castle.winnable(rules, seed=1)
    board, moves, lengths = found.board, found.moves, []
    for move in moves:
        board = board.play(move)
        lengths.append(max(map(len, board.rows)))
    return found.board.number, moves[: lengths.index(max(lengths)) + 1]


@pytest.mark.parametrize(
    "rules",
    [CASTLE, "klondike passes=5 empty_row=any", "seahaven-towers", "stronghold rows=4 cells=8"],
)
def test_every_card_and_word_fits_the_screen_at_any_size(sit, rules):
    table = sit(rules, *with_a_long_row(rules))
    for size in SIZES:
        table.resize(size)
        assert table.page.evaluate(_FAULTS) == [], size


@pytest.mark.parametrize(
    "rules", ["mrs-mop", "fan", "northwest-territory", "canfield", "black-hole"]
)
def test_other_shapes_of_game_fit_too(sit, rules):
    table = sit(rules, 1)
    for size in SIZES:
        table.resize(size)
        assert table.page.evaluate(_FAULTS) == [], size


@pytest.mark.parametrize(
    ("rules", "sideways", "upright"),
    [(CASTLE, 40, 40), ("klondike", 42, 48), ("black-hole", 42, 55), ("mrs-mop", 30, 48)],
)
def test_cards_are_large_enough_on_a_phone(sit, rules, sideways, upright):
    table = sit(rules, 1)
    for size, least in [((667, 300), sideways), ((390, 750), upright)]:
        table.resize(size)
        assert table.page.evaluate(_FAULTS) == []
        assert table.top(1).bounding_box()["width"] >= least


def test_no_message_covers_cards_for_good(sit):
    table = sit(CASTLE, 6, ["6C 7-2"], has_clock=True)
    expect(table.offer).to_contain_text("lost it")
    for size in (PHONE, SIDEWAYS):
        table.resize(size)
        felt, offer = (table.page.locator(part).bounding_box() for part in ("#felt", "#offer"))
        assert offer["y"] >= felt["y"] + felt["height"] - 1
    table.card("6C").press("Enter")
    expect(table.notice).to_contain_text("cannot move")
    table.page.clock.run_for(7_000)
    expect(table.notice).to_be_empty()


def test_a_dialogs_error_is_in_sight_sideways(sit):
    table = sit(size=SIDEWAYS)
    table.choose("klondike", "seven")
    expect(table.page.get_by_role("alert")).to_contain_text("not a deal number")
    expect(table.page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    error, buttons = (table.page.locator(f"#choose-form {part}") for part in (".error", "footer"))
    assert error.bounding_box()["y"] + error.bounding_box()["height"] < buttons.bounding_box()["y"]
    expect(buttons).to_be_in_viewport(ratio=0.9)


def box(table, selector):
    table.page.evaluate(_FAULTS)  # It waits for the board to be drawn.
    return table.page.locator(selector).first.bounding_box()


def test_a_large_screen_has_the_foundations_above_the_rows(sit):
    table = sit("klondike", size=(1366, 768))
    home = box(table, "[data-pile=FS] .slot")
    assert home["y"] + home["height"] < box(table, "[data-pile='1'] .card")["y"]


def test_a_phone_that_is_turned_gets_the_layout_that_it_would_have_opened_with(sit):
    table = sit("mrs-mop", size=(667, 375))
    opened = box(table, ".card")
    for size in [(375, 667), (667, 375)]:
        table.resize(size)
        turned = box(table, ".card")
    assert turned == opened


def test_an_open_reserve_can_be_tapped_and_its_name_read(sit):
    table = sit("king-albert", size=PHONE)
    first, second = (box(table, f"[data-pile=R] .card >> nth={nth}") for nth in (0, 1))
    assert second["x"] - first["x"] >= 20
    assert box(table, "[data-pile=R] .row-number")["x"] >= 0


def test_the_stock_of_golf_stays_put_as_the_rows_shorten(sit):
    stocks = []
    for moves in [(), castle.winnable("golf", seed=1).moves[:-3]]:
        table = sit("golf", castle.winnable("golf", seed=1).board.number, moves, size=PHONE)
        stocks.append(box(table, "[data-pile=S] .slot"))
    assert stocks[0] == stocks[1]


def test_a_loss_moves_no_card_down_and_its_long_reason_leaves_them_large(sit):
    table = sit("fortress", 4321, size=(320, 568))
    top = box(table, "#felt")["y"]
    table.button("Hint").click()
    expect(table.header).to_contain_text("best possible")
    assert box(table, "#felt")["y"] == top
    assert box(table, "#offer")["height"] < 140


def test_no_line_of_buttons_breaks_on_the_smallest_phone(sit):
    table = sit("citadel", 9, size=(320, 568))
    table.button("Show me").click()
    assert box(table, "#steps")["height"] < 60
    table.button("Citadel").click()
    expect(table.page.locator("#picker-dialog")).to_be_visible()
    assert box(table, "#picker-own")["y"] == box(table, "#picker-form [data-close]")["y"]
    table.button("Solve my board").click()
    table.page.get_by_label("Game of the board").select_option("tripeaks")
    assert table.page.locator("#own-keys").evaluate("keys => keys.scrollWidth <= keys.clientWidth")
