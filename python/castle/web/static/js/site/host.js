// Sends the page's questions to the solver in a worker, and keeps the daily wins.
//
// The worker answers one at a time, and hears no message while it searches. Shared memory would
// need headers from the web host. So each question carries the address of a blob, which the search
// looks up now and then, and revoking the blob stops the search. The newest question goes first,
// so that no move waits on a search. The one that it stopped is put again afterwards.

import { readAll, remove, write } from "../storage.js";
import { showProgress } from "./progress.js";

const WON = "castle.won.1:";

export const hasAccounts = false;

const waiting = [];
const known = new Map(); // The page asks for the wins each minute, which must not stop a search.
let underWay = null;
let worker = start();
let isReady = false;

const refusal = (status, detail) => ({ status, answer: { detail } });
const FAILED = refusal(503, "the solver failed; try again");

function start() {
  showProgress(0);
  const started = new Worker(new URL("solver.js", import.meta.url));
  started.onerror = () => fail();
  started.onmessage = ({ data }) => {
    if ("loaded" in data) showProgress(data.loaded);
    else if ("reply" in data) finish(JSON.parse(data.reply));
    else if ("fault" in data) fail(data.fault);
    else begin();
  };
  return started;
}

function begin() {
  isReady = true;
  showProgress(null);
  next();
  // Only now, so that what it stores has been fetched already. A page on plain HTTP has none.
  navigator.serviceWorker?.register("../offline.js").catch(console.warn);
}

/** The next question gets a new worker. */
function fail(fault) {
  if (fault) console.error(fault);
  const [lost, reply] = isReady
    ? [[underWay], FAILED]
    : [waiting.splice(0), refusal(0, "the solver could not be loaded; are you online?")];
  worker.terminate();
  [worker, isReady, underWay] = [null, false, null];
  showProgress(null);
  for (const question of lost) question?.settle(reply);
  next();
}

function next() {
  if (underWay || !waiting.length) return;
  worker ??= start();
  if (!isReady) return;
  underWay = waiting.pop();
  Object.assign(underWay, { leave: URL.createObjectURL(new Blob()), isStopped: false });
  worker.postMessage({ question: textOf(underWay), leave: underWay.leave });
}

function textOf({ path, body }) {
  const [route, query] = path.split("?");
  return JSON.stringify({
    route,
    query: Object.fromEntries(new URLSearchParams(query)),
    body: body ?? null,
    today: new Date().toISOString().slice(0, 10),
    won: readAll(WON).filter((win) => win?.game && Date.parse(win.date)),
  });
}

function stop() {
  if (!underWay) return;
  underWay.isStopped = true;
  URL.revokeObjectURL(underWay.leave);
}

function finish(reply) {
  if (reply || !underWay.isStopped) underWay.settle(reply ?? FAILED);
  else if (!underWay.signal?.aborted) waiting.unshift(underWay);
  stop();
  underWay = null;
  next();
}

function ask(path, body, signal) {
  return new Promise((settle) => {
    const question = { path, body, signal, settle };
    signal?.addEventListener("abort", () => {
      if (question === underWay) stop();
      if (waiting.includes(question)) waiting.splice(waiting.indexOf(question), 1);
      settle(refusal(0, "the question was withdrawn"));
    });
    waiting.push(question);
    stop();
    next();
  });
}

async function wins() {
  const question = textOf({ path: "wins" });
  const reply = known.get(question) ?? (await ask("wins"));
  if (reply.status === 200) known.set(question, reply);
  return reply;
}

function keepWin({ game, date }) {
  const key = WON + JSON.stringify([game, date]);
  if (write(key, { game, date })) return true;
  remove(key); // So that the win goes on waiting to be recorded.
  return false;
}

export async function send(path, body, signal) {
  if (path === "wins") return wins();
  const reply = await ask(path, body, signal);
  const isWin = path === "daily" && reply.status === 200;
  if (!isWin || keepWin(reply.answer)) return reply;
  return refusal(503, "the browser's storage is full or forbidden");
}
