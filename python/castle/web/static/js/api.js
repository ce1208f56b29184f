// Calls the server. A refusal becomes an ApiError whose message can be shown to the player.

const ANSWER_MS = 10_000;
const PULSE_MS = 3_000;

export class ApiError extends Error {
  /** `status` is 0 if the server gave no answer. */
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

/** A search may take long, so it is waited for as long as the server answers other requests. */
async function call(path, body, signal, isSearch) {
  signal?.throwIfAborted();
  const request = new AbortController();
  const giveUp = () => request.abort();
  let timer;
  function watch() {
    if (request.signal.aborted) return;
    const check = isSearch ? () => get("games").then(watch, giveUp) : giveUp;
    timer = setTimeout(check, isSearch ? PULSE_MS : ANSWER_MS);
  }
  watch();
  signal?.addEventListener("abort", giveUp);

  const json = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, { ...json, signal: request.signal }).catch(() => {});
  const answer = await response?.json().catch(() => {});
  clearTimeout(timer);
  giveUp();

  signal?.throwIfAborted();
  if (response?.ok && answer) return answer;
  if (!response || response.ok) {
    throw new ApiError("the table does not answer; is castle play still running?", 0);
  }
  throw new ApiError(answer?.detail ?? `the table failed (${response.status})`, response.status);
}

export const get = (path) => call(path);
export const post = (path, body = {}, signal = null) => call(path, body, signal);
export const search = (path, body, signal = null) => call(path, body, signal, true);
