// Signing in and out, the daily board and the streak.

import { post } from "./api.js";
import { fillGames } from "./choose.js";
import { anyDeal, awaitedDaily, openDeal } from "./deals.js";
import { onSubmit, openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { events, game } from "./game.js";
import { hasAccounts } from "./host.js";
import { complain, notify, offer, reasonOf, whileSaying } from "./notice.js";
import { hasExpired, hasWon, isOurs, loadPlayer, player, playerEvents } from "./player.js";
import { attempt } from "./storage.js";
import { counted } from "./words.js";

const DAY_CHECK_MS = 60_000;

const signInForm = byId("sign-in-form");
const dailyForm = byId("daily-form");
const otherTabs = attempt(() => new BroadcastChannel("castle.sign-in")); // It counts as storage.

let lastToday = null;

for (const part of dailyForm.querySelectorAll("[data-account]")) part.hidden = !hasAccounts;

function showPlayer() {
  const { name, streak } = player;
  byId("player-name").textContent = name;
  byId("streak").hidden = !streak;
  byId("streak").textContent = streak;
  byId("daily").ariaLabel = streak ? `Daily, streak of ${counted(streak, "day")}` : null;
  byId("daily-streak").textContent = streak
    ? `Your streak: ${counted(streak, "day")}`
    : "Win today to start a streak";
}

const openToday = (rules, signal) => openDeal({ rules, daily: {} }, signal);

function pointToToday() {
  const { rules, daily } = game;
  if (!daily) return;
  const isDone = hasWon(rules, player.today);
  const play = () => openToday(rules).catch(complain);
  if (hasExpired(rules, daily.date) && !game.isWon) {
    const text = `This daily is from ${daily.date}, so a win no longer counts for your streak.`;
    offer(text, isDone ? {} : { "Play today's": play });
  } else if (daily.date < player.today && !isDone) {
    notify(`This daily is from ${daily.date}. Today's is waiting.`, "plain", { "Play it": play });
  } else if (daily.date === player.today && isDone && !game.isWon) {
    notify("You have already won this board today.");
  }
}

/** Take another player's daily off the table. It stays saved for them. */
async function leaveDaily() {
  if (isOurs(game)) return;
  const owner = game.daily.player;
  await openDeal(anyDeal());
  notify(`Signed out. The daily game is kept for ${owner}.`);
}

function showDaily() {
  fillGames(dailyForm.elements.game, awaitedDaily());
  openDialog("daily-dialog");
}

export async function chooseDaily() {
  try {
    await whileSaying("Waiting for the table…", loadPlayer());
    if (player.name) showDaily();
    else openDialog("sign-in-dialog");
  } catch (error) {
    complain(error);
  }
}

async function changeSignIn(route, body) {
  await post(route, body);
  otherTabs?.postMessage(route);
  await loadPlayer();
}

onSubmit(signInForm, async (button, signal) => {
  await changeSignIn(button.value, Object.fromEntries(new FormData(signInForm)));
  if (signal.aborted) return;
  byId("sign-in-dialog").close();
  showDaily();
});

byId("sign-in-dialog").addEventListener("close", () => signInForm.reset());

onSubmit(dailyForm, async (button, signal) => {
  if (button.value !== "sign-out") return openToday(dailyForm.elements.game.value, signal);
  await changeSignIn("sign-out");
  notify("Signed out.");
  await leaveDaily();
});

otherTabs?.addEventListener("message", () => loadPlayer().then(leaveDaily).catch(complain));
events.addEventListener("dealt", pointToToday);

playerEvents.addEventListener("change", () => {
  showPlayer();
  // A sign-in that merely ran out leaves the board: its win is kept until the player is back.
  if (player.name) leaveDaily().catch(complain);
  if (player.today !== lastToday) pointToToday();
  lastToday = player.today;
});

function checkDay() {
  if (!document.hidden && player.name) loadPlayer().catch(reasonOf);
}

// The day may turn during a game, or while the tab is out of sight.
document.addEventListener("visibilitychange", checkDay);
setInterval(() => game.daily && checkDay(), DAY_CHECK_MS);
