// Asks the table. A refusal becomes an ApiError whose message can be shown to the player.

import { send } from "./host.js";

export class ApiError extends Error {
  /** `status` is 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may well work later. */
  get isPassing() {
    return this.status === 0 || this.status >= 500;
  }
}

export const isCancelled = (error) => error.name === "AbortError";

async function call(path, body, signal, isSearch) {
  signal?.throwIfAborted();
  const { status, answer } = await send(path, body, signal, isSearch);
  signal?.throwIfAborted();
  if (status === 200) return answer;
  throw new ApiError(answer?.detail ?? `the table failed (${status})`, status);
}

export const get = (path) => call(path);
export const post = (path, body = {}, signal = null) => call(path, body, signal);
export const search = (path, body, signal = null) => call(path, body, signal, true);
