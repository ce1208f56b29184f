// Hints, and what is said when there is none.

import { ask } from "./asking.js";
import { root } from "./board.js";
import { game, isOver, mayPeek, sending } from "./game.js";
import { explainLoss, offerWayBack, wasTakenBack } from "./losses.js";
import { markHint } from "./marks.js";
import { clearMessages, notify, offer } from "./notice.js";
import { isOwn } from "./saves.js";
import { moveWords } from "./words.js";

export function explain(route, { verdict, reason }) {
  if (isOver()) return; // That has been said.
  // To peek for a win is not to ask which cards stand in its way.
  const mayTell = mayPeek() || route === "advice";
  if (verdict === "lost") explainLoss("This position cannot be won.", mayTell && reason);
  else offerWayBack("The search found no win, and no proof that there is none.", "plain");
}

function outlook({ verdict, chance, reason }) {
  if (verdict === "winnable") return "It can be won.";
  if (verdict === "lost") return `It cannot be won. ${reason} You can still get more cards.`;
  const percent = Math.round(100 * chance);
  const words = percent < 1 ? "under 1" : percent > 99 ? "over 99" : `about ${percent}`;
  return `From what you have seen, your chance is ${words}%.`;
}

/** The action of a button that puts its own offer away. */
export const answering = (action) => () => {
  clearMessages();
  action();
};

async function hintFrom(route) {
  root.dispatchEvent(new Event("hinting"));
  const answer = await ask(route);
  if (!answer) return;
  if (!answer.move) return explain(route, answer);
  if (route === "advice" && wasTakenBack(answer.move)) {
    const text = "What you have seen points only to the move that you went back from.";
    return offer(text, { "Peek for this hint": answering(() => hintFrom("hint")) }, "plain");
  }
  root.dispatchEvent(new CustomEvent("hinted", { detail: markHint(answer.move) }));
  const actions =
    isOwn(game) && route === "hint" ? { "Step through the win": sending("step-through") } : {};
  notify(`${outlook(answer)} Hint: ${moveWords(answer.move)}.`, "hint", actions);
}

export const hint = () => hintFrom(mayPeek() ? "hint" : "advice");
