// What a player can do to a card, whether by pointer or by key.

import { draw, nodeOf, pileOf } from "./board.js";
import { game, inTurn, play } from "./game.js";
import { stopShowing } from "./hints.js";
import { shake } from "./motion.js";
import { complain, notify } from "./notice.js";
import { cardWords } from "./words.js";

function act(task) {
  stopShowing();
  return inTurn(task).catch((error) => {
    draw(); // A dropped card goes back.
    complain(error);
  });
}

export const clickCard = (card) =>
  act(async () => {
    if (await play({ click: card })) return;
    if (nodeOf(card)) shake(nodeOf(card));
    notify(`The ${cardWords(card)} cannot move.`);
  });

export const moveCard = (card, target) =>
  act(async () => {
    const source = nodeOf(card) && pileOf(nodeOf(card)).place;
    if (source && source !== target) await play({ move: `${card} ${source}-${target}` });
    else draw();
  });

export const turnStock = () => act(() => play({ move: game.board.stock ? "draw" : "redeal" }));
