// The menu beside New deal, and the dialogs that it opens.

import { deal, games, linkTo } from "./deals.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { game } from "./game.js";

const button = byId("deal-menu-button");
const menu = byId("deal-menu");
const fields = byId("choose-form").elements;

function setOpen(isOpen) {
  if (!isOpen && menu.contains(document.activeElement)) button.focus();
  menu.hidden = !isOpen;
  button.ariaExpanded = isOpen;
}

button.addEventListener("click", () => setOpen(menu.hidden));
addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, ({ target }) => {
    if (!menu.contains(target) && !button.contains(target)) setOpen(false);
  });
}

export function fillGames(select) {
  select.replaceChildren(...games.map(({ title, rules }) => new Option(title, rules)));
  select.value = (game.deal ?? games[0]).game;
}

function showVariations({ variations }) {
  fields.variations.hidden = fields.variations.disabled = !variations;
  if (!variations) return;
  for (const name of ["draw", "passes", "empty_row"]) fields[name].value = variations[name] ?? "";
  fields.worry_back.checked = variations.worry_back;
}

function chosenRules() {
  const { game: name, variations, draw, passes, empty_row, worry_back } = fields;
  if (variations.hidden) return name.value;
  return (
    `${name.value} draw=${draw.value} passes=${passes.valueAsNumber || "none"} ` +
    `empty_row=${empty_row.value} worry_back=${worry_back.checked}`
  );
}

byId("choose").addEventListener("click", () => {
  setOpen(false);
  fillGames(fields.game);
  showVariations(game.deal ?? games[0]);
  fields.number.value = "";
  openDialog("choose-dialog");
});

fields.game.addEventListener("change", () => showVariations(games[fields.game.selectedIndex]));

onSubmit(byId("choose-form"), () => deal(chosenRules(), fields.number.value.trim() || null));

byId("share").addEventListener("click", () => {
  setOpen(false);
  byId("share-link").value = linkTo(game.deal);
  byId("share-note").textContent = `Deal ${game.deal.number}, without your moves.`;
  openDialog("share-dialog");
  byId("share-link").select();
});

byId("copy-link").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(byId("share-link").value);
    byId("share-note").textContent = "Copied.";
  } catch {
    byId("share-link").select();
    byId("share-note").textContent = "This browser lets only you copy it. It is selected.";
  }
});
