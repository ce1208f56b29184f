// Show me: plays the game out, by itself or step by step.

import { ask } from "./asking.js";
import { root } from "./board.js";
import { byId } from "./dom.js";
import { events, game, isOver, mayPeek, take, tryOut, undo } from "./game.js";
import { answering, explain } from "./hints.js";
import { clearMarks, markHint } from "./marks.js";
import { pause } from "./motion.js";
import { clearMessages, complain, offer } from "./notice.js";
import { inTurn, press } from "./queue.js";
import { hasUnknown } from "./saves.js";
import { stepMilliseconds } from "./settings.js";
import { moveWords } from "./words.js";

/** `ahead` and `behind` are the moves on each side of `board`. `playing` is null in a pause. */
let showing = null;

/** In a pause, name the next move and point at it, so that it can be copied on another table. */
function showNext(run) {
  const isPaused = run && !run.playing && run.board === game.board;
  const move = isPaused && game.board.legal_moves.find(({ text }) => text === run.ahead[0]);
  if (move) markHint(move);
  else if (byId("step-text").textContent) clearMarks();
  const count = move && run.route === "solution" ? ` ${run.ahead.length} to go.` : "";
  byId("step-text").textContent = move ? `Next: ${moveWords(move)}.${count}` : "";
}

function setShowing(run) {
  if (run !== showing) showing?.request.abort();
  showNext(run);
  showing = run;
  const button = byId("show-me");
  button.querySelector("span").textContent = run ? "Stop" : "Show me";
  button.querySelector("use").setAttribute("href", `icons.svg#${run ? "stop" : "play"}`);
  if (!run && byId("steps").contains(document.activeElement)) button.focus();
  byId("steps").hidden = !run;
  byId("step-pause").textContent = run?.playing ? "Pause" : "Play";
  byId("step-back").ariaDisabled = !run?.behind.length;
}

export const stopShowing = () => setShowing(null);

const isOn = (run) => showing === run && game.board === run.board && !game.board.is_won;

/** One step at a time. Show me ends if one fails, or if anything else has changed the game. */
function inOrder(run, step) {
  run.work = run.work.then(async () => {
    const goesOn = isOn(run) && (await step(run).catch(complain)) && isOn(run);
    if (showing === run) setShowing(goesOn ? run : null);
    return goesOn;
  });
  return run.work;
}

/** Advice reaches only to the next new card, so it is asked for again and again. */
async function lookAhead(run) {
  if (run.ahead.length) return true;
  const answer = await ask(run.route, run.request.signal);
  if (!answer) return false;
  if (answer.verdict === "lost" || !answer.moves.length) return explain(run.route, answer);
  run.ahead = answer.moves;
  return true;
}

async function forward(run) {
  if (!(await lookAhead(run))) return false;
  return inTurn(async () => {
    const [move] = run.ahead;
    if (
      !(
        isOn(run) && (await take((await tryOut({ move, safe_up: false })).steps, { isShown: true }))
      )
    )
      return false;
    run.behind.push(run.ahead.shift());
    run.board = game.board;
    return true;
  });
}

async function back(run) {
  if (!run.behind.length) return true;
  if (!(await undo())) return false;
  run.ahead.unshift(run.behind.pop());
  run.board = game.board;
  return true;
}

async function play(run) {
  const turn = Symbol();
  run.playing = turn;
  setShowing(run);
  const step = async () => run.playing !== turn || forward(run);
  while (run.playing === turn && (await inOrder(run, step))) await pause(stepMilliseconds());
}

function halt(step = async () => true) {
  if (!showing) return;
  showing.playing = null;
  setShowing(showing);
  inOrder(showing, step);
}

function begin(route) {
  const run = { route, request: new AbortController(), ahead: [], behind: [] };
  // It starts from where the presses before it lead.
  run.work = press(() => {
    run.board = game.board;
  });
  return run;
}

const show = (route) => play(begin(route));

/** Show the win in a pause, before its first move. */
function stepThrough() {
  clearMessages();
  setShowing(begin("solution"));
  halt(lookAhead);
  byId("step-forward").focus();
}

/** Play the game out, or stop doing so. */
export function showMe() {
  if (showing) return stopShowing();
  if (game.board.is_won || isOver()) return;
  if (mayPeek()) return show("solution");
  if (hasUnknown(game)) return show("advice");
  const ways = {
    "Play without peeking": answering(() => show("advice")),
    "Peek and show me": answering(() => show("solution")),
  };
  offer("A sure win needs the cards that you have not seen.", ways, "plain");
}

byId("step-back").addEventListener("click", () => halt(back));
byId("step-forward").addEventListener("click", () => halt(forward));
byId("step-pause").addEventListener("click", () => (showing.playing ? halt() : play(showing)));
events.addEventListener("step-through", stepThrough);
root.addEventListener("hinting", stopShowing);
events.addEventListener("change", () => showing && inOrder(showing, async () => true));
