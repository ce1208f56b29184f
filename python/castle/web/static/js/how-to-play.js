// The rules of the game on the table in words, variations included.

import { openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { game } from "./game.js";
import { counted, rankWords } from "./words.js";

const BUILDS = {
  any: ["of any suit", "any 6 goes on any 7"],
  colour: ["of the other colour", "a red 6 goes on a black 7"],
  suit: ["of the same suit", "the 6 of clubs goes on the 7 of clubs"],
};

const RUNS = {
  any: "It moves as one, whole or in part.",
  suit: "It moves as one only if its cards are all of one suit.",
  loose: "Here any face-up card moves with all that lie on it, whether they are a run or not.",
  row: "It moves as one only if it is all the face-up cards of its row.",
};

const TURNS_UP = "A face-down card turns up when it is uncovered.";

const aRank = (rank) => rankWords(rank).replace(/^/, [1, 8].includes(rank) ? "an " : "a ");
const joined = (...parts) => parts.filter(Boolean).join(" ");

function goal({ cells, decks, whole_suits, worry_back }, base) {
  const homes = `the ${decks > 1 ? "eight" : "four"} foundations`;
  if (whole_suits) {
    return `Fill ${homes}. Cards go there only as a whole run in one suit, from King down to Ace: play its King.`;
  }
  const [first, last] = [base, base + 12].map(rankWords);
  const order = base
    ? `from ${first} up to ${last}${base > 1 ? ", going round the corner" : ""}`
    : "upwards, going round the corner. The first card that you play there sets the rank that they all start from";
  const back = worry_back
    ? `The top card may come back to a row${cells ? " or a cell" : ""}.`
    : "They stay there.";
  return `Move all the cards to ${homes}, by suit ${order}. ${back}`;
}

function freeCards({ fields: { cells, stock }, has_face_down }) {
  return joined(
    "The last card of a row, which no other covers, is free to move" +
      `${stock === "waste" ? ", and so is the top of the waste" : ""}` +
      `${cells ? ", and so is a card in a cell" : ""}.`,
    has_face_down && TURNS_UP,
  );
}

const movesRuns = ({ runs, cells, empty_row }) =>
  runs === "space" ? cells > 0 || empty_row === "any" : runs !== "none";

function rows(fields, base) {
  const { build, both_ways, wrap, empty_row, runs } = fields;
  const [kind, example] = BUILDS[build];
  const last = aRank(((base + 11) % 13) + 1);
  const led = runs === "loose" ? ", with any cards on it," : ", or a run headed by one,";
  const empty = {
    any: `Any card${movesRuns(fields) ? " or run" : ""} may fill an empty row.`,
    king: `Only ${last}${movesRuns(fields) ? led : ""} may fill an empty row.`,
    single: `Any one card may fill an empty row. So may ${last}${led.slice(0, -1)}.`,
    none: "An empty row stays empty.",
  };
  return joined(
    `A card goes on one that is a rank higher${both_ways ? " or lower" : ""}, ${kind}: ${example}${both_ways ? ", or the other way round" : ""}.`,
    wrap && `A King goes on an Ace${both_ways ? ", and an Ace on a King" : ""}.`,
    empty[empty_row],
  );
}

function runLimit(fields) {
  const { runs, cells, empty_row } = fields;
  if (RUNS[runs]) return RUNS[runs];
  if (!movesRuns(fields)) return "Here its cards move only one at a time.";
  return joined(
    "It moves as one if there is room to move it card by card.",
    `You may move one card${cells ? ", and one more for each empty cell" : ""}.`,
    empty_row === "any" && "Each empty row doubles that, except one that you move into.",
  );
}

function stockWords({ stock, draw, passes }) {
  if (stock === "none") return null;
  if (stock !== "waste") {
    return joined(
      "Click the stock to deal a card onto each row, from the left, while they last.",
      stock === "full-rows" && "No row may be empty.",
    );
  }
  const again = "Once it is empty, click again to turn the waste over";
  const end = { 1: "You go through it only once.", null: `${again}, as often as you like.` };
  return (
    `Click the stock to turn ${counted(draw, "card")} onto the waste. ` +
    (end[passes] ?? `${again}, for ${passes} passes in all.`)
  );
}

function toBuild(deal, { base }) {
  const { fields } = deal;
  return {
    Goal: goal(fields, base),
    "Free cards": freeCards(deal),
    Rows: rows(fields, base),
    Runs: `A run is cards at the end of a row that each fit on the one before, such as 9, 8, 7. ${runLimit(fields)}`,
    Cells:
      fields.cells &&
      `There ${fields.cells > 1 ? "are" : "is"} ${counted(fields.cells, "cell")}. A cell holds any one card.`,
    Reserve: {
      open: "Any card of the reserve may be played, and none goes back.",
      stacked: "The top card of the reserve may be played, and fills an empty row at once.",
    }[fields.reserve],
    Stock: stockWords(fields),
    Moving: "Click a card to play it, or drag it to choose the place.",
  };
}

function toClear({ fields, takes, slots, has_face_down }) {
  const inTiers = slots.some(({ fan }) => fan === "tier");
  const isPairs = takes === "pair";
  const corner = fields.wrap ? "King and Ace are neighbours." : "King and Ace are not neighbours.";
  return {
    Goal: `Clear every card from the ${inTiers ? "tiers" : "rows"}${fields.clear === "all" ? ", the stock and the waste" : ""}.`,
    "Free cards": joined(
      inTiers ? "A card is free once no other overlaps it." : "The last card of a row is free.",
      isPairs && "So are the top cards of the stock and of the waste.",
      has_face_down && TURNS_UP,
    ),
    Clearing: isPairs
      ? "Two free cards that add up to 13 leave together. An Ace counts 1, a Jack 11 and a Queen 12. A King leaves alone."
      : `A free card goes to the waste if it is one rank above or below the top card there, in any suit. ${corner}`,
    Stock: stockWords(fields),
    Moving: `Click a card to play it, or drag it onto ${isPairs ? "the partner that you choose" : "the waste"}.`,
  };
}

/** Each heading with its text. */
export const rulesOf = (deal, board) =>
  Object.entries((deal.takes ? toClear : toBuild)(deal, board)).filter(([, text]) => text);

export function showHowToPlay() {
  const shown = rulesOf(game.deal, game.board);
  byId("rules-title").textContent = `How to play ${game.deal.title}`;
  byId("rules").replaceChildren(
    ...shown.flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]),
  );
  openDialog("rules-dialog");
}
