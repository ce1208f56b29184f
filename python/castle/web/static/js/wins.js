// Gets each daily win on record. It is kept until the server has taken it, or refused it for good.

import { search } from "./api.js";
import { byId } from "./dom.js";
import { events, game, position } from "./game.js";
import { notify, reasonOf } from "./notice.js";
import { hasWon, isOurs, loadPlayer, player, playerEvents } from "./player.js";
import { readAll, remove, write } from "./storage.js";
import { counted } from "./words.js";

const PREFIX = "castle.win.1:";
const RETRY_MS = 15_000;

const troubles = new Map(); // Why a win is not on record, by its key.
let isSending = false;

const keyOf = (win) => PREFIX + JSON.stringify([win.game, win.date, win.player]);
const unsent = () => readAll(PREFIX).filter((win) => win?.player);
const winOnTable = () =>
  game.daily && game.isWon ? { game: game.rules, ...game.daily, moves: position().moves } : null;
const isRecorded = (win) => isOurs({ daily: win }) && hasWon(win.game, win.date);

function standing(win) {
  if (isRecorded(win)) {
    return `Daily win recorded.${player.streak ? ` Your streak: ${counted(player.streak, "day")}.` : ""}`;
  }
  if (!isOurs({ daily: win })) return `Not recorded yet. Sign in as ${win.player} under Daily.`;
  return troubles.get(keyOf(win)) ?? "Recording your win…";
}

function show() {
  const win = winOnTable();
  byId("won-daily").textContent = win ? standing(win) : "";
}

async function send(win) {
  const isElsewhere = () => keyOf(winOnTable() ?? {}) !== keyOf(win);
  try {
    if (!isRecorded(win)) {
      await search("daily", win);
      await loadPlayer();
      if (isElsewhere()) notify(`Your daily win of ${win.date} is now recorded.`);
    }
    remove(keyOf(win));
  } catch (error) {
    const reason = reasonOf(error);
    if ([400, 413, 422].includes(error.status)) {
      remove(keyOf(win));
      troubles.set(keyOf(win), `Not recorded. ${reason}`);
      if (isElsewhere()) notify(`Your daily win of ${win.date} was refused. ${reason}`, "bad");
    } else {
      troubles.set(keyOf(win), `Not recorded yet; it will be sent again. ${reason}`);
      if (!error.isPassing) await loadPlayer().catch(reasonOf); // The sign-in has changed.
    }
  }
}

async function sendAll() {
  show();
  if (isSending) return;
  isSending = true;
  const tried = new Set();
  const next = () => unsent().find((win) => isOurs({ daily: win }) && !tried.has(keyOf(win)));
  for (let win = next(); win; win = next()) {
    tried.add(keyOf(win));
    await send(win);
  }
  isSending = false;
  show();
}

function keepWin() {
  const win = winOnTable();
  if (win && !isRecorded(win)) write(keyOf(win), win);
  if (win) sendAll();
  else show();
}

/** Asking who is signed in sets the sending off. */
function retry() {
  const isDue = (win) => !player.today || isOurs({ daily: win });
  if (unsent().some(isDue)) loadPlayer().catch(reasonOf);
}

events.addEventListener("saved", keepWin);
events.addEventListener("dealt", keepWin);
events.addEventListener("change", show);
playerEvents.addEventListener("change", sendAll);
addEventListener("online", retry);
setInterval(retry, RETRY_MS);
