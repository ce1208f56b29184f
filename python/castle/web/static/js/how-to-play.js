// The rules of the game on the table in words, variations included.

import { openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { game } from "./game.js";
import { counted } from "./words.js";

const BUILDS = {
  any: ["of any suit", "any 6 goes on any 7"],
  colour: ["of the other colour", "a red 6 goes on a black 7"],
  suit: ["of the same suit", "the 6 of hearts goes on the 7 of hearts"],
};

const EMPTY_ROWS = {
  any: "Any card or run may fill an empty row.",
  king: "Only a King, or a run headed by one, may fill an empty row.",
  single: "Any one card, or a run headed by a King, may fill an empty row.",
};

function freeCards({ cells }, hasStock) {
  const others = hasStock ? ", and so is the top of the waste" : "";
  return (
    `The last card of a row, which no other covers, is free to move${others}` +
    `${cells ? ", and so is a card in a cell" : ""}.` +
    (hasStock ? " A face-down card turns up when it is uncovered." : "")
  );
}

function runLimit({ runs, cells, empty_row }) {
  if (runs === "any") return "It moves as one, whole or in part.";
  const rowsHelp = empty_row !== "king";
  if (runs === "none" || !(cells || rowsHelp)) return "Here its cards move only one at a time.";
  const doubling = "doubles that, except one that you move into";
  return (
    "It moves as one if there is room: one card" +
    `${cells ? ", and one more for each empty cell" : ""}.` +
    (rowsHelp ? ` Each empty row ${doubling}.` : "")
  );
}

function stock({ draw, passes }) {
  const again = "Once it is empty, click again to turn the waste over";
  const end = { 1: "You go through it only once.", null: `${again}, as often as you like.` };
  return (
    `Click the stock to turn ${counted(draw, "card")} onto the waste. ` +
    (end[passes] ?? `${again}, for ${passes} passes in all.`)
  );
}

function sections({ fields, has_stock }) {
  const [kind, example] = BUILDS[fields.build];
  const back = fields.worry_back ? "The top card may come back to a row." : "They stay there.";
  return {
    Goal: `Move all the cards to the four foundations, by suit from Ace up to King. ${back}`,
    "Free cards": freeCards(fields, has_stock),
    Rows: `A card goes on one that is a rank higher, ${kind}: ${example}. ${EMPTY_ROWS[fields.empty_row]}`,
    Runs: `A run is cards at the end of a row that each fit on the one before, such as 9, 8, 7. ${runLimit(fields)}`,
    Cells:
      fields.cells &&
      `There ${fields.cells > 1 ? "are" : "is"} ${counted(fields.cells, "cell")}. A cell holds any one card.`,
    Stock: has_stock && stock(fields),
    Moving: "Click a card to play it, or drag it to choose the place.",
  };
}

export function showHowToPlay() {
  const shown = Object.entries(sections(game.deal)).filter(([, text]) => text);
  byId("rules-title").textContent = `How to play ${game.deal.title}`;
  byId("rules").replaceChildren(
    ...shown.flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]),
  );
  openDialog("rules-dialog");
}
