// After a win: the fewest moves that the solver can win this deal in.

import { search } from "./api.js";
import { byId } from "./dom.js";
import { events, game } from "./game.js";
import { reasonOf } from "./notice.js";
import { movesOf } from "./saves.js";

let asking = new AbortController();

function words({ par, is_optimal: isOptimal }, moves) {
  if (par === null) return "";
  if (moves < par) return `That beats par, which is ${par}.`;
  if (moves === par) return isOptimal ? "That is par, and no win is shorter." : "That is par.";
  return isOptimal ? `Par is ${par}, and no win is shorter.` : `Par is ${par}.`;
}

events.addEventListener("change", async () => {
  asking.abort();
  const line = byId("won-par");
  line.textContent = game.board.is_won ? "Working out par…" : "";
  if (!game.board.is_won) return;
  asking = new AbortController();
  const { signal } = asking;
  try {
    const answer = await search("par", { rules: game.rules, number: game.number }, signal);
    line.textContent = words(answer, movesOf(game).length);
  } catch (error) {
    if (!signal.aborted) line.textContent = `No par. ${reasonOf(error)}`;
  }
});
