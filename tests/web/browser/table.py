"""The page, as a player handles it."""

import json

from playwright.sync_api import expect

import castle

# A point of a card that no other card covers.
_VISIBLE_POINT = """node => {
  const box = node.getBoundingClientRect();
  return [node.dataset.edge === "right" ? box.right - 12 : box.left + 12, box.top + 12];
}"""


class Table:
    def __init__(self, page, url, rules, number, moves):
        self.page, self.notice = page, page.locator("#notice-text")
        turns = [[str(move)] for move in moves]
        game = {"rules": rules, "number": str(number), "turns": turns, "played": len(turns)}
        saved = json.dumps([game])
        page.add_init_script(f"localStorage['castle.games.1'] ??= {json.dumps(saved)}")
        page.goto(url)
        self.expect_moves(len(moves))

    def card(self, name):
        return self.page.locator(f"[data-card='{name}']")

    def top(self, pile):
        return self.page.locator(f"[data-pile='{pile}'] :is(.slot, .card)").last

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def point(self, locator):
        return locator.evaluate(_VISIBLE_POINT)

    def click(self, card):
        self.page.mouse.click(*self.point(self.card(card)))

    def lift(self, card, pile):
        """Hold a card over a pile."""
        self.page.mouse.move(*self.point(self.card(card)))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(self.top(pile)), steps=3)

    def drag(self, card, pile):
        self.lift(card, pile)
        self.page.mouse.up()

    def switch_off(self, setting):
        self.button("Settings").click()
        self.page.get_by_role("checkbox", name=setting).uncheck()
        self.button("Done").click()

    def expect_moves(self, count):
        expect(self.page.locator("#move-count")).to_have_text(f"{count} move{'s' * (count != 1)}")

    def expect_board(self, board):
        expect(self.page.locator("#board")).to_have_attribute("aria-busy", "false")
        rows = self.page.locator("#board").evaluate(
            """(board, count) => Array.from({length: count}, (_, row) =>
                [...board.querySelectorAll(`[data-pile="${row + 1}"] .card`)]
                    .map(card => card.dataset.card ?? null))""",
            len(board.rows),
        )
        hidden = zip(board.rows, board.face_down, strict=True)
        assert rows == [[None] * count + list(row[count:]) for row, count in hidden]

    def win_by_hints(self):
        """Ask for each hint by key, and send the card that it points at where it says."""
        keyboard, played = self.page.keyboard, 0
        while self.page.locator("#won").is_hidden():
            keyboard.press("h")
            self.wait("#notice[data-tone=hint]")
            place = self.notice.inner_text().rstrip(".").split()[-1]
            keyboard.press("f" if place == "foundation" else place)
            self.wait("#notice:not([data-tone])")
            assert (played := played + 1) < 200

    def wait(self, selector):
        """Playwright's own waits poll too slowly for a whole game."""
        self.page.evaluate(
            """async selector => {
                for (let tries = 0; !document.querySelector(selector); tries++) {
                    if (tries > 4000) throw new Error(`never saw ${selector}`);
                    await new Promise(resolve => setTimeout(resolve, 4));
                }
            }""",
            selector,
        )


def after(rules, number, moves):
    board = castle.deal(rules, number)
    for move in moves:
        board = board.play(move)
    return board


def up_to_auto_complete(board):
    """A win's moves, up to the one that sets off auto complete."""
    game, moves = castle.Game(board), []
    while not game.is_won:
        moves.append(game.play(game.hint().move))
    return moves
