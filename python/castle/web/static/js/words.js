// Cards, moves and counts in words.

const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const cardWords = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function placeWords(place) {
  if (typeof place === "number") return `row ${place}`;
  return place === "F" ? "its foundation" : `cell ${place.slice(1)}`;
}

export function moveWords({ text, card, target }) {
  if (!card) return text === "draw" ? "draw from the stock" : "turn the waste over";
  return `${cardWords(card)} to ${placeWords(target)}`;
}

/** The server's reason as a sentence, with cards spelled out and without the move's notation. */
export function sentence(reason) {
  const text = reason
    .replace(/(^|, )(\w\w \w+-\w+|draw|redeal): /, (_, comma) => comma && ": ")
    .replace(/(?<![\w'])[2-9ATJQK][CDHS]\b/g, (card) => `the ${cardWords(card)}`)
    .replace(/cell C(\d)/g, "cell $1");
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

// For each value: its words in the header, and in the list that it is chosen from.
const VALUES = {
  build: {
    any: ["any suit", "Any suit"],
    colour: ["by colour", "Other colour"],
    suit: ["by suit", "Same suit"],
  },
  runs: {
    space: ["runs need room", "Given room"],
    none: ["no runs", "Never"],
    any: ["any run", "Always"],
  },
  empty_row: {
    king: ["Kings fill rows", "A King, or a run headed by one"],
    single: ["one card fills a row", "That, or any one card"],
    any: ["any card fills a row", "Any card or run"],
  },
  worry_back: { true: ["worry back"], false: ["no worry back"] },
  passes: { 1: ["1 pass"], none: ["unlimited passes"] },
};

export function choiceWords(field, value) {
  return field === "draw" ? counted(value, "card") : (VALUES[field]?.[value][1] ?? value);
}

function variationWords(variation) {
  const [field, value] = variation.split("=");
  if (field === "draw") return `draw ${value}`;
  return VALUES[field]?.[value]?.[0] ?? `${value} ${value === "1" ? field.slice(0, -1) : field}`;
}

/** What sets a deal apart from others of its game. */
export const dealWords = ({ rules, number, daily }) => [
  daily ? `Daily ${daily.date}` : `Deal ${number}`,
  ...rules.split(" ").slice(1).map(variationWords),
];
