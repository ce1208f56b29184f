// What a player can do to a card, whether by pointer or by key.

import { isCancelled, search } from "./api.js";
import { draw, nodeOf, pileOf } from "./board.js";
import { game, position, take, tryOut } from "./game.js";
import { stopShowing } from "./hints.js";
import { shake } from "./motion.js";
import { clearMessages, complain, notify, offer, whileSaying } from "./notice.js";
import { press } from "./queue.js";
import { setting } from "./settings.js";
import { cardWords, moveWords, sentence } from "./words.js";

function act(task) {
  stopShowing();
  return press(task).catch((error) => {
    draw(); // A dropped card goes back.
    complain(error);
  });
}

/** Whether a move throws the win away; null if that could not be found out. */
async function loses({ text }) {
  const after = position();
  after.moves.push(text);
  const request = new AbortController();
  const answer = search("warning", after, request.signal);
  try {
    return (await whileSaying("Checking the move…", answer, { cancel: () => request.abort() }))
      .loses;
  } catch (error) {
    if (isCancelled(error) || !error.status) throw error;
    return null;
  }
}

async function play(steps) {
  const [{ move }] = steps;
  const { board } = game;
  const isLosing = setting("warn") && !board.is_dead_end && (await loses(move));
  if (isLosing) {
    draw();
    return offer(`This would lose the game: ${moveWords(move)}.`, {
      "Play it anyway": () => act(() => game.board === board && take(steps)),
      "Think again": clearMessages,
    });
  }
  if ((await take(steps)) && isLosing === null) notify("The search could not check that move.");
}

const playMove = async (move) => play((await tryOut({ move })).steps);

/** `choose` names the card, if any, once earlier presses have been played. */
export const clickCard = (choose) =>
  act(async () => {
    const card = choose();
    if (!card) return;
    const { steps, reason } = await tryOut({ click: card });
    if (steps.length) return play(steps);
    if (nodeOf(card)) shake(nodeOf(card));
    const isNamed = reason.startsWith(card);
    notify(sentence(isNamed ? reason : `the ${cardWords(card)} cannot move: ${reason}`));
  });

export const moveCard = (card, target) =>
  act(async () => {
    const source = nodeOf(card) && pileOf(nodeOf(card)).place;
    if (source && source !== target) await playMove(`${card} ${source}-${target}`);
    else draw();
  });

export const turnStock = () => act(() => playMove(game.board.stock ? "draw" : "redeal"));
