// The clock and the score, and after a loss the best score that the deal allows.

import { search } from "./api.js";
import { byId } from "./dom.js";
import { events, game, isOver, mayPeek } from "./game.js";
import { addNote, noteOf } from "./notes.js";
import { reasonOf } from "./notice.js";
import { clockWords } from "./words.js";

let asking = null;

export const secondsOf = (deal) => Number(noteOf(deal).seconds) || 0;

function showScore(best = "") {
  const { score, top_score: most } = game.board;
  byId("score").textContent = `Score ${score}/${most}${best}`;
  byId("clock").textContent = `· ${clockWords(secondsOf(game))}`;
}

events.addEventListener("change", () => {
  asking?.abort();
  asking = null;
  showScore();
  if (isOver()) showBest();
});

events.addEventListener("lost", showBest);

async function showBest() {
  if (asking || !mayPeek()) return;
  asking = new AbortController();
  const body = { rules: game.rules, number: game.number };
  const best = await search("best", body, asking.signal).catch(reasonOf);
  if (best.cards === undefined) return; // The loss has been explained without it.
  const cards = Math.max(best.cards, game.board.score);
  showScore(`, best possible ${best.is_optimal ? "" : "at least "}${cards}`);
}

// The clock runs from the first move, while the game is in play and has the player's attention.
setInterval(() => {
  if (!game.deal || !game.turns.length || game.isWon || isOver()) return;
  if (!document.hasFocus() || document.querySelector("dialog[open]")) return;
  addNote(game, { seconds: secondsOf(game) + 1 });
  byId("clock").textContent = `· ${clockWords(secondsOf(game))}`;
}, 1000);
