// Turns the server's slots, which are in columns and lines, into pixels. It touches no element.
//
// A pile is a slot with {cards, at, spots, edge, label, grows}: `at` is the corner of the slot,
// `spots` the corner of each card, `edge` the side of a covered card that stays in sight, `label`
// a text and where it goes, and `grows` the way that a row grows.

export const TALL = 1.4;
export const SMALL_WIDTH = 72;
const LEAST_WIDTH = 22;
const UPRIGHT_WIDTH = 480; // Of a phone, whose table a long message may leave wider than tall.
const MANY_ROWS = 11;
const AMPLE_WIDTH = 60;
const USUAL_WIDTH = 80; // With cards this wide, the small piles keep their usual places.
const GOLF_DEPTH = 4.2; // In card widths, a little more than its rows as dealt.
const WORTH_MOVING = 1.15; // How much larger the cards must get for the rows to change places.

/** Spots along a line, each `steps[i]` from the one before. */
function fan(at, steps, dx, dy) {
  let offset = 0;
  return steps.map((step) => {
    const spot = { x: Math.round(at.x + dx * offset), y: Math.round(at.y + dy * offset) };
    offset += step;
    return spot;
  });
}

function stack(slot, corner) {
  const at = { x: Math.round(corner.x), y: Math.round(corner.y) };
  return { ...slot, at, spots: slot.cards.map(() => at), edge: "top" };
}

const inArea = (slots, name) => slots.filter(({ area }) => area === name);

/** The castle itself: four rows fanning out on each side of a column of foundations. */
function wings(slots, width, height) {
  const gap = Math.max(6, height * 0.018);
  const longest = Math.max(...inArea(slots, "rows").map(({ cards }) => cards.length));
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
  const rows = inArea(slots, "rows").map((slot, index) => {
    const { cards, id } = slot;
    const side = index < 4 ? -1 : 1;
    const at = { x: middle + side * (card + moat), y: y(index % 4) };
    const room = middle - card - moat - gap;
    const step = Math.min(card * 0.5, room / Math.max(cards.length - 1, 1));
    return {
      ...stack(slot, at),
      spots: fan(at, Array(cards.length).fill(step), side, 0),
      grows: { x: side, y: 0 },
      edge: side < 0 ? "right" : "left",
      label: { text: id, x: width / 2 + (side * (card + moat)) / 2, y: at.y + (card * TALL) / 2 },
    };
  });
  const homes = inArea(slots, "foundations").map((slot, i) => stack(slot, { x: middle, y: y(i) }));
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

const rightOf = (slots) => Math.max(0, ...slots.map(({ column, span }) => column + span));
const linesOf = (slots) => [...new Set(slots.map(({ line }) => line))].sort((a, b) => a - b);
const shifted = (slots, by) => slots.map((slot) => ({ ...slot, column: slot.column + by }));

/** Two cards abreast, for the side of the table. The stock and the waste get a line each. */
function abreast(slots) {
  let [line, column] = [0, 0];
  return slots.map((slot) => {
    const room = ["stock", "waste"].includes(slot.area) ? 2 : 1;
    if (column + room > 2) [line, column] = [line + 1, 0];
    column += room;
    return { ...slot, line, column: column - room };
  });
}

/** On a wide screen, the small piles go beside the rows. Each group has lines of its own. */
function sideBySide(slots) {
  const rowLines = linesOf(inArea(slots, "rows"));
  const middle = slots.filter(({ line, span }) => rowLines.includes(line) || span > 2);
  const others = slots.filter((slot) => !middle.includes(slot));
  const left = abreast(others.filter(({ area }) => area !== "foundations"));
  const margin = left.length && rightOf(left) + 0.3;
  const centre = shifted(middle, margin - Math.min(...middle.map(({ column }) => column)));
  return [left, centre, shifted(abreast(inArea(others, "foundations")), rightOf(centre) + 0.4)];
}

/** The same slots, with the rows broken into so many lines. */
function wrapped(slots, count) {
  const rowLines = linesOf(inArea(slots, "rows"));
  const flow = slots.filter(({ line }) => rowLines.includes(line));
  const across = Math.ceil(flow.length / count);
  // A waste among the rows stays in their midst.
  const waste = flow.findIndex(({ area }) => area === "waste");
  const midst = Math.floor(count / 2) * across + Math.floor(across / 2);
  if (waste >= 0) flow.splice(midst, 0, ...flow.splice(waste, 1));
  const lines = linesOf(slots).flatMap((line) => {
    if (!rowLines.includes(line)) return [slots.filter((slot) => slot.line === line)];
    const length = line === rowLines[0] ? count : 0;
    return Array.from({ length }, (_, nth) => flow.slice(nth * across, (nth + 1) * across));
  });
  const spanOf = (own) => own.reduce((sum, { span }) => sum + span, 0);
  const width = Math.max(...lines.map(spanOf));
  return lines.flatMap((own, line) =>
    own.map((slot, nth) => {
      const column = (width - spanOf(own)) / 2 + spanOf(own.slice(0, nth));
      return { ...slot, line, column };
    }),
  );
}

/** Whole suits are done with once home, so their foundations can share a place after the rows. */
function folded(slots, count) {
  const [first, ...rest] = inArea(slots, "foundations");
  const others = slots.filter(({ area }) => area !== "foundations");
  const laid = wrapped([...others, { ...first, line: others.at(-1).line, isShared: true }], count);
  const { line, column } = laid.find(({ id }) => id === first.id);
  return [...laid, ...rest.map((slot) => ({ ...slot, line, column, isFolded: true }))];
}

/** How deep the lines are before any card fans down, in cards. */
function depthOf(slots) {
  const tiers = linesOf(slots.filter(({ fan }) => fan === "tier")).length;
  return linesOf(slots).length - Math.max(tiers - 1, 0) / 2;
}

function labelOf({ area, fan, id, cards, isShared }, { takes, has_stock }) {
  if (isShared) return "home";
  if (area === "reserve") return fan === "none" ? `reserve ${cards.length}` : "reserve";
  if (area === "rows") return fan === "down" && id;
  return (takes === "pair" || (takes && !has_stock)) && area;
}

function pileIn(slot, at, { card, gap, deal }, room) {
  const { cards, span } = slot;
  const pile = stack(slot, at);
  const beyond = (span - 1) * (card + gap);
  const text = labelOf(slot, deal);
  const isStock = slot.area === "stock";
  const aside = isStock ? beyond : slot.area === "reserve" ? Math.min(beyond, card / 2) : 0;
  if (text) pile.label = { text, x: at.x + card / 2 + aside, y: at.y - 11 };
  if (isStock) return { ...pile, spots: cards.map(() => ({ x: at.x + beyond, y: at.y })) };
  if (slot.fan === "down") {
    return { ...pile, spots: fan(at, columnSteps(cards, card, room), 0, 1), grows: { x: 0, y: 1 } };
  }
  if (slot.fan !== "right") return pile;
  const spread = slot.spread ?? cards.length;
  const step = Math.min(beyond / Math.max(spread - 1, 1), card * 0.6);
  const steps = cards.map((_, index) => (index < cards.length - spread ? 0 : step));
  return { ...pile, spots: fan(at, steps, 1, 0), edge: "left" };
}

/** Any card of an open reserve may be played, so it spreads over the free columns to its right. */
function widened(slot, slots) {
  const left = Math.min(...slots.map(({ column }) => column));
  if (slot.area !== "reserve" || slot.fan !== "right" || slot.column > left) return slot;
  const next = slots.find(({ line, column }) => line === slot.line && column > slot.column);
  return { ...slot, span: Math.max(slot.span, (next ? next.column - 0.2 : rightOf(slots)) - left) };
}

const lowest = (piles) => Math.max(...piles.map((pile) => (pile.spots.at(-1) ?? pile.at).y));

/** Each line lies below the deepest pile of the one before, or half over it among tiers. */
function hang(slots, frame, top) {
  const { card, gap, left, height, deal } = frame;
  const piles = [];
  let y = top;
  for (const line of linesOf(slots)) {
    const own = slots.filter((slot) => slot.line === line);
    const rest = slots.filter((slot) => slot.line >= line);
    if (own.some((slot) => labelOf(slot, deal))) y = piles.length ? y + 22 : Math.max(y, 24);
    // A stock below the rows stays under the finger as they shorten.
    if (own[0].area === "stock" && piles.at(-1)?.grows) {
      y = Math.max(y, Math.min(24 + GOLF_DEPTH * card, height - card * TALL - 6));
    }
    const fanning = linesOf(rest.filter(({ fan }) => fan === "down")).length;
    const room = (height - y - depthOf(rest) * (card * TALL + gap + 22) + gap + 14) / fanning;
    const spot = ({ column }) => ({ x: left + column * (card + gap), y });
    const laid = own.map((slot) => pileIn(widened(slot, slots), spot(slot), frame, room));
    piles.push(...laid);
    const isOverlapped = rest.some((slot) => slot.fan === "tier" && slot.line > line);
    y = isOverlapped ? y + (card * TALL) / 2 : lowest(laid) + card * TALL + gap;
  }
  return piles;
}

/** Rows hanging side by side, with the other piles where the server says, or beside them. */
function columns(slots, deal, width, height) {
  const gap = Math.max(4, Math.min(width * 0.011, 18));
  // Room for the rows to fan out and to grow, in card widths.
  const toGrow = deal.takes ? 1.8 : height < 360 ? 2.8 : 4.2;
  const hasTiers = slots.some(({ fan }) => fan === "tier");
  const fitting = (across, depth) =>
    Math.min((width - gap) / across - gap, height / ((hasTiers ? 0 : toGrow) + depth * TALL));
  const isCramped = fitting(rightOf(slots), depthOf(slots)) < USUAL_WIDTH;
  const isWide = isCramped && width > 1.4 * height && width > UPRIGHT_WIDTH;
  const groups = isWide ? sideBySide(slots) : [slots];
  const across = rightOf(groups.flat());
  const depth = depthOf(groups[isWide ? 1 : 0]);
  const widest = fitting(across, depth);
  // Cards shrink for a very long row, rather than push its free card off the screen.
  for (let card = Math.floor(Math.min(widest, 140)); ; card -= 1) {
    const frame = { card, gap, height, deal, left: (width + gap - across * (card + gap)) / 2 };
    // Tiers never grow, so they need not hang from the top.
    const top = Math.max(isWide ? 24 : 12, hasTiers ? (height - depth * card * TALL) / 3 : 0);
    const piles = groups.flatMap((group) => hang(group, frame, top));
    const needed = lowest(piles) + card * TALL + 6;
    if (needed <= height || card <= LEAST_WIDTH) {
      const inOrder = slots.map(({ id }) => piles.find((pile) => pile.id === id));
      return { card, height: Math.max(height, needed), isWings: false, piles: inOrder };
    }
  }
}

/** Many rows may be wrapped anew. The `plan` says how; pass the last, so that they seldom move. */
export function layOut(board, deal, width, height, kept = null) {
  const slots = deal.slots
    .map((slot) => ({ ...slot, ...board.piles[slot.id] }))
    .sort((one, other) => one.line - other.line || one.column - other.column);
  const [rows, homes] = ["rows", "foundations"].map((area) => inArea(slots, area).length);
  const isCastle = rows === 8 && homes === 4 && slots.length === 12 && !deal.hides_cards;
  if (isCastle && width > 1.25 * height) return wings(slots, width, height);
  const counts = rows >= MANY_ROWS && !slots.some(({ fan }) => fan === "tier") ? [1, 2, 3] : [];
  const { whole_suits, worry_back } = deal.fields;
  const wrap = whole_suits && !worry_back ? folded : wrapped;
  const layouts = [slots, ...counts.map((count) => wrap(slots, count))].map((each, plan) => ({
    ...columns(each, deal, width, height),
    plan,
  }));
  if (layouts[0].card >= AMPLE_WIDTH) return layouts[0];
  const merit = (layout) =>
    layout.card * (height / layout.height) * (layout.plan === kept ? WORTH_MOVING : 1);
  return layouts.sort((one, other) => merit(other) - merit(one))[0];
}
