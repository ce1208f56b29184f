// Sends the page's questions to the server. The static site has site/host.js in its place.

const ANSWER_MS = 10_000;
const PULSE_MS = 3_000;
const SILENCE = {
  status: 0,
  answer: { detail: "the table does not answer; is castle play still running?" },
};

export const hasAccounts = true;

/** A search may take long, so it is waited for as long as the server answers other requests. */
export async function send(path, body, signal, isSearch) {
  const request = new AbortController();
  const giveUp = () => request.abort();
  let timer;
  function watch() {
    if (request.signal.aborted) return;
    const pulse = async () => ((await send("games")).status === 200 ? watch() : giveUp());
    timer = setTimeout(isSearch ? pulse : giveUp, isSearch ? PULSE_MS : ANSWER_MS);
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
  return !response || (response.ok && !answer) ? SILENCE : { status: response.status, answer };
}
