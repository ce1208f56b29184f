// Starting a deal: a new one, a chosen one, or the one in the page's address.

import { get, post } from "./api.js";
import { game, inTurn, resume, start } from "./game.js";
import { complain, whileSaying } from "./notice.js";
import { savedGames, settings } from "./storage.js";

/** The games that the server knows, once `openTable` has begun. */
export const games = [];

export const linkTo = ({ rules, number }) =>
  new URL(`?${new URLSearchParams({ game: rules, deal: number })}`, location.href).href;

function fetchDeal(rules, number) {
  const request = post("deal", { rules, number, winnable: settings.winnable });
  return whileSaying("Shuffling…", request);
}

export const deal = (rules, number = null) =>
  inTurn(async () => start(await fetchDeal(rules, number)));

export const newDeal = () => deal((game.deal ?? games[0]).rules).catch(complain);

/** The first of these that works: the deal in the address, the game last played, a new deal. */
export const openTable = () =>
  inTurn(async () => {
    games.push(...(await get("games")).games);
    const query = new URLSearchParams(location.search);
    const fresh = { rules: games[0].rules, number: null };
    const linked = { rules: query.get("game") ?? fresh.rules, number: query.get("deal") };
    const choices = [(query.has("game") || query.has("deal")) && linked, savedGames()[0], fresh];
    let failure = null;
    for (const { rules, number } of choices.filter(Boolean)) {
      try {
        await resume(await fetchDeal(rules, number));
        break;
      } catch (error) {
        failure ??= error;
      }
    }
    if (failure) throw failure;
  }).catch(complain);
