// Wires the buttons and shortcuts, and opens the table.

import "./pointer.js";
import "./status.js";
import { turnStock } from "./actions.js";
import { loadPlayer } from "./daily.js";
import { newDeal, openTable } from "./deals.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { goTo } from "./game.js";
import { hint, showMe, stopShowing } from "./hints.js";
import { complain } from "./notice.js";
import { changeSetting, settings } from "./storage.js";

const undo = () => goTo((played) => played - 1);
const redo = () => goTo((played) => played + 1);

function listKeys() {
  byId("keys").open = true;
  openDialog("settings-dialog");
}

const BUTTONS = {
  "new-deal": newDeal,
  "deal-again": newDeal,
  undo,
  redo,
  restart: () => goTo(() => 0),
  hint,
  "show-me": showMe,
  settings: () => openDialog("settings-dialog"),
};
const KEYS = { u: undo, r: redo, h: hint, n: newDeal, d: turnStock, "?": listKeys };

for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => action());
}

for (const name of Object.keys(settings)) {
  const box = byId(name.replace("_", "-"));
  box.checked = settings[name];
  box.addEventListener("change", () => changeSetting(name, box.checked));
}

function shortcut({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const letter = key.toLowerCase();
  if (altKey || document.querySelector("dialog[open]")) return null;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];
  return key === "Escape" ? stopShowing : KEYS[letter];
}

addEventListener("keydown", (event) => {
  const action = event.key && shortcut(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || action === undo || action === redo) action();
});

await Promise.all([openTable(), loadPlayer().catch(complain)]);
