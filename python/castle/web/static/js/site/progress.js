// What the table shows while the solver loads.

import { byId, element } from "../dom.js";

const words = element("span");
const bar = element("progress");
const box = element("label", { id: "loading" }, words, bar);

/** `share` is how much has arrived, from 0 to 1, or null once there is nothing to wait for. */
export function showProgress(share) {
  if (share === null) return box.remove();
  words.textContent = share < 1 ? "Loading the solver…" : "Starting the solver…";
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
  if (!box.isConnected) byId("felt").append(box);
}
