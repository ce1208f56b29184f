// Works out where every pile and card lies. It touches no element.
//
// A pile is {id, place, cards, at, spots, edge, number}: `place` is its name in a move, `at` the
// corner of its slot, `spots` the corner of each card, `edge` the side of a covered card that
// stays in sight, and `number` where a row's number goes.

const TALL = 1.4;
export const SMALL_WIDTH = 72;

/** Spots along a line, each `steps[i]` from the one before. */
function fan(at, steps, dx, dy) {
  let offset = 0;
  return steps.map((step) => {
    const spot = { x: Math.round(at.x + dx * offset), y: Math.round(at.y + dy * offset) };
    offset += step;
    return spot;
  });
}

function stack(id, place, cards, corner) {
  const at = { x: Math.round(corner.x), y: Math.round(corner.y) };
  return { id, place, cards, at, spots: cards.map(() => at), edge: "top" };
}

const foundation = (cards, suit, at) => stack(`F${"CDHS"[suit]}`, "F", cards, at);

/** The castle itself: four rows fanning out on each side of a column of foundations. */
function wings(board, width, height) {
  const gap = Math.max(6, height * 0.018);
  const longest = Math.max(...board.rows.map((cards) => cards.length));
  // Cards shrink for a very long row, rather than hide its ranks. Small ones have larger ranks.
  const fitting = (edge) =>
    Math.min(
      (height - 5 * gap) / 4 / TALL,
      (width / 2 - gap) / (1.6 + edge * longest),
      width / 11,
      150,
    );
  const card = Math.floor(fitting(0.32) < SMALL_WIDTH ? fitting(0.42) : fitting(0.32));
  const top = (height - 4 * card * TALL - 3 * gap) / 2;
  const y = (line) => top + line * (card * TALL + gap);
  const middle = (width - card) / 2;
  const moat = Math.max(22, card * 0.34);
  const rows = board.rows.map((cards, index) => {
    const side = index < 4 ? -1 : 1;
    const at = { x: middle + side * (card + moat), y: y(index % 4) };
    const room = middle - card - moat - gap;
    const step = Math.min(card * 0.5, room / Math.max(cards.length - 1, 1));
    return {
      ...stack(String(index + 1), index + 1, cards, at),
      spots: fan(at, Array(cards.length).fill(step), side, 0),
      edge: side < 0 ? "right" : "left",
      number: { x: width / 2 + (side * (card + moat)) / 2, y: at.y + (card * TALL) / 2 },
    };
  });
  const homes = board.foundations.map((cards, i) => foundation(cards, i, { x: middle, y: y(i) }));
  return { card, height, isWings: true, piles: [...rows.slice(0, 4), ...homes, ...rows.slice(4)] };
}

/** A long row closes up, face-down cards first, but never so far that a rank is hidden. */
function columnSteps(cards, card, room) {
  const down = cards.filter((name) => !name).length;
  const up = Math.max(cards.length - down - 1, 0);
  const [least, most] = card < SMALL_WIDTH ? [0.44, 0.62] : [0.31, 0.38];
  const fit = (value, low, high) => Math.max(low * card, Math.min(value, high * card));
  const downStep = fit(
    (room - up * most * card) / (down || 1),
    0.06,
    card < SMALL_WIDTH ? 0.2 : 0.13,
  );
  const upStep = fit((room - down * downStep) / (up || 1), least, most);
  return cards.map((name) => (name ? upStep : downStep));
}

function waste(cards, draw, at, step) {
  const steps = cards.map((_, index) => (index < cards.length - draw ? 0 : step));
  const edge = draw > 1 ? "left" : "top";
  return { ...stack("W", "W", cards, at), spots: fan(at, steps, 1, 0), edge };
}

/** Rows hanging side by side, with the other piles above them, or beside them if there is room. */
function columns(board, width, height, variations) {
  const count = board.rows.length;
  const isBeside = variations && width > 1.4 * height;
  const across = isBeside ? count + 4.6 : count;
  const gap = Math.max(4, Math.min(width * 0.011, 18));
  const card = Math.floor(
    Math.min((width - gap) / across - gap, height / (isBeside ? 5.8 : 7), 140),
  );
  const x = (column) => (width + gap) / 2 + (column - across / 2) * (card + gap);
  const y = (line) => (isBeside ? 26 : 12) + line * (card * TALL + gap);
  const top = isBeside ? y(0) : y(1) + 22;

  const piles = [];
  if (variations) {
    const at = isBeside ? { x: x(0), y: y(1) } : { x: x(1), y: y(0) };
    piles.push(stack("S", "S", [], { x: x(0), y: y(0) }));
    piles.push(waste(board.waste, variations.draw, at, card * 0.47));
  }
  board.foundations.forEach((cards, suit) => {
    const at = isBeside
      ? { x: x(across - 2 + (suit % 2)), y: y(suit >> 1) }
      : { x: x(suit + (variations ? 3 : 2)), y: y(0) };
    piles.push(foundation(cards, suit, at));
  });
  board.rows.forEach((cards, index) => {
    const at = { x: x(index + (isBeside ? 2.2 : 0)), y: top };
    piles.push({
      ...stack(String(index + 1), index + 1, cards, at),
      spots: fan(at, columnSteps(cards, card, height - top - card * TALL - 8), 0, 1),
      number: { x: at.x + card / 2, y: top - 11 },
    });
  });
  const lowest = Math.max(...piles.map((pile) => (pile.spots.at(-1) ?? pile.at).y));
  return { card, height: Math.max(height, lowest + card * TALL + 6), isWings: false, piles };
}

/** `variations` is null for a game without a stock. */
export function layOut(board, variations, width, height) {
  if (!variations && width > 1.25 * height) return wings(board, width, height);
  return columns(board, width, height, variations);
}
