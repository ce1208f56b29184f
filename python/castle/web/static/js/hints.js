// Hint, Show me, and the way back from a lost position.

import { post } from "./api.js";
import { root } from "./board.js";
import { newDeal } from "./deals.js";
import { byId } from "./dom.js";
import { game, goTo, inTurn, play, position } from "./game.js";
import { markHint } from "./marks.js";
import { pause } from "./motion.js";
import { complain, notify, whileSaying } from "./notice.js";
import { counted, moveWords } from "./words.js";

const SHOW_STEP_MS = 420;

let showing = null;

/** The server's answer about this position, or null if the player has moved on meanwhile. */
async function ask(path) {
  const board = await inTurn(() => game.board);
  if (!board || board.is_won) return null;
  try {
    const answer = await whileSaying("Thinking…", post(path, position()));
    return (await inTurn(() => game.board)) === board ? answer : null;
  } catch (error) {
    complain(error);
    return null;
  }
}

async function rewind() {
  const answer = await ask("rewind");
  if (!answer) return;
  if (answer.moves_kept === null) {
    const text = "No position of this game, back to the deal, is proved winnable.";
    return notify(text, "bad", { "Deal again": newDeal });
  }
  const undone = position().moves.length - answer.moves_kept;
  // A game that is not won has had no auto complete, so each of its turns is one move.
  await goTo(() => answer.moves_kept);
  if (game.played !== answer.moves_kept) return;
  notify(`Went back ${counted(undone, "move")}. From here it can be won.`);
}

/** Say that play cannot go on, and offer what can be done about it. */
export function offerWayBack(text, tone = "bad") {
  const back = { "Back to last winnable position": rewind };
  notify(text, tone, game.played ? back : { "Deal again": newDeal });
}

function explain(verdict) {
  if (verdict === "lost") offerWayBack(`This ${game.played ? "position" : "deal"} cannot be won.`);
  else offerWayBack("The search found no win, and no proof that there is none.", "plain");
}

export async function hint() {
  stopShowing();
  const answer = await ask("hint");
  if (!answer) return;
  if (!answer.move) return explain(answer.verdict);
  root.dispatchEvent(new CustomEvent("hinted", { detail: markHint(answer.move) }));
  notify(`Hint: ${moveWords(answer.move)}.`, "hint");
}

function setShowing(run) {
  if (run === showing) return;
  showing = run;
  byId("show-me").querySelector("span").textContent = run ? "Stop" : "Show me";
  byId("show-me")
    .querySelector("use")
    .setAttribute("href", `icons.svg#${run ? "stop" : "play"}`);
}

export const stopShowing = () => setShowing(null);

/** Play the solution out, or stop doing so. It also stops if anything else changes the game. */
export async function showMe() {
  if (showing) return stopShowing();
  const run = Symbol();
  setShowing(run);
  const answer = await ask("solution");
  if (answer && answer.verdict !== "winnable") explain(answer.verdict);
  let { board } = game;
  const isOn = () => showing === run && game.board === board && !board.is_won;
  for (const move of answer?.moves ?? []) {
    const played = await inTurn(() => isOn() && play({ move })).catch(complain);
    if (!played) break;
    board = game.board;
    if (!board.is_won) await pause(SHOW_STEP_MS);
  }
  if (showing === run) stopShowing();
}
