// Who is signed in, and what the server has on record for them.

import { get } from "./api.js";

/** `wins` lists the games won on each date, and `today` is the server's. */
export const player = { name: null, streak: 0, today: null, wins: {} };

/** Sends "change" whenever the server has been asked. */
export const playerEvents = new EventTarget();

let asked = 0;
let heard = 0;

export async function loadPlayer() {
  const question = ++asked;
  const answer = await get("wins");
  if (question < heard) return; // A later answer has overtaken it.
  heard = question;
  Object.assign(player, answer);
  playerEvents.dispatchEvent(new Event("change"));
}

export const hasWon = (rules, date) => player.wins[date]?.includes(rules) ?? false;

/** Whether this player may see a game. */
export const isOurs = ({ daily }) => !daily || daily.player === player.name;
