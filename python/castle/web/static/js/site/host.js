// Sends the page's questions to the solver in a worker, and keeps the daily wins.
//
// The worker answers one at a time, and hears no message while it searches. Shared memory would
// need headers from the web host. So each question carries the address of a blob, which the search
// looks up now and then, and revoking the blob stops the search. A move goes before any search,
// and a new search before an older one. One that had to make way is put again afterwards.

import { attempt, readAll, remove, write } from "../storage.js";
import { showProgress } from "./progress.js";

const WON = "castle.won.1:";
const STALL_MS = 30_000;

export const hasAccounts = false;

const refusal = (status, detail) => ({ status, answer: { detail } });
const NOT_LOADED = refusal(0, "the solver could not be loaded; are you online?");
const NOT_STARTED = refusal(0, "this browser could not start the solver; it needs WebAssembly");
const FAILED = refusal(503, "the solver failed; try again");

const open = new Set(); // The questions that are still wanted, the oldest first.
const known = new Map();
let underWay = null;
let worker = null;
let failure = null; // What to say if the worker fails now.
let stall;

function start() {
  worker = new Worker(new URL("solver.js", import.meta.url));
  worker.onerror = ({ message }) => fail(message);
  worker.onmessage = ({ data }) => {
    if ("loaded" in data) reach(NOT_LOADED, data.loaded);
    else if ("hasCome" in data) reach(NOT_STARTED, 1);
    else if ("reply" in data) finish(JSON.parse(data.reply));
    else if ("fault" in data) fail(data.fault);
    else begin();
  };
  reach(NOT_LOADED, 0);
}

/** Note how far the worker has got, by what would be said of its failure. */
function reach(stage, share = null) {
  failure = stage;
  showProgress(share);
  clearTimeout(stall);
  if (stage === NOT_LOADED) stall = setTimeout(fail, STALL_MS, "the download stalled");
}

function begin() {
  reach(FAILED);
  next();
  // Only now, so that what it stores has been fetched already. A page on plain HTTP has none.
  attempt(() => navigator.serviceWorker.register("../offline.js").catch(console.warn));
}

/** The next question gets a new worker. */
function fail(fault) {
  console.error(fault);
  for (const question of failure === FAILED ? [underWay] : open) question?.settle(failure);
  worker?.terminate();
  worker = underWay = null;
  reach(null);
  next();
}

function next() {
  if (underWay || !open.size) return;
  if (!worker) start();
  if (failure !== FAILED) return;
  underWay = [...open].findLast(({ isSearch }) => !isSearch) ?? [...open].at(-1);
  Object.assign(underWay, { leave: URL.createObjectURL(new Blob()), isStopped: false });
  worker.postMessage({ question: textOf(underWay), leave: underWay.leave });
}

const dayOf = (time) => time.toJSON()?.slice(0, 10);
const isWin = (win) => win?.game && win.date && dayOf(new Date(win.date)) === win.date;

function textOf({ path, body }) {
  const [route, query] = path.split("?");
  return JSON.stringify({
    route,
    query: Object.fromEntries(new URLSearchParams(query)),
    body: body ?? null,
    today: dayOf(new Date()),
    won: readAll(WON).filter(isWin),
  });
}

function stop() {
  if (!underWay) return;
  underWay.isStopped = true;
  URL.revokeObjectURL(underWay.leave);
}

function finish(reply) {
  if (reply || !underWay.isStopped) underWay.settle(reply ?? FAILED);
  stop();
  underWay = null;
  next();
}

function ask(path, body, signal, isSearch) {
  return new Promise((resolve) => {
    const question = { path, body, isSearch, settle };
    function settle(reply) {
      open.delete(question);
      resolve(reply);
    }
    signal?.addEventListener("abort", () => {
      if (question === underWay) stop();
      settle(refusal(0, "the question was withdrawn"));
    });
    open.add(question);
    stop();
    next();
  });
}

/** For what the page asks again and again by the clock, which must not stop a search each time. */
async function askOnce(path, body) {
  const question = textOf({ path, body });
  const reply = known.get(question) ?? (await ask(path, body));
  if (reply.status === 200) known.set(question, reply);
  return reply;
}

function keepWin({ game, date }) {
  const key = WON + JSON.stringify([game, date]);
  if (write(key, { game, date })) return true;
  remove(key); // So that the win goes on waiting to be recorded.
  return false;
}

export async function send(path, body, signal, isSearch) {
  if (path === "wins") return askOnce(path);
  if (path !== "daily") return ask(path, body, signal, isSearch);
  const reply = await askOnce(path, body);
  if (reply.status !== 200 || keepWin(reply.answer)) return reply;
  return refusal(503, "the browser's storage is full or forbidden");
}

start();
