// Signing in, the daily board and the streak.

import { get, post } from "./api.js";
import { fillGames } from "./deal-menu.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { events, game, inTurn, position, resume, update } from "./game.js";
import { complain, notify, reasonOf } from "./notice.js";
import { counted } from "./words.js";

const signInForm = byId("sign-in-form");
const dailyForm = byId("daily-form");

function showStreak(streak) {
  byId("streak").hidden = !streak;
  byId("streak").textContent = streak;
  byId("daily").ariaLabel = streak ? `Daily, streak of ${counted(streak, "day")}` : null;
  byId("daily-streak").textContent = streak
    ? `Your streak: ${counted(streak, "day")}`
    : "Win today to start a streak";
}

function showPlayer({ name, streak }) {
  byId("player-name").textContent = name;
  showStreak(streak);
  return name;
}

export const loadPlayer = async () => showPlayer(await get("player"));

function openDaily() {
  fillGames(dailyForm.elements.game);
  openDialog("daily-dialog");
}

/** Sending a win twice does no harm, so a reload or a sign-in makes up for one that failed. */
async function recordWin() {
  const { board, deal, daily: date } = game;
  byId("won-daily").textContent = "";
  if (!date || !board.is_won) return;
  const text = await post("daily", { game: deal.rules, date, moves: position().moves }).then(
    ({ streak }) => {
      showStreak(streak);
      return `Daily win recorded. Your streak: ${counted(streak, "day")}.`;
    },
    (error) => `Not recorded. ${reasonOf(error)}`,
  );
  if (game.board === board) byId("won-daily").textContent = text;
}

events.addEventListener("change", recordWin);

byId("daily").addEventListener("click", () =>
  loadPlayer().then((name) => (name ? openDaily() : openDialog("sign-in-dialog")), complain),
);

onSubmit(signInForm, async (button) => {
  showPlayer(await post(button.value, Object.fromEntries(new FormData(signInForm))));
  signInForm.reset();
  byId("sign-in-dialog").close();
  await recordWin();
  openDaily();
});

onSubmit(dailyForm, async () => {
  const deal = await get(`daily?${new URLSearchParams(new FormData(dailyForm))}`);
  if (!byId("daily-dialog").open) return; // The player has tired of waiting.
  showStreak(deal.streak);
  await inTurn(() => resume(deal, deal.date));
  if (deal.won && !game.board.is_won) notify("You have already won this board today.");
});

byId("sign-out").addEventListener("click", () => {
  byId("daily-dialog").close();
  inTurn(async () => {
    showPlayer(await post("sign-out"));
    update({ daily: null });
    notify("Signed out.");
  }).catch(complain);
});
