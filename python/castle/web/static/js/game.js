// The game on the table: a deal and its moves. The server says what they lead to.

import { ApiError, post } from "./api.js";
import { draw } from "./board.js";
import { isStill, pause } from "./motion.js";
import { lookAt } from "./notes.js";
import { clearMessages, complain, notify, speak, whileSaying } from "./notice.js";
import { inTurn, press } from "./queue.js";
import {
  hasUnknown,
  keyOf,
  lastRestart,
  movesOf,
  rememberLast,
  savedGame,
  saveGame,
} from "./saves.js";
import { setting } from "./settings.js";
import { cardWords, moveWords } from "./words.js";

const UNPLAYED = { turns: [], played: 0, isWon: false, isShown: false, savedAt: 0 };

/** A save, with the server's view of its `deal` and `board`, and what is `unseen` of the deal. */
export const game = { ...UNPLAYED, daily: null, deal: null, board: null, unseen: {} };

/**
 * Sends "saved" once the player has changed the game, "change" once a position is on show,
 * "lost" when that is said of it, and "turned-up", with the board's text, when a move would show a
 * card that nobody knows.
 */
export const events = new EventTarget();

/** The action of a button whose module listens for it: "change-board" or "step-through". */
export const sending = (name) => () => events.dispatchEvent(new Event(name));

let hasSaidUnsaved = false;

export function position(save = game) {
  return { rules: save.rules, number: save.number, moves: movesOf(save) };
}

/** Whether the solver may use every card: the player allows it, or has seen them all. */
export const mayPeek = () =>
  (setting("peek") && !hasUnknown(game)) || !Object.keys(game.unseen).length;

/** Whether the player is to know that the game is lost. A circle takes in the whole stock. */
export const isOver = () =>
  game.board.is_stuck ||
  (game.board.is_dead_end && (mayPeek() || !(game.unseen.S || game.unseen.W)));

const call = (path, body, signal) =>
  whileSaying("Waiting for the table…", post(path, body, signal), { after: 1000 });

export function present(changes) {
  Object.assign(game, changes);
  game.unseen = lookAt(game);
  rememberLast(game);
  clearMessages();
  draw(game.board, game.deal);
  events.dispatchEvent(new Event("change"));
}

/** Show a save. A damaged one goes on from its last good move. */
async function load(save, signal) {
  try {
    present({ ...save, board: await call("board", position(save), signal) });
  } catch (error) {
    if (![400, 413, 422].includes(error.status) || !movesOf(save).length) throw error;
    const bad = Math.min(/^move (\d+)/.exec(error.message)?.[1] ?? 1, save.played);
    await load({ ...save, played: Math.min(lastRestart(save) + bad, save.played) - 1 }, signal);
    complain(new ApiError(`the saved game is damaged at ${error.message}`, error.status));
  }
}

/** Put a deal on the table, where it was left if it has been played. Nothing is overwritten. */
export function resume(deal, daily, signal) {
  const name = { rules: deal.rules, number: deal.number, daily };
  return load({ ...UNPLAYED, ...savedGame(name), ...name, deal }, signal);
}

const isBehind = () => game.deal && savedGame(game)?.savedAt > game.savedAt;

async function catchUp() {
  await resume(game.deal, game.daily);
  notify("This game has gone on in another tab.");
}

addEventListener("storage", ({ key }) => {
  if (key === keyOf(game)) inTurn(() => isBehind() && catchUp()).catch(complain);
});

/** Save a change, then show it by way of the boards between. False if another tab came first. */
async function commit(changes, between = []) {
  if (isBehind()) return catchUp().then(() => false);
  const savedAt = Math.max(Date.now(), game.savedAt + 1);
  const isKept = saveGame(Object.assign(game, changes, { isWon: changes.board.is_won, savedAt }));
  events.dispatchEvent(new Event("saved"));
  for (const board of isStill() ? [] : between) {
    draw(board);
    await pause(board === between[0] ? 240 : 70);
  }
  present();
  if (!isKept && !hasSaidUnsaved) notify("This browser will not save your game.", "bad");
  hasSaidUnsaved = !isKept;
  return true;
}

/** `choose` gives the `played` to stand at, and any new `turns`, once earlier tasks are done. */
const travel = (choose) =>
  press(async () => {
    const next = { ...game, ...choose(game) };
    if (next.played === game.played || next.played < 0 || next.played > next.turns.length) return;
    const hasMoved = await commit({ ...next, board: await call("board", position(next)) });
    if (hasMoved) speak(`At move ${movesOf(game).length}.`);
    return hasMoved;
  }).catch(complain);

function withTurn(turn, played = game.played) {
  return { turns: [...game.turns.slice(0, played), turn], played: played + 1 };
}

export const undo = () => travel(({ played }) => ({ played: played - 1 }));
export const redo = () => travel(({ played }) => ({ played: played + 1 }));

/** Go back by whole turns, until no more than so many moves are left. */
export const keepMoves = (count) =>
  travel(({ turns, played }) => {
    while (movesOf({ turns, played }).length > count) played -= 1;
    return { played };
  });

export async function restart() {
  const hasRestarted = await travel(() => movesOf(game).length && withTurn([]));
  if (hasRestarted) notify("Restarted. Undo brings your game back.");
}

/** What `{move}` or `{click}` would do: its `steps`, or the `reason` why a click does nothing. */
export async function tryOut(action) {
  const body = {
    ...position(),
    auto_complete: setting("auto_complete"),
    safe_up: setting("safe_up"),
    ...action,
  };
  const answer = await call("play", body);
  if (!answer.turned_up) return answer;
  events.dispatchEvent(new CustomEvent("turned-up", { detail: answer.turned_up }));
  throw new DOMException("the player must say which card turned up", "AbortError");
}

/** The cards that have come into sight. */
function turnedUp(before, after) {
  const inSight = ({ piles }) => Object.values(piles).flatMap(({ cards }) => cards.filter(Boolean));
  const old = inSight(before);
  return inSight(after).filter((card) => !old.includes(card) || !old.splice(old.indexOf(card), 1));
}

/** Make steps the next turn, or, with the moves `before` them, the one after `played` turns. */
export function take(steps, { isShown = false, played, before = [] } = {}) {
  const cards = turnedUp(game.board, steps[0].board).map(cardWords).join(", ");
  speak(`${moveWords(steps[0].move)}.${cards && ` ${cards} turned up.`}`);
  const [turn, boards] = [steps.map(({ move }) => move.text), steps.map(({ board }) => board)];
  return commit(
    { ...withTurn([...before, ...turn], played), isShown, board: boards.pop() },
    boards,
  );
}

/** Auto complete follows a move, so the last one is played again to see if it would have. */
export const completeIfInOrder = () =>
  inTurn(async () => {
    if (!game.played || game.isWon || !movesOf(game).length) return;
    const { moves } = position();
    const { steps } = await tryOut({ move: moves.pop(), moves, safe_up: false });
    const before = game.turns[game.played - 1].slice(0, -1);
    if (steps.length > 1) await take(steps, { played: game.played - 1, before });
  }).catch(complain);
