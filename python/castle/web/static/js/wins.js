// Gets each daily win on record. It is kept until it is taken, or the player has read why not.

import { search } from "./api.js";
import { byId } from "./dom.js";
import { events, game, position } from "./game.js";
import { announce, reasonOf } from "./notice.js";
import { hasExpired, hasWon, isOurs, loadPlayer, player, playerEvents } from "./player.js";
import { read, readAll, remove, write } from "./storage.js";
import { counted } from "./words.js";

const PREFIX = "castle.win.1:";
const RETRY_MS = 15_000;

const troubles = new Map(); // Why a win is not on record, by its key.
const refused = new Set();
const news = new Map(); // What became of a win that is not on the table, until that is read.
let isSending = false;

const keyOf = (win) => PREFIX + JSON.stringify([win.game, win.date, win.player]);
const unsent = () => readAll(PREFIX).filter((win) => win?.player && !refused.has(keyOf(win)));
const winOnTable = () =>
  game.daily && game.isWon ? { game: game.rules, ...game.daily, moves: position().moves } : null;
const isRecorded = (win) => isOurs({ daily: win }) && hasWon(win.game, win.date);

function standing(win) {
  if (isRecorded(win)) {
    return `Daily win recorded.${player.streak ? ` Your streak: ${counted(player.streak, "day")}.` : ""}`;
  }
  if (!isOurs({ daily: win })) return `Not recorded yet. Sign in as ${win.player} under Daily.`;
  const isLate = hasExpired(win.game, win.date) && !read(keyOf(win));
  const usual = isLate ? "Not recorded: this daily is too old to count." : "Recording your win…";
  return troubles.get(keyOf(win)) ?? usual;
}

function show() {
  const win = winOnTable();
  byId("won-daily").textContent = win ? standing(win) : "";
}

function report(win, outcome) {
  const key = keyOf(win);
  if (keyOf(winOnTable() ?? {}) === key) return remove(key);
  news.set(key, `Your daily win of ${win.date} ${outcome}`);
  announce([...news.values()].join(" "), refused.has(key) ? "bad" : "plain", () => {
    for (const each of news.keys()) remove(each);
    news.clear();
  });
}

async function send(win) {
  try {
    if (!isRecorded(win)) {
      await search("daily", { ...win, waited: true });
      await loadPlayer();
      report(win, "is now recorded.");
    }
    remove(keyOf(win));
  } catch (error) {
    const reason = reasonOf(error);
    if ([400, 413, 422].includes(error.status)) {
      refused.add(keyOf(win));
      troubles.set(keyOf(win), `Not recorded. ${reason}`);
      report(win, `was refused. ${reason}`);
    } else {
      troubles.set(keyOf(win), `Not recorded yet; it will be tried again. ${reason}`);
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
  // Only a win in time is kept, so it counts however long it then has to wait.
  if (win && !isRecorded(win) && !hasExpired(win.game, win.date)) {
    refused.delete(keyOf(win));
    write(keyOf(win), win);
  }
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
