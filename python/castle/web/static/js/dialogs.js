// What every dialog shares: opening, closing, and showing why a form was refused.

import { byId, focusTable } from "./dom.js";
import { reasonOf } from "./notice.js";

export function openDialog(id) {
  byId(id).querySelector(".error")?.replaceChildren();
  byId(id).showModal();
}

/**
 * Run a form's action, which gets the button and a signal that closing the dialog aborts. The
 * dialog closes if it succeeds, and shows the reason, in `wordsOf` it, if not.
 */
export function onSubmit(form, action, wordsOf = reasonOf) {
  const [dialog, error] = [form.closest("dialog"), form.querySelector(".error")];
  let running = null;
  function settle(next = null) {
    running = next;
    form.ariaBusy = next !== null;
  }

  dialog.addEventListener("close", () => {
    running?.abort();
    settle();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (running) return;
    settle(new AbortController());
    const { signal } = running;
    error.replaceChildren();
    try {
      await action(event.submitter, signal);
      if (signal.aborted || !dialog.open) return;
      dialog.close();
      focusTable();
    } catch (failure) {
      if (signal.aborted) return;
      error.textContent = wordsOf(failure);
      error.scrollIntoView({ block: "center" });
    } finally {
      if (!signal.aborted) settle();
    }
  });
}

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

// The browser hands the focus back to what opened a dialog, which may be gone.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    const { activeElement, body } = document;
    if (activeElement === body || activeElement.closest("dialog:not([open])")) focusTable();
  });
}
