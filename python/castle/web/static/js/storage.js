// The browser's storage, shared by every tab. Each key carries the version of its format.

const unsaved = new Map(); // What storage would not take lasts as long as the page.

export function attempt(action, fallback) {
  try {
    return action();
  } catch {
    return fallback; // Storage is full, forbidden or damaged.
  }
}

export const read = (key) =>
  unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key)), null);

/** False if the value will not outlast this page. */
export function write(key, value) {
  unsaved.set(key, value);
  return attempt(() => {
    localStorage.setItem(key, JSON.stringify(value));
    return unsaved.delete(key);
  }, false);
}

export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(key));
}

export function readAll(prefix) {
  const keys = new Set([...unsaved.keys(), ...attempt(() => Object.keys(localStorage), [])]);
  return [...keys].filter((key) => key.startsWith(prefix)).map(read);
}
