// Solve my board. The text is the board: the keypad only types into it, and the server reads it.

import { post } from "./api.js";
import * as edits from "./board-text.js";
import { games, openDeal } from "./deals.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { events, game } from "./game.js";
import { hint } from "./hints.js";
import { reasonOf } from "./notice.js";
import { isOwn, keyOf, OWN, removeGame, savedGame, saveGame } from "./saves.js";
import { read, write } from "./storage.js";
import { cardWords, counted, rulesWords } from "./words.js";

const DRAFT = "castle.draft.1";
const COMMON = ["klondike draw=1", "spider suits=1", "spider suits=2"];
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const READ_AFTER_MS = 250;
const A_BOARD = /\n.|.{100}/; // Rather than the cards of one pile.

const form = byId("own-form");
const { game: choice, text, down } = form.elements;
const status = byId("own-status");

let reading = new AbortController();
let continued = null; // The game in which an unknown card has just turned up.
let asked = null; // The unknown card that the player is asked to name.
let whole = ""; // What the table put in the box: an empty form, or one of its boards.
let pasted = "";

const presetOf = (rules) => games.find((preset) => preset.game === rules.split(" ")[0]);
const titleOf = (rules) => [presetOf(rules)?.title, ...rulesWords(rules)].join(", ");
const preset = () => presetOf(choice.value);
const isBlank = () => text.value === edits.blankText(preset());
const typed = () => ({ rules: choice.value, text: text.value });

function chooseRules(rules) {
  const all = new Set([...games.map((preset) => preset.rules), ...COMMON, rules]);
  const options = [...all].filter(presetOf).map((each) => new Option(titleOf(each), each));
  choice.replaceChildren(...options.sort((one, other) => one.text.localeCompare(other.text)));
  choice.value = presetOf(rules) ? rules : games[0].rules;
}

/** Dim each card that is used up, flag each that is there too often, and hide needless keys. */
function markKeys(board = text.value) {
  const { fields, picture } = preset();
  const copies = (fields.decks * 4) / (/suits=(\d)/.exec(choice.value)?.[1] ?? 4);
  const used = edits.cardsIn(board, preset());
  for (const key of byId("own-cards").children) {
    const left = copies - used.filter((card) => card === key.value).length;
    key.dataset.state = left > 0 ? "missing" : left ? "doubled" : "used";
  }
  byId("own-gone").hidden = !edits.hasTiers(preset());
  down.parentElement.hidden = !picture.some(([, , , , hidden, area]) => hidden && area !== "stock");
  down.checked &&= !down.parentElement.hidden;
}

/** Unlike other refusals, this one names cards as they are typed. */
const faultWords = (error) =>
  reasonOf(error) && error.message.replace(/^./, (first) => first.toUpperCase());

/** What is still to be typed is no fault yet. */
function progressWords() {
  const doubled = [...form.querySelectorAll("[data-state=doubled]")].map(({ value }) => value);
  if (doubled.length) return `Doubled: ${doubled.join(" ")}.`;
  return `${counted(edits.cardsIn(text.value, preset()).length, "card")} so far.`;
}

function showFault(error) {
  if (error.status && (asked || edits.isUnderWay(text.value, text.selectionStart))) {
    return status.replaceChildren(progressWords());
  }
  status.replaceChildren(faultWords(error));
  const mend = edits.recount(text.value, error.message, preset(), choice.value);
  if (!mend) return;
  const button = element("button", { type: "button" }, mend.label);
  button.addEventListener("click", () => edit([mend.text, ""]));
  status.replaceChildren("The count is off. ", button);
}

async function check(signal) {
  try {
    const { rules, number } = await post("read", typed(), signal);
    const unknown = number.split("??").length - 1;
    chooseRules(rules);
    markKeys(number.slice(OWN.length)); // However the cards were spelled.
    status.textContent = `Ready: ${titleOf(rules)}${unknown ? `, with ${counted(unknown, "unknown card")}` : ""}.`;
  } catch (error) {
    if (!signal.aborted) showFault(error);
  }
}

function changed() {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  markKeys();
  if (isBlank()) write(DRAFT, null);
  else if (!continued && text.value !== whole) write(DRAFT, typed());
  form.querySelector(".error").replaceChildren();
  if (!isBlank()) setTimeout(() => signal.aborted || check(signal), READ_AFTER_MS);
  else status.textContent = "Tap, type or paste a board, new or under way.";
}

function showHelp() {
  const isAsked = asked?.at === text.selectionStart;
  const help = isAsked ? asked.help : edits.helpAt(text.value, text.selectionStart, preset());
  byId("own-help").textContent = help;
}

/** A browser does not scroll to a cursor that a script has moved. */
function select(start, end = start) {
  const { value } = text;
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, end);
  const lines = value.split("\n");
  const down = (value.slice(0, start).split("\n").length - 0.5) / lines.length;
  const across = (end - edits.lineStart(value, start)) / Math.max(...lines.map((l) => l.length));
  text.scrollTop = down * text.scrollHeight - text.clientHeight / 2;
  text.scrollLeft = across * text.scrollWidth - text.clientWidth * 0.9;
  showHelp();
}

function askFor(card) {
  asked = card;
  if (card) select(card.at, card.at + 2);
}

function edit([before, after]) {
  text.value = before + after;
  select(before.length);
  changed();
}

function type(word) {
  const { value, selectionStart: start, selectionEnd } = text;
  edit(edits.withWord(value, start, selectionEnd, word));
  const end = text.selectionEnd;
  if (continued) {
    const draw = /draw=(\d)/.exec(choice.value)?.[1] ?? preset().fields.draw;
    askFor(edits.turnedUp(text.value, preset()) ?? edits.drawnUnder(text.value, end, draw));
  } else if (value[start] === "?" && text.value.startsWith(" ??", end)) select(end + 1, end + 3);
}

/** In Pyramid the stock's first card shows, so its unknown cards are typed over. */
function nextPile() {
  const { value } = text;
  const start = (edits.lineEnd(value, text.selectionEnd) + 1) % (value.length + 1);
  const first = start + "Stock: ".length;
  if (preset().takes === "pair" && value.startsWith("Stock: ??", start)) select(first, first + 2);
  else select(edits.lineEnd(value, start));
  changed();
}

/** Put a whole board in the box. If the player has `continued` a game, ask what has turned up. */
function fill(words, earlier = null) {
  continued = earlier;
  byId("own-title").textContent = continued ? "Which card is it?" : "Solve my board";
  choice.disabled = continued !== null;
  text.value = whole = words;
  select(edits.lineEnd(words, 0));
  askFor(continued && edits.turnedUp(words, preset()));
  changed();
}

const clear = () => fill(edits.blankText(preset()));

function pasteBoard(words) {
  clear();
  edit(["", words]);
  pasted = text.value;
}

function open(rules) {
  chooseRules(rules);
  openDialog("own-dialog");
}

/** It opens on the board that is on the table. */
function changeBoard() {
  open(game.rules);
  fill(edits.labelled(game.number.slice(OWN.length)));
}

/** It opens on what was last typed, or else on the player's board that is on the table. */
export function enterBoard() {
  const draft = read(DRAFT);
  const hasDraft = typeof draft?.text === "string";
  if (!hasDraft && isOwn(game)) return changeBoard();
  open(hasDraft ? `${draft.rules}` : game.rules);
  clear();
  if (hasDraft) edit(["", draft.text]);
}

events.addEventListener("change-board", changeBoard);
events.addEventListener("turned-up", ({ detail }) => {
  open(game.rules);
  fill(edits.labelled(detail), { ...game });
});

for (const [suit, sign] of Object.entries(SUITS)) {
  for (const rank of edits.RANKS) {
    const attributes = { type: "button", value: rank + suit, "aria-label": cardWords(rank + suit) };
    const key = element("button", attributes, rank.replace("T", "10"), element("span", {}, sign));
    key.tabIndex = -1; // With a keyboard, typing is quicker.
    key.addEventListener("click", () => type(down.checked ? `<${key.value}>` : key.value));
    byId("own-cards").append(key);
  }
}

const KEYS = {
  "own-unknown": () => type("??"),
  "own-gone": () => type("-"),
  "own-erase": () => edit(edits.withoutWord(text.value, text.selectionEnd)),
  "own-next": nextPile,
  "own-clear": clear,
  "own-paste": async () => {
    const words = await navigator.clipboard?.readText().catch(() => "");
    if (words) pasteBoard(words);
    else status.textContent = "Nothing came from the clipboard. Paste into the box instead.";
  },
  "own-letters": () => {
    text.inputMode = text.inputMode === "none" ? "text" : "none";
    text.blur();
    text.focus();
  },
};
for (const [id, action] of Object.entries(KEYS)) byId(id).addEventListener("click", action);

text.addEventListener("input", () => {
  asked = null;
  changed();
});
document.addEventListener("selectionchange", () => document.activeElement === text && showHelp());

// A pasted board takes the place of any text but the player's own typing.
text.addEventListener("paste", (event) => {
  const words = event.clipboardData.getData("text");
  if (![whole, pasted].includes(text.value) || !A_BOARD.test(words)) return;
  event.preventDefault();
  pasteBoard(words);
});

// A game that the text names would go before the one that has just been chosen.
choice.addEventListener("change", () => {
  if (text.value === whole) clear();
  else edit([text.value.replace(/^Game:.*\n?/m, ""), ""]);
});

async function solve(_, signal) {
  await openDeal(await post("read", typed(), signal), signal);
  const isKept = savedGame(game) || saveGame(Object.assign(game, { savedAt: Date.now() }));
  if (isKept && !continued) write(DRAFT, null);
  if (continued && keyOf(continued) !== keyOf(game)) removeGame(continued);
  hint();
}

onSubmit(form, solve, faultWords);
