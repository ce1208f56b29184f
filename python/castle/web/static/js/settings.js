// The switches. They are read afresh each time, so that no tab undoes another's change.

import { byId } from "./dom.js";
import { read, write } from "./storage.js";

const KEY = "castle.settings.1";
const USUAL = { autoplay: true, auto_complete: true, winnable: true, warn: false };

export function setting(name) {
  const value = read(KEY)?.[name];
  return typeof value === "boolean" ? value : USUAL[name];
}

for (const name of Object.keys(USUAL)) {
  const box = byId(name.replace("_", "-"));
  const show = () => {
    box.checked = setting(name);
  };
  for (const type of ["storage", "pageshow"]) addEventListener(type, show);
  box.addEventListener("change", () => write(KEY, { ...read(KEY), [name]: box.checked }));
  show();
}
