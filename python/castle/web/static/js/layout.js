// Works out where every pile and card lies. It touches no element.
//
// A pile is {id, place, cards, at, spots, edge, number, grows}: `place` is its name in a move, `at` the
// corner of its slot, `spots` the corner of each card, `edge` the side of a covered card that
// stays in sight, `number` where a row's number goes, and `grows` the way that a row grows.

export const TALL = 1.4;
export const SMALL_WIDTH = 72;
const LEAST_WIDTH = 22;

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
      grows: { x: side, y: 0 },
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

/** A slot for each of the other piles, as [column, line], and the room that they take. */
function plan({ rows, cells }, hasStock, isWide) {
  const inPairs = (first) => (index) => [first + (index % 2), index >> 1];
  if (isWide) {
    const left = hasStock || cells.length > 1 ? 2.2 : cells.length && 1.2;
    const across = left + rows.length + 2.4;
    const [stock, waste] = [
      [0, 0],
      [0, 1],
    ];
    return { across, left, lines: 0, stock, waste, cell: inPairs(0), home: inPairs(across - 2) };
  }
  // Cells that do not fit beside the foundations get a line of their own.
  const lines = cells.length + 4 > Math.max(rows.length, 8) ? 2 : 1;
  const across = Math.max(rows.length, cells.length + (lines === 1 ? 4 : 0));
  const centred = (count) => (across - count) / 2;
  const isShared = hasStock || (cells.length > 0 && lines === 1);
  return {
    across,
    left: centred(rows.length),
    lines,
    stock: [0, 0],
    waste: [1, 0],
    cell: (index) => [index + (isShared ? 0 : centred(cells.length)), lines - 1],
    home: (suit) => [suit + (isShared ? across - 4 : centred(4)), 0],
  };
}

function columnPiles(board, deal, slots, { width, height, card, gap }) {
  const spot = ([column, line]) => ({
    x: (width + gap) / 2 + (column - slots.across / 2) * (card + gap),
    y: (slots.lines ? 12 : 24) + line * (card * TALL + gap),
  });
  const stock = () => [
    stack("S", "S", [], spot(slots.stock)),
    waste(board.waste, deal.fields.draw, spot(slots.waste), card * 0.47),
  ];
  const cell = (name, i) =>
    stack(`C${i + 1}`, `C${i + 1}`, name ? [name] : [], spot(slots.cell(i)));
  function row(cards, index) {
    const at = spot([slots.left + index, slots.lines]);
    if (slots.lines) at.y += 22;
    return {
      ...stack(String(index + 1), index + 1, cards, at),
      spots: fan(at, columnSteps(cards, card, height - at.y - card * TALL - 8), 0, 1),
      grows: { x: 0, y: 1 },
      number: { x: at.x + card / 2, y: at.y - 11 },
    };
  }
  return [
    ...(deal.has_stock ? stock() : []),
    ...board.cells.map(cell),
    ...board.foundations.map((cards, suit) => foundation(cards, suit, spot(slots.home(suit)))),
    ...board.rows.map(row),
  ];
}

/** Rows hanging side by side, with the other piles above them, or beside them if there is room. */
function columns(board, deal, width, height) {
  const slots = plan(board, deal.has_stock, width > 1.4 * height);
  const gap = Math.max(4, Math.min(width * 0.011, 18));
  const widest = Math.min((width - gap) / slots.across - gap, height / (5.6 + slots.lines * TALL));
  // Cards shrink for a very long row, rather than push its free card off the screen.
  for (let card = Math.floor(Math.min(widest, 140)); ; card -= 1) {
    const piles = columnPiles(board, deal, slots, { width, height, card, gap });
    const lowest = Math.max(...piles.map((pile) => (pile.spots.at(-1) ?? pile.at).y));
    const needed = lowest + card * TALL + 6;
    if (needed <= height || card <= LEAST_WIDTH) {
      return { card, height: Math.max(height, needed), isWings: false, piles };
    }
  }
}

export function layOut(board, deal, width, height) {
  const isCastle = !deal.has_stock && !board.cells.length && board.rows.length === 8;
  if (isCastle && width > 1.25 * height) return wings(board, width, height);
  return columns(board, deal, width, height);
}
