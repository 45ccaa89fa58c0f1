// The list of this device's threads, and which of them have a reply that has not been seen.

import { request } from "./api.js";
import { button, find, make } from "./dom.js";
import { lastReply, savedThreads } from "./saved.js";
import { language, say } from "./words.js";

const THREADS_AT_FIRST = 5;
const THREADS_ASKED_AFTER = 200; // the most that the server takes at once
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

let unread = {}; // by the thread's id
let limit = THREADS_AT_FIRST;

// True if the list has to be drawn again.
export async function checkUnread() {
  const threads = savedThreads().filter(({ id }) => id).slice(0, THREADS_ASKED_AFTER);
  if (!threads.length) return false;
  const after = Object.fromEntries(threads.map((saved) => [saved.id, lastReply(saved)?.id ?? ""]));
  const known = JSON.stringify(unread);
  ({ unread } = await request("unread", { after }).catch(() => ({ unread })));
  return JSON.stringify(unread) !== known;
}

export function markRead({ id }) {
  delete unread[id];
}

export function showEarlier(courses, actions) {
  const threads = savedThreads().sort((one, other) => (other.id in unread) - (one.id in unread));
  const rows = threads.slice(0, limit).map((saved) => row(saved, courses, actions));
  find("#earlier").hidden = !rows.length;
  find("#earlier ul").replaceChildren(...rows);
  Object.assign(find("#more-threads"), {
    hidden: threads.length <= limit,
    textContent: say("more", { count: threads.length - limit }),
    onclick() {
      limit = Infinity;
      showEarlier(courses, actions);
      find("#earlier ul").children[THREADS_AT_FIRST].firstChild.focus();
    },
  });
}

function row(saved, courses, { resume, remove }) {
  const said = saved.entries.filter(({ message, button }) => message && !button);
  const title = said[0]?.label ?? said[0]?.message ?? say(saved.entries.length ? "photo" : "new-thread");
  const news = unread[saved.id];
  const earned = saved.entries.findLast(({ badge }) => badge)?.verified_answer;
  const facts = [
    saved.at && new Date(saved.at).toLocaleString(language, WHEN),
    courses.length > 1 && courses.find(({ id }) => id === saved.course)?.name,
    earned ? `✓ ${earned}` : said.slice(1).at(-1)?.message,
  ];
  const view = button(
    "row thread",
    () => resume(saved.key),
    news && make("mark", {}, say(news.from_staff ? "unread-from-ta" : "unread")),
    make("span", {}, title),
    make("small", {}, facts.filter(Boolean).join(" · ")),
  );
  const cross = button("remove", () => remove(saved.key, title), "×");
  cross.title = say("remove");
  cross.ariaLabel = `${say("remove")}: ${title}`;
  return make("li", {}, view, cross);
}
