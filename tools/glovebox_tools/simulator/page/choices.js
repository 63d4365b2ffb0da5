// What this browser remembers about the page itself. With storage blocked, it lasts until the tab is closed.
const PREFIX = `glovebox:${new URL("..", import.meta.url).pathname}:`;
const unstored = new Map();

export function recall(name) {
  try {
    return unstored.get(name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    unstored.set(name, value);
  }
}
