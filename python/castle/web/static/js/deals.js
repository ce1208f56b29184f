// Bringing a deal to the table: a new one, a chosen or saved one, or the one in the address.

import { linkedDeal, linkTo } from "./address.js";
import { ApiError, get, isCancelled, search } from "./api.js";
import { events, game, resume } from "./game.js";
import { addNote } from "./notes.js";
import { clearMessages, complain, offer, reasonOf, whileSaying } from "./notice.js";
import { isOurs, loadPlayer, player } from "./player.js";
import { inTurn } from "./queue.js";
import { bringReleasedSavesOver } from "./released-saves.js";
import { lastDeal, savedGames } from "./saves.js";
import { difficulty, setting } from "./settings.js";

/** The games that the server knows, once the table is open. */
export const games = [];

let dealing = new AbortController();

// An entry in the browser's history has its place `at`, and any daily that is `awaited` there.
const entry = () => history.state?.at ?? 0;
let entryOnTable = entry();

/** The game whose daily board a visitor followed a link to, before signing in. */
export const awaitedDaily = () => history.state?.awaited;

/** Only the deal last asked for may arrive. */
function beginDealing() {
  dealing.abort();
  dealing = new AbortController();
  return dealing;
}

/** If no deal of the kind that the player wants is found, the error has any deal `instead`. */
async function fetchDeal({ rules: named, number = null }, signal) {
  const rules = named ?? games[0].rules;
  if (number !== null) return search("deal", { rules, number }, signal);
  const kind = { winnable: setting("winnable"), difficulty: difficulty() };
  try {
    const deal = await search("deal", { rules, ...kind }, signal);
    if (kind.difficulty) addNote(deal, { level: kind.difficulty });
    return deal;
  } catch (error) {
    if (error.status && kind.winnable) error.instead = await search("deal", { rules }, signal);
    throw error;
  }
}

function explain(error) {
  if (!error.instead) return complain(error);
  const { rules, number } = error.instead;
  const deal = () => openDeal({ rules, number }).catch(complain);
  offer(reasonOf(error), { "Deal one that may be lost": deal });
}

/** The player's own game of that day, and failing that today's board. */
async function fetchDaily({ rules, daily: { date } }, signal) {
  await loadPlayer();
  if (!player.name) throw new ApiError("sign in to play the daily board", 401);
  const isIt = (save) => save.rules === rules && date && save.daily?.date === date;
  const saved = savedGames().filter(isOurs).find(isIt);
  if (saved) return [await fetchDeal(saved, signal), saved.daily];
  const query = new URLSearchParams({ game: rules ?? games[0].rules });
  const deal = await search(`daily?${query}`, null, signal);
  return [deal, { date: deal.date, player: deal.player }];
}

async function bring(wanted, request) {
  const { signal } = request;
  const found = wanted.daily
    ? fetchDaily(wanted, signal)
    : fetchDeal(wanted, signal).then((deal) => [deal, null]);
  const cancel = () => request.abort();
  const [deal, daily] = await whileSaying("Shuffling…", found, { cancel });
  await inTurn(() => resume(deal, daily, signal));
  events.dispatchEvent(new Event("dealt"));
}

/** Bring `{rules, number, daily}`, as a new entry in the browser's history, so Back undoes it. */
export async function openDeal(wanted, signal = null) {
  const request = beginDealing();
  signal?.addEventListener("abort", () => request.abort());
  try {
    await bring(wanted, request);
  } catch (error) {
    if (error.instead) return explain(error);
    throw error;
  }
  if (linkTo(game) !== location.href) history.pushState({ at: entry() + 1 }, "", linkTo(game));
  entryOnTable = entry();
}

export const newDeal = () => openDeal({ rules: game.rules }).catch(complain);

/** The latest game in progress that is no daily, or else a new deal. */
export const anyDeal = () =>
  savedGames().find((save) => !save.daily && !save.isWon) ?? { rules: game.rules };

/** Bring the first of these that works, and say why a link did not. */
async function bringBest(request) {
  const linked = linkedDeal();
  let failure = null;
  for (const wanted of [linked, lastDeal(), anyDeal(), {}].filter(Boolean)) {
    try {
      await bring(wanted, request);
      const awaited = failure?.status === 401 ? linked.rules : awaitedDaily();
      entryOnTable = entry();
      history.replaceState({ at: entryOnTable, awaited }, "", linkTo(game));
      return failure && explain(failure);
    } catch (error) {
      // Trouble with the accounts leaves the other games to play.
      if (!error.status || (error.isPassing && !wanted.daily && !error.instead)) throw error;
      if (wanted === linked || error.status !== 401) failure ??= error;
    }
  }
  throw failure;
}

export async function openTable() {
  if (!game.deal) clearMessages();
  const request = beginDealing();
  try {
    if (!games.length) games.splice(0, Infinity, ...(await get("games")).games);
    await bringReleasedSavesOver();
    await bringBest(request);
  } catch (error) {
    if (request !== dealing && isCancelled(error)) return;
    offer(reasonOf(error) || "The deal was cancelled.", waysOn(error));
  }
}

/** After Back or Forward has failed, the address returns to the game that is still on the table. */
function waysOn(error) {
  const steps = entry() - entryOnTable;
  if (game.deal && steps) {
    history.go(-steps);
    return { "Try again": () => history.go(steps) };
  }
  function leaveLink() {
    history.replaceState(history.state, "", location.pathname);
    openTable();
  }
  return { "Try again": openTable, ...(error.status !== 0 && { "Another game": leaveLink }) };
}

addEventListener("popstate", () => {
  if (game.deal && entry() === entryOnTable) beginDealing();
  else openTable();
});
