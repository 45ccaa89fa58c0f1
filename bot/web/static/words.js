// The page's words, from the tutor's catalogue.

const catalogue = await (await fetch("page/words.json")).json();

export const languages = Object.keys(catalogue);
export let language = "en";

export const nameOf = (code) => catalogue[code].language;

export const say = (key, slots = {}) =>
  catalogue[language][key].replace(/\{(\w+)\}/g, (_, name) => slots[name]);

export function speak(code) {
  language = document.documentElement.lang = code;
  for (const element of document.querySelectorAll("[data-text]")) {
    const text = say(element.dataset.text);
    if (element.textContent !== text) element.textContent = text;
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.dataset.label);
    if ("placeholder" in element) element.placeholder = element.ariaLabel;
    if (element.matches("button")) element.title = element.ariaLabel;
  }
}

// Many browsers are left in English, so that says less than the course's own language does.
export function browserLanguage() {
  const family = (code) => code.split("-")[0];
  return languages.find((code) => code !== "en" && family(code) === family(navigator.language));
}
