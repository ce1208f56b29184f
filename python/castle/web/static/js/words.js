// Cards, moves and counts in words.

const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const cardWords = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function moveWords({ text, card, target }) {
  if (!card) return text === "draw" ? "draw from the stock" : "turn the waste over";
  return `${cardWords(card)} to ${target === "F" ? "its foundation" : `row ${target}`}`;
}

/** The server's reason as a sentence, with cards spelled out and without the move's notation. */
export function sentence(reason) {
  const text = reason
    .replace(/^(\w\w \w-\w|draw|redeal): /, "")
    .replace(/(?<![\w'])[2-9ATJQK][CDHS]\b/g, (card) => `the ${cardWords(card)}`);
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

export function variationWords({ draw, passes, empty_row, worry_back }, usual) {
  const passWords = passes === 1 ? "1 pass" : `${passes ?? "unlimited"} passes`;
  return [
    `draw ${draw}`,
    passes !== usual.passes && passWords,
    empty_row !== usual.empty_row && `empty row: ${empty_row}`,
    worry_back !== usual.worry_back && "worry back",
  ].filter(Boolean);
}
