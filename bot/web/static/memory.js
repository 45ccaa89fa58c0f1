// What outlives a reload. With storage blocked or full, the page works on and remembers less.

const PREFIX = "tutorgate:1:"; // the number is the format's version

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch (error) {
    console.warn("The browser would not store this.", error);
  }
}
