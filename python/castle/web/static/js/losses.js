// A game that cannot go on: what lost it, and the way back.

import { ask, askQuietly } from "./asking.js";
import { newDeal } from "./deals.js";
import { events, game, isOver, keepMoves, mayPeek, present, sending } from "./game.js";
import { addNote, noteOf } from "./notes.js";
import { notify, offer } from "./notice.js";
import { hasUnknown, isOwn, movesOf } from "./saves.js";
import { counted, moveWords } from "./words.js";

const BACK = "Back to last winnable position";
const PEEK_BACK = "Peek for the way back";
const MOST_LINES = 5;
const HOPELESS = "This deal was lost from the start.";

const joined = (...parts) => parts.filter(Boolean).join(" ");

// A board that cannot be won may only have been mistyped.
const wayOn = () =>
  isOwn(game) ? { "Change the board": sending("change-board") } : { "Another deal": newDeal };

const hopeless = ({ reason }) => joined(HOPELESS, mayPeek() && reason);

const lostLines = () => [noteOf(game).lost ?? []].flat();

/** Whether the table has taken the player back from this very move. */
export const wasTakenBack = ({ text }) => lostLines().includes([...movesOf(game), text].join());

async function goBack(kept) {
  const moves = movesOf(game);
  if (moves.length > kept && !(await keepMoves(kept))) return;
  const undone = moves.length - movesOf(game).length;
  const lost = [moves.slice(0, movesOf(game).length + 1).join(), ...lostLines()].slice(
    0,
    MOST_LINES,
  );
  if (undone && game.deal.hides_cards) addNote(game, { lost });
  notify(`Went back ${counted(undone, "move")}. From here it can be won.`);
}

async function rewind() {
  const answer = await ask("rewind");
  if (!answer) return;
  if (answer.moves_kept !== null) return goBack(answer.moves_kept);
  const { board } = game;
  offer("No position of this game, back to the deal, is proved winnable.", wayOn());
  const review = await askQuietly("review");
  if (review?.deal_verdict === "lost" && game.board === board) offer(hopeless(review), wayOn());
}

export function offerWayBack(text, tone = "bad") {
  offer(
    text,
    movesOf(game).length && !hasUnknown(game)
      ? { [mayPeek() ? BACK : PEEK_BACK]: rewind }
      : wayOn(),
    tone,
  );
}

async function addCause(text, reason) {
  const review = await askQuietly("review");
  if (review?.deal_verdict === "lost") {
    return offer(joined(text, reason ? `${HOPELESS} ${reason}` : hopeless(review)), wayOn());
  }
  if (!review?.losing_move) return;
  const { moves_kept: kept, losing_move: move } = review;
  const cause = `Move ${kept + 1} lost it: ${moveWords(move)}.`;
  offer(joined(text, cause, reason), { [BACK]: () => goBack(kept) });
}

/** Why it is lost, wherever the unseen cards lie. */
async function addSeenCause(text) {
  const advice = await askQuietly("advice");
  if (advice?.reason) offerWayBack(joined(text, advice.reason));
}

/** Say at once that the game is lost, and add why when the search has found out. */
export function explainLoss(text, reason) {
  events.dispatchEvent(new Event("lost"));
  const isDeal = !movesOf(game).length && !isOwn(game);
  offerWayBack(joined(isDeal ? HOPELESS : text, reason));
  if (!mayPeek()) return reason || addSeenCause(isDeal ? HOPELESS : text);
  if (movesOf(game).length || !reason) addCause(isDeal ? "" : text, reason);
}

/** A move's answer leaves it open whether a wide circle has a way out. */
async function followCircle(board) {
  const answer = await askQuietly("dead_end");
  if (!answer || game.board !== board) return;
  board.is_dead_end = answer.is_dead_end;
  if (isOver()) present();
}

events.addEventListener("change", () => {
  if (game.board.is_dead_end === null) followCircle(game.board);
  if (game.board.is_stuck) explainLoss("Stuck: no move is left.");
  else if (isOver()) explainLoss("Game over: the moves left only go round in circles.");
});
