// What every dialog shares: opening, closing, and showing why a form was refused.

import { byId } from "./dom.js";
import { reasonOf } from "./notice.js";

export function openDialog(id) {
  byId(id).querySelector(".error")?.replaceChildren();
  byId(id).showModal();
}

/** Run a form's action. The dialog closes if it succeeds, and shows the reason if not. */
export function onSubmit(form, action) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = true;
    form.querySelector(".error").replaceChildren();
    try {
      await action(event.submitter);
      form.closest("dialog").close();
    } catch (error) {
      form.querySelector(".error").textContent = reasonOf(error);
    } finally {
      form.ariaBusy = false;
    }
  });
}

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
