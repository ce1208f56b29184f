// Solve my board. The text is the board: the keypad only types into it, and the server reads it.

import { post } from "./api.js";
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
const LABELS = { foundations: "Foundations", cells: "Cells", reserve: "Reserve", waste: "Waste" };
const RANKS = "A23456789TJQK";
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const READ_AFTER_MS = 250;

const form = byId("own-form");
const { game: choice, text, down } = form.elements;

let reading = new AbortController();
let continued = null; // The game in which an unknown card has just turned up.
let blank = "";

const presetOf = (rules) => games.find((preset) => preset.game === rules.split(" ")[0]);
const titleOf = (rules) => [presetOf(rules)?.title, ...rulesWords(rules)].join(", ");
const typed = () => ({ rules: choice.value, text: text.value });

function chooseRules(rules) {
  const all = new Set([...games.map((preset) => preset.rules), ...COMMON, rules]);
  const options = [...all].filter(presetOf).map((each) => new Option(titleOf(each), each));
  choice.replaceChildren(...options.sort((one, other) => one.text.localeCompare(other.text)));
  choice.value = presetOf(rules) ? rules : games[0].rules;
}

/** A line for each pile, with the cards that a new deal hides. */
function blankText() {
  const { picture, takes } = presetOf(choice.value);
  const [rows, others] = [[], new Map()];
  for (const [, line, fan, count, hidden, area] of picture) {
    const unknown = " ??".repeat(area === "stock" ? count : hidden);
    const row = fan === "tier" ? line : rows.length;
    if (area === "rows") rows[row] = (rows[row] ?? `Row ${row + 1}:`) + unknown;
    else if (area !== "stock") others.set(area, `${LABELS[area]}:${unknown}`);
    else others.set(area, takes === "pair" ? `Stock:${unknown}` : `Stock: ${count} cards`);
  }
  return [...rows, ...others.values()].join("\n");
}

/** Dim each card that is used up, and flag each that is there too often. */
function markKeys() {
  const { decks, base } = presetOf(choice.value).fields;
  const copies = (decks * 4) / (/suits=(\d)/.exec(choice.value)?.[1] ?? 4);
  const used = text.value.split("\n").flatMap((line) => {
    const cards =
      line
        .toUpperCase()
        .replaceAll("10", "T")
        .replace(/\b([CDHS])-(\w)\b/g, "$2$1") // As in "Foundations: H-8".
        .match(/\b[2-9ATJQK][CDHS]\b/g) ?? [];
    const below = ([rank, suit]) => [...RANKS.split(rank)[0], rank].map((each) => each + suit);
    return base === "ace" && /^foundation/i.test(line) ? cards.flatMap(below) : cards;
  });
  for (const key of byId("own-cards").children) {
    const left = copies - used.filter((card) => card === key.value).length;
    key.dataset.state = left > 0 ? "missing" : left ? "doubled" : "used";
  }
}

async function check(signal) {
  let words;
  try {
    const { rules, number } = await post("read", typed(), signal);
    const unknown = number.split("??").length - 1;
    chooseRules(rules);
    markKeys();
    words = `Ready: ${titleOf(rules)}${unknown ? `, with ${counted(unknown, "unknown card")}` : ""}.`;
  } catch (error) {
    words = reasonOf(error) && error.message; // Cards are named as they are typed.
  }
  if (!signal.aborted) byId("own-status").textContent = words;
}

function changed() {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  markKeys();
  write(DRAFT, text.value === blank ? null : typed());
  form.querySelector(".error").replaceChildren();
  const advice = "Tap or type each pile's cards, the buried one first, or paste a board.";
  if (text.value === blank) byId("own-status").textContent = advice;
  else setTimeout(() => signal.aborted || check(signal), READ_AFTER_MS);
}

function select(start, end = start) {
  text.focus({ preventScroll: true });
  text.setSelectionRange(start, end);
  const lineOf = (part) => part.split("\n").length;
  const share = (lineOf(text.value.slice(0, start)) - 0.5) / lineOf(text.value);
  text.scrollTop = share * text.scrollHeight - text.clientHeight / 2;
}

function endOfLine(from) {
  const end = text.value.indexOf("\n", from);
  return end < 0 ? text.value.length : end;
}

/** The next unknown card that lies face up: in Pyramid the stock's first, else a pile's last. */
function selectTurnedUp() {
  const onTop = /(?<=^(?!Talon).*)(?<!<)\?\?(?!.*\?\?)/m.exec(text.value);
  const inStock = presetOf(choice.value).takes === "pair" && /(?<=^Talon: )\?\?/m.exec(text.value);
  const found = inStock || onTop;
  if (found) select(found.index, found.index + 2);
}

/** Put a word in place of the one that the cursor is in or before, or else after the last. */
function type(word) {
  const { value, selectionStart: start, selectionEnd: end } = text;
  const isOnWord = /\S/.test(value[start] ?? "") && !/^[^\n]*:/.test(value.slice(start));
  const at = /^[^\n]*:/.test(value.slice(start)) ? endOfLine(start) : start;
  const before = value.slice(0, at).replace(isOnWord ? /[^\s:]*$/ : /\d+ cards$/, "");
  const after = value.slice(Math.max(at, end)).replace(isOnWord ? /^\S*/ : /^/, "");
  const head = before.replace(/([^\n ]) *$/, "$1 ") + word;
  text.value = head + after;
  select(head.length);
  if (continued) selectTurnedUp();
  changed();
}

function erase() {
  const { value, selectionEnd: end } = text;
  const head = value.slice(0, end).replace(/ *(\d+ cards|(?<![^\s:])[^\s:]+) *$/, "");
  text.value = head + value.slice(end);
  select(head.length);
  changed();
}

function clear() {
  continued = null;
  text.value = blank = blankText();
  select(endOfLine(0));
  changed();
}

function open(rules, words) {
  chooseRules(rules);
  byId("own-title").textContent = continued ? "Which card turned up?" : "Solve my board";
  openDialog("own-dialog");
  if (!words) return clear();
  text.value = words;
  select(endOfLine(0));
  changed();
}

/** It opens on what was last typed, or else on the player's board that is on the table. */
export function enterBoard() {
  const draft = read(DRAFT);
  continued = null;
  if (typeof draft?.text === "string") open(`${draft.rules}`, draft.text);
  else open(game.rules, isOwn(game) && game.number.slice(OWN.length));
}

events.addEventListener("turned-up", ({ detail }) => {
  continued = { ...game };
  open(game.rules, detail);
  selectTurnedUp();
});

for (const [suit, sign] of Object.entries(SUITS)) {
  for (const rank of RANKS) {
    const attributes = { type: "button", value: rank + suit, "aria-label": cardWords(rank + suit) };
    const key = element("button", attributes, rank.replace("T", "10") + sign);
    key.tabIndex = -1; // With a keyboard, typing is quicker.
    key.addEventListener("click", () => type(down.checked ? `<${key.value}>` : key.value));
    byId("own-cards").append(key);
  }
}

const KEYS = {
  "own-unknown": () => type("??"),
  "own-gone": () => type("-"),
  "own-erase": erase,
  "own-next": () => select(endOfLine((endOfLine(text.selectionEnd) + 1) % (text.value.length + 1))),
  "own-clear": clear,
  "own-letters": () => {
    text.inputMode = text.inputMode === "none" ? "text" : "none";
    text.blur();
    text.focus();
  },
};
for (const [id, action] of Object.entries(KEYS)) byId(id).addEventListener("click", action);

text.addEventListener("input", changed);
// A pasted board takes the place of the empty form.
text.addEventListener("paste", ({ clipboardData }) => {
  if (text.value === blank && /\n.|^\s*[{<]|\S{60}/.test(clipboardData.getData("text")))
    text.select();
});
choice.addEventListener("change", () => (text.value === blank ? clear() : changed()));

onSubmit(form, async (_, signal) => {
  await openDeal(await post("read", typed(), signal), signal);
  if (savedGame(game) || saveGame(Object.assign(game, { savedAt: Date.now() }))) write(DRAFT, null);
  if (continued && keyOf(continued) !== keyOf(game)) removeGame(continued);
  hint();
});
