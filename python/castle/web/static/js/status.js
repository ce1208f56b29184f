// Keeps everything round the board true to the game: titles, buttons, won and stuck.

import { games } from "./deals.js";
import { byId } from "./dom.js";
import { events, game, position } from "./game.js";
import { offerWayBack } from "./hints.js";
import { counted, variationWords } from "./words.js";

function details({ deal, board, daily }) {
  const { variations } = deal;
  const usual = games.find((preset) => preset.game === deal.game).variations;
  return [
    variations?.passes > 1 && `pass ${board.pass_number} of ${variations.passes}`,
    daily ? `Daily ${daily}` : `Deal ${deal.number}`,
    ...(variations ? variationWords(variations, usual) : []),
  ].filter(Boolean);
}

events.addEventListener("change", () => {
  const { deal, board, played, turns } = game;
  const moves = counted(position().moves.length, "move");
  document.title = byId("title").textContent = deal.title;
  byId("move-count").textContent = moves;
  byId("subtitle").textContent = `· ${details(game).join(" · ")}`;

  // Not `disabled`, which would drop the keyboard's focus.
  byId("undo").ariaDisabled = byId("restart").ariaDisabled = played === 0;
  byId("redo").ariaDisabled = played === turns.length;
  byId("hint").ariaDisabled = byId("show-me").ariaDisabled = board.is_won;

  byId("won").hidden = !board.is_won;
  byId("won-detail").textContent = `${deal.title} in ${moves}`;
  if (board.is_won) byId("won").focus();
  if (board.is_stuck) offerWayBack("Stuck: no move is left.");
});
