// What this browser remembers from one visit to the next. It may be set to remember nothing.

const PREFIX = "spyhop.";

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The choice still holds until the page is left.
  }
}
