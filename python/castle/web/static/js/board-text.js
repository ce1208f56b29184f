// The text of a player's own board, as the keypad edits it. It touches no element.
//
// An edit gives the text before the cursor and the text after it.

import { counted } from "./words.js";

export const RANKS = "A23456789TJQK";

const LABELS = { foundations: "Foundations", cells: "Cells", reserve: "Reserve", waste: "Waste" };
const HELP = {
  Row: "Tap each card, the buried one first.",
  Tier: "Left to right, with – where a card has gone.",
  Foundations: "Tap the top card of each foundation.",
  Cells: "Tap the card in each cell.",
  Reserve: "Tap each card, the top one last.",
  Stock: "First draw first. Erase and ?? change a count.",
  Waste: "Tap each card, the top one last.",
  Played: "Tap its top card. The rest can be counted.",
};
const COUNT = /(\d+) cards?$/;

export const hasTiers = ({ picture }) => picture.some(([, , fan]) => fan === "tier");

/** A line for each pile, with the cards that a new deal hides. */
export function blankText({ picture, takes, has_stock }) {
  const [rows, others] = [[], new Map()];
  for (const [, line, fan, count, hidden, area] of picture) {
    const unknown = " ??".repeat(area === "stock" ? count : hidden);
    const row = fan === "tier" ? line : rows.length;
    if (area === "rows") rows[row] = (rows[row] ?? `Row ${row + 1}:`) + unknown;
    else if (area !== "stock") others.set(area, `${LABELS[area]}:${unknown}`);
    else others.set(area, takes === "pair" ? `Stock:${unknown}` : `Stock: ${count} cards`);
  }
  if (takes && !has_stock) others.set("waste", "Waste: AS"); // The black hole.
  return [...rows, ...others.values()].join("\n");
}

/** A board as castle writes it, with the labels of the empty form. */
export function labelled(text) {
  let row = 0;
  return text
    .replace(/^Talon:/m, "Stock:")
    .replace(/^Freecells:/m, "Cells:")
    .replace(/^(?!\w.*:|$):? ?/gm, () => `Row ${++row}: `);
}

/** Every card that is named, and each that lies under one on a foundation. */
export function cardsIn(text, { fields }) {
  const below = ([rank, suit]) => [...RANKS.split(rank)[0], rank].map((each) => each + suit);
  const plain = text
    .toUpperCase()
    .replaceAll("10", "T")
    .replace(/\b([CDHS])-(\w)\b/g, "$2$1"); // As in "Foundations: H-8".
  return plain.split("\n").flatMap((line) => {
    const cards = line.match(/\b[2-9ATJQK][CDHS]\b/g) ?? [];
    return fields.base === "ace" && line.startsWith("FOUNDATION") ? cards.flatMap(below) : cards;
  });
}

export const lineStart = (text, at) => text.slice(0, at).lastIndexOf("\n") + 1;
export const lineEnd = (text, at) => `${text}\n`.indexOf("\n", at);
const lineAt = (text, at) => text.slice(lineStart(text, at), lineEnd(text, at));

/** What belongs on the cursor's line. */
export function helpAt(text, at, preset) {
  const [label] = /^\w*/.exec(lineAt(text, at));
  if (label === "Row" && hasTiers(preset)) return HELP.Tier;
  if (label === "Waste" && preset.takes === "neighbour") return HELP.Played;
  return Object.hasOwn(HELP, label) ? HELP[label] : "";
}

/** Whether the cursor has yet to pass a last row that shows no card. */
export function isUnderWay(text, at) {
  const last = [...text.matchAll(/^Row \d+:(.*)/gm)].at(-1);
  return Boolean(last) && at <= lineEnd(text, last.index) && !/\w/.test(last[1]);
}

/** Put a word in place of the one that the cursor is in or before, or else after the last. */
export function withWord(text, start, end, word) {
  const isInLabel = /^[^\n]*:/.test(text.slice(start));
  const isOnWord = /\S/.test(text[start] ?? "") && !isInLabel;
  const at = isInLabel ? lineEnd(text, start) : start;
  const after = text.slice(Math.max(at, end)).replace(isOnWord ? /^\S*/ : /^/, "");
  const head = text.slice(0, at);
  if (word === "??" && COUNT.test(head)) return [recounted(head, 1), after];
  const before = head.replace(isOnWord ? /[^\s:]*$/ : COUNT, "");
  return [before.replace(/([^\n ]) *$/, "$1 ") + word, after];
}

const recounted = (head, by) => head.replace(COUNT, (_, count) => counted(+count + by, "card"));

export function withoutWord(text, end) {
  const head = text.slice(0, end);
  if (COUNT.exec(head)?.[1] > 0) return [recounted(head, -1), text.slice(end)];
  return [head.replace(/ *(0 cards|(?<![^\s:])[^\s:]+) *$/, ""), text.slice(end)];
}

/** The next unknown card that lies face up: where it is `at`, and the `help` that asks for it. */
export function turnedUp(text, { takes }) {
  const inStock = takes === "pair" && /(?<=^Stock: )\?\?/m.exec(text);
  const found = inStock || /(?<=^Row .* )\?\?|(?<=^(?!Stock).* )\?\?$/m.exec(text);
  if (!found) return null;
  const pile = lineAt(text, found.index).split(":")[0].toLowerCase();
  const place = pile.startsWith("row") ? `in ${pile}` : `on top of the ${pile}`;
  return { at: found.index, help: `Tap the card that shows ${place}.` };
}

/** The same for an unknown card that came to the waste with the one that ends at the cursor. */
export function drawnUnder(text, end, draw) {
  const named = text.slice(end, lineEnd(text, end)).split(" ").length;
  const at = end - "?? 7H".length;
  if (!lineAt(text, end).startsWith("Waste") || named >= draw || text[at] !== "?") return null;
  return { at, help: "Tap the card under that, if you can see it." };
}

/** If only a count is wrong, the `label` of a way to put it right, and the `text` that it makes. */
export function recount(text, fault, { takes, has_stock }, rules) {
  const [, named, hidden] = /^(\d+) unknown cards? where (\d+)/.exec(fault) ?? [];
  const gap = hidden - named;
  // The order of the waste matters only if it is turned over.
  const missing = !rules.includes("passes=") && /^missing: ([^;]+)/.exec(fault)?.[1].split(" ");
  const played = gap > 0 ? Array(gap).fill("??") : missing;
  // They go under its top card, which in Black Hole cannot then be the first.
  const under = has_stock ? /^Waste:.*(?= \w+ *$)/m : /^Waste: *\w.*(?= \w+ *$)/m;
  if (takes === "neighbour" && played && under.test(text)) {
    const label = `Count ${counted(played.length, "card")} as played`;
    return { label, text: text.replace(under, `$& ${played.join(" ")}`) };
  }
  const stock = /^Stock: (\d+) cards?$/m.exec(text);
  if (!stock || !(+stock[1] + gap >= 0)) return null;
  const line = recounted(stock[0], gap);
  return { label: line.replace("Stock:", "Make the stock"), text: text.replace(stock[0], line) };
}
