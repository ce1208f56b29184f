// What the browser keeps: the settings, and the games last played. The keys carry a version.

const SETTINGS = "castle.settings.1";
const GAMES = "castle.games.1";
const MOST_GAMES = 20;

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The game goes on, and the address still names the deal.
  }
}

export const settings = { autoplay: true, auto_complete: true, winnable: true };
for (const name of Object.keys(settings)) settings[name] = read(SETTINGS)?.[name] !== false;

export function changeSetting(name, value) {
  settings[name] = value;
  write(SETTINGS, settings);
}

const isGame = (game) =>
  typeof game?.rules === "string" &&
  typeof game.number === "string" &&
  Array.isArray(game.turns) &&
  game.turns.every(Array.isArray) &&
  Number.isInteger(game.played) &&
  game.played >= 0 &&
  game.played <= game.turns.length;

const isSameDeal = (one, other) => one.rules === other.rules && one.number === other.number;

/** The latest first. */
export function savedGames() {
  const games = read(GAMES);
  return Array.isArray(games) ? games.filter(isGame) : [];
}

export const savedGame = (deal) => savedGames().find((game) => isSameDeal(game, deal));

export function saveGame(game) {
  const others = savedGames().filter((other) => !isSameDeal(other, game));
  // A deal that was only looked at must not push out one that was played.
  write(GAMES, [game, ...others.filter((other) => other.turns.length)].slice(0, MOST_GAMES));
}
