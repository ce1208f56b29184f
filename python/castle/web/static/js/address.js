// The page's address, which names the deal on the table.

import { spelledOut } from "./saves.js";

export function linkTo({ rules, number, daily }) {
  const query = { game: rules, deal: number, ...(daily && { daily: daily.date }) };
  return new URL(`?${new URLSearchParams(query)}`, location.href).href;
}

/** Its `rules` are null if it names only a number, and its `daily` names no player. */
export function linkedDeal() {
  const query = new URLSearchParams(location.search);
  if (!query.has("game") && !query.has("deal")) return null;
  const daily = query.has("daily") ? { date: query.get("daily") } : null;
  return spelledOut({ rules: query.get("game"), number: query.get("deal"), daily });
}
