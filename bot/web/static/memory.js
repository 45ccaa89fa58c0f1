// What outlives a reload. With storage blocked, it lasts only as long as the page.

const PREFIX = "tutorgate:1:"; // the number is the format's version

const shelf = (() => {
  try {
    return localStorage ?? {};
  } catch {
    return {};
  }
})();

export const recall = (name) => JSON.parse(shelf[PREFIX + name] ?? null);

export const names = () =>
  Object.keys(shelf).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));

// False if there is no room. An empty value leaves nothing behind.
export function remember(name, value) {
  try {
    if (value) shelf[PREFIX + name] = JSON.stringify(value);
    else delete shelf[PREFIX + name];
    return true;
  } catch {
    return false;
  }
}
