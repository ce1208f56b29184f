// Messages: one line under the board, and words for screen readers alone.

import { ApiError } from "./api.js";
import { byId, element } from "./dom.js";
import { sentence } from "./words.js";

/** `tone` is "plain", "hint" or "bad"; `actions` maps a button's label to what it does. */
export function notify(text, tone = "plain", actions = {}) {
  byId("notice").dataset.tone = tone;
  byId("notice-text").textContent = text;
  const buttons = Object.entries(actions).map(([label, action]) => {
    const button = element("button", { type: "button", class: "primary" }, label);
    button.addEventListener("click", () => action());
    return button;
  });
  byId("notice-actions").replaceChildren(...buttons);
}

export function clearNotice() {
  notify("");
  delete byId("notice").dataset.tone;
}

export function speak(text) {
  byId("spoken").textContent = text;
}

/** The sentence for a refusal. Any other error is a fault of the page, and is thrown on. */
export function reasonOf(error) {
  if (!(error instanceof ApiError)) throw error;
  return sentence(error.message);
}

export const complain = (error) => notify(reasonOf(error), "bad");

/** Wait for some work, and say so only if it takes long enough to notice. */
export async function whileSaying(text, work) {
  const timer = setTimeout(() => notify(text), 250);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (byId("notice-text").textContent === text) clearNotice();
  }
}
