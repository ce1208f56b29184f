// The game in progress: a deal and its moves. The server says what they lead to.

import { post } from "./api.js";
import { draw, root } from "./board.js";
import { isStill, pause } from "./motion.js";
import { clearNotice, complain, speak } from "./notice.js";
import { savedGame, saveGame, settings } from "./storage.js";
import { cardWords, moveWords } from "./words.js";

/**
 * A turn is what one undo takes back: a move, with any auto complete that it set off. The turns
 * after the first `played` can be redone. `daily` is the date, if this is a daily board.
 */
export const game = { deal: null, board: null, turns: [], played: 0, daily: null };

/** Sends "change" whenever the position has changed. */
export const events = new EventTarget();

let queue = Promise.resolve();
let waiting = 0;

/** Run tasks one at a time, so that quick clicks are neither lost nor played on a stale board. */
export function inTurn(task) {
  waiting += 1;
  root.ariaBusy = true;
  const result = queue.then(task).finally(() => {
    waiting -= 1;
    root.ariaBusy = waiting > 0;
  });
  queue = result.catch(() => {});
  return result;
}

export function position({ deal, turns, played } = game) {
  return { rules: deal.rules, number: deal.number, moves: turns.slice(0, played).flat() };
}

export function update(changes) {
  const { deal, board, turns, played, daily } = Object.assign(game, changes);
  saveGame({ rules: deal.rules, number: deal.number, turns, played, daily });
  clearNotice();
  draw(board, deal);
  events.dispatchEvent(new Event("change"));
}

async function show(changes) {
  update({ ...changes, board: await post("board", position({ ...game, ...changes })) });
}

export const start = (deal, daily = null) => show({ deal, daily, turns: [], played: 0 });

/** Go on with a deal from where it was left, if this browser has played it. */
export async function resume(deal, date = null) {
  const saved = savedGame(deal);
  if (!saved) return start(deal, date);
  try {
    await show({ deal, daily: date ?? saved.daily, turns: saved.turns, played: saved.played });
  } catch (error) {
    if (![400, 413, 422].includes(error.status)) throw error;
    await start(deal, date);
    complain(error);
  }
}

/** Stand after this many turns. `choose` gets the present count, once earlier tasks are done. */
export const goTo = (choose) =>
  inTurn(async () => {
    const played = choose(game.played);
    if (played === game.played || played < 0 || played > game.turns.length) return;
    await show({ played });
    speak(`At move ${position().moves.length}.`);
  }).catch(complain);

function turnedUp({ source, target }, before, after) {
  if (target === "W") return after.waste.at(-1);
  const depth = (after.rows[source - 1]?.length ?? 0) - 1;
  return depth >= 0 && !before.rows[source - 1][depth] && after.rows[source - 1][depth];
}

/** Play `{move}` or `{click}`. False if a click moved nothing; an illegal move throws. */
export async function play(action) {
  const { auto_complete } = settings;
  const { steps } = await post("play", { ...position(), ...action, auto_complete });
  if (!steps.length) return false;
  const card = turnedUp(steps[0].move, game.board, steps[0].board);
  speak(`${moveWords(steps[0].move)}.${card ? ` ${cardWords(card)} turned up.` : ""}`);
  for (const step of isStill() ? [] : steps.slice(0, -1)) {
    draw(step.board);
    await pause(step === steps[0] ? 240 : 70);
  }
  const turns = [...game.turns.slice(0, game.played), steps.map((step) => step.move.text)];
  update({ turns, played: turns.length, board: steps.at(-1).board });
  return true;
}
