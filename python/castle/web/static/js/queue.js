// Runs tasks one at a time, so that quick presses are neither lost nor played on a stale board.

import { draw, root } from "./board.js";

const STALL_MS = 5_000;

let queue = Promise.resolve();
let waiting = 0;
let stalls = 0;

async function run(task) {
  const started = performance.now();
  try {
    return await task();
  } catch (error) {
    if (error.status === 0) stalls += 1;
    throw error;
  } finally {
    if (performance.now() - started > STALL_MS) stalls += 1;
    waiting -= 1;
    root.ariaBusy = waiting > 0;
  }
}

export function inTurn(task) {
  waiting += 1;
  root.ariaBusy = true;
  const result = queue.then(() => run(task));
  queue = result.catch(() => {});
  return result;
}

/** A player's press. It is dropped if the table stalls first, since it is no longer expected. */
export function press(task) {
  const before = stalls;
  return inTurn(() => (stalls === before ? task() : draw()));
}
