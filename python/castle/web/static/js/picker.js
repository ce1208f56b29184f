// The list of games, by family, each with a picture and the share of its deals that can be won.

import { chooseGame } from "./choose.js";
import { games, openDeal } from "./deals.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { byId, element, svg } from "./dom.js";
import { game } from "./game.js";
import { TALL } from "./layout.js";
import { enterBoard } from "./own-board.js";

const form = byId("picker-form");
const { search } = form.elements;

const COLUMN = 1.15; // In card widths, as are the steps.
const STEPS = { down: [0, 0.3], right: [0.45, 0] };

let shares = null;

// The best known come first. A game belongs to the first that fits it.
const FAMILIES = {
  "Klondike and Yukon": ({ takes, has_stock, fields: { whole_suits, runs } }) =>
    !takes && !whole_suits && (has_stock || runs === "loose"),
  Spider: ({ fields }) => fields.whole_suits,
  FreeCell: ({ fields }) => fields.cells > 2,
  "Golf and Pyramid": ({ takes }) => takes,
  "Castles and fans": ({ fields }) => fields.reserve === "none",
  "With a reserve": () => true,
};

const familyOf = (preset) => Object.keys(FAMILIES).find((name) => FAMILIES[name](preset));

/** Each line of piles lies below the one before, or half over it among tiers. */
function pictureOf({ picture }) {
  const lines = Array.from({ length: Math.max(...picture.map(([, line]) => line)) + 1 }, (_, at) =>
    picture.filter(([, line]) => line === at),
  );
  const isTier = (piles) => piles?.some(([, , fan]) => fan === "tier");
  const cards = [];
  let top = 0;
  for (const [at, piles] of lines.entries()) {
    for (const [column, , fan, count, down] of piles) {
      const [dx, dy] = STEPS[fan] ?? [0, 0];
      const last = Math.max(count - 1, 0);
      for (let depth = STEPS[fan] ? 0 : last; depth <= last; depth += 1) {
        const kind = !count ? "bare" : depth < down ? "down" : "up";
        cards.push({ x: column * COLUMN + depth * dx, y: top + depth * dy, class: kind });
      }
    }
    top = isTier(lines[at + 1])
      ? top + TALL / 2
      : Math.max(...cards.map(({ y }) => y)) + TALL + 0.3;
  }
  const width = Math.max(...cards.map(({ x }) => x)) + 1;
  const shapes = cards.map((card) => svg("rect", { ...card, width: 1, height: TALL, rx: 0.12 }));
  return svg("svg", { viewBox: `0 0 ${width} ${top}`, "aria-hidden": true }, ...shapes);
}

function shareWords({ deals, won, unsettled }) {
  const percent = Math.round((100 * won) / deals);
  if (percent > 99) return "Nearly all winnable";
  return `${unsettled > deals / 50 ? "At least" : "About"} ${percent}% winnable`;
}

function tile(preset) {
  const { rules, title } = preset;
  const share = element("small", {}, shares?.[rules] ? shareWords(shares[rules]) : "");
  const node = element(
    "button",
    { type: "submit", value: rules },
    pictureOf(preset),
    title,
    " ",
    share,
  );
  node.ariaCurrent = rules === game.deal.game;
  return node;
}

/** Without case, spaces or marks, so that "free cell" and "bakers" find their games. */
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** A family's place, with the games that it is named after at its head. */
const rankOf = (preset) =>
  2 * Object.keys(FAMILIES).indexOf(familyOf(preset)) + !familyOf(preset).includes(preset.title);

function list() {
  const has = (text) => plain(text).includes(plain(search.value));
  // Enter takes the first, so a game of that name comes before the rest of its family.
  const all = games.toSorted((one, other) => rankOf(one) - rankOf(other));
  const named = all.filter(({ title }) => has(title));
  const found = new Set([...named, ...all.filter((preset) => has(familyOf(preset)))]);
  const families = [...Map.groupBy(found, familyOf)].flatMap(([family, presets]) => [
    element("h3", {}, family),
    ...presets.map(tile),
  ]);
  byId("picker-games").replaceChildren(...families);
  byId("picker-none").hidden = found.size > 0;
}

export async function pickGame() {
  // The games can be played without their shares.
  shares ??= await fetch("shares.json", { signal: AbortSignal.timeout(3_000) })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  search.value = "";
  list();
  openDialog("picker-dialog");
}

search.addEventListener("input", list);
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !byId("picker-none").hidden) event.preventDefault();
});

for (const [id, action] of Object.entries({
  "picker-more": chooseGame,
  "picker-own": enterBoard,
})) {
  byId(id).addEventListener("click", () => {
    byId("picker-dialog").close();
    action();
  });
}

onSubmit(form, (button, signal) => openDeal({ rules: button.value }, signal));
