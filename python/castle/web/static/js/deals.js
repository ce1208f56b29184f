// Starting a deal: a new one, a chosen one, or the one in the page's address.

import { get, post } from "./api.js";
import { events, game, inTurn, resume, start } from "./game.js";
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

function linkedDeal() {
  const query = new URLSearchParams(location.search);
  if (!query.has("game") && !query.has("deal")) return null;
  return { rules: query.get("game") ?? games[0].rules, number: query.get("deal") };
}

/** The first of these that works: the deal in the address, the game last played, a new deal. */
async function openBest() {
  const choices = [linkedDeal(), savedGames()[0], { rules: games[0].rules, number: null }];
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
}

export const openTable = () =>
  inTurn(async () => {
    games.push(...(await get("games")).games);
    await openBest();
  }).catch(complain);

// Each deal is an entry in the browser's history, so Back undoes a New deal pressed by mistake.
events.addEventListener("change", () => {
  const link = linkTo(game.deal);
  if (!history.state?.isDeal) history.replaceState({ isDeal: true }, "", link);
  else if (link !== location.href) history.pushState({ isDeal: true }, "", link);
});

addEventListener("popstate", () => inTurn(openBest).catch(complain));
