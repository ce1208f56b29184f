// Wires the buttons and shortcuts, and opens the table.

import "./par.js";
import "./pointer.js";
import "./status.js";
import "./wins.js";
import { turnStock } from "./actions.js";
import { chooseDaily } from "./daily.js";
import { toggleMenu } from "./deal-menu.js";
import { newDeal, openTable } from "./deals.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { completeIfInOrder, events, game, present, redo, restart, undo } from "./game.js";
import { hint } from "./hints.js";
import { showHowToPlay } from "./how-to-play.js";
import { reasonOf } from "./notice.js";
import { pickGame } from "./picker.js";
import { loadPlayer, player } from "./player.js";
import { inTurn } from "./queue.js";
import { lastDeal, savedGames } from "./saves.js";
import { showMe, stopShowing } from "./show-me.js";

function listKeys() {
  byId("keys").open = true;
  openDialog("settings-dialog");
}

const BUTTONS = {
  "new-deal": newDeal,
  "deal-menu-button": toggleMenu,
  "another-deal": newDeal,
  pick: pickGame,
  undo,
  redo,
  restart,
  hint,
  "show-me": showMe,
  "how-to-play": showHowToPlay,
  daily: chooseDaily,
  settings: () => openDialog("settings-dialog"),
};
const KEYS = { u: undo, r: redo, h: hint, n: newDeal, g: pickGame, d: turnStock, "?": listKeys };

let presses = 0;

/** Until there is a game on the table, a press tries again to bring one, and the last then acts. */
async function perform(action) {
  const mine = ++presses;
  if (game.deal || action === BUTTONS.settings) return action();
  await openTable();
  if (game.deal && mine === presses && action !== newDeal) action();
}

for (const [id, action] of Object.entries(BUTTONS)) {
  byId(id).addEventListener("click", () => perform(action));
}

byId("auto-complete").addEventListener("change", completeIfInOrder);
byId("peek").addEventListener("change", () => {
  stopShowing();
  if (game.deal) inTurn(present); // What was said of the position, or is sought, no longer holds.
});

function shortcut({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  const letter = key.toLowerCase();
  if (altKey || document.querySelector("dialog[open]")) return null;
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];
  if (target.matches("select") && key !== "Escape") return null;
  return key === "Escape" ? stopShowing : KEYS[letter];
}

addEventListener("keydown", (event) => {
  // A held Enter would press on, and then press whatever the focus moves to.
  if (
    event.repeat &&
    event.key === "Enter" &&
    !event.target.matches("#undo, #redo, #step-back, #step-forward")
  )
    event.preventDefault();
  const action = event.key && shortcut(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || action === undo || action === redo) perform(action);
});

const isFirstVisit = !location.search && !lastDeal();
// Only the streak waits on this, and Daily asks again.
const loaded = loadPlayer().catch(reasonOf);
const tryAgain = () => loaded.then(() => player.today || loadPlayer()).catch(reasonOf);
events.addEventListener("dealt", tryAgain, { once: true });
await Promise.all([openTable(), loaded]);
if (isFirstVisit && !presses && game.deal && !savedGames().length) pickGame();
