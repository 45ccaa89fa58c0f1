// Joins the parts, and keeps the screen in step with the open thread.

import { request } from "./api.js";
import { giveBack, offerFocus, startComposer } from "./composer.js";
import { find } from "./dom.js";
import { choiceViews, studentView, tutorView } from "./entries.js";
import { recall, remember } from "./memory.js";
import { removeThread, savedThreads, Thread } from "./thread.js";
import { showWelcome } from "./welcome.js";
import { browserLanguage, language, languages, nameOf, say, speak } from "./words.js";

const RETRY_MS = 3000;

const views = new Map(); // by entry: its element, and the fault that it was drawn with
let thread;
let choicesOf; // the reply whose choices are on offer
let warning = "";
let chosenLanguage = recall("language") ?? browserLanguage();

speak(chosenLanguage ?? "en");
const site = await loadSite();

async function loadSite() {
  for (;;) {
    try {
      return await request("courses");
    } catch {
      find("#subtitle").textContent = say("reconnecting");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function courseCalled(id) {
  return site.courses.find((course) => course.id === id) ?? courseCalled(site.default);
}

function open(saved = { course: courseCalled(recall("course")).id }) {
  thread?.close();
  thread = new Thread(saved, show);
  remember("open", thread.key);
  views.clear();
  find("#log").replaceChildren();
  show();
  thread.listen();
}

function tell(fields, photo) {
  warning = "";
  thread.say(fields, photo);
  offerFocus();
}

function show() {
  const course = courseCalled(thread.course);
  const isEmpty = !thread.entries.length;
  speak(thread.lastReply?.language ?? chosenLanguage ?? course.language);
  find("#subtitle").textContent = course.name;
  find("#welcome").hidden = find("#language").hidden = !isEmpty;
  find("#new-thread").hidden = isEmpty;
  find("#thinking > span").hidden = !thread.busy;
  find("#add-photo").disabled = thread.busy;
  showNotice();
  showChoices();
  const newest = showEntries();
  if (isEmpty) {
    Object.assign(find("#language"), { lang: nextLanguage(), textContent: nameOf(nextLanguage()) });
    showWelcome(site, course, { ask: (message) => tell({ message }), resume: open });
  } else if (newest) {
    // The browser stops at the end, so only a reply taller than the screen lands at the top.
    newest.scrollIntoView({ block: "start" });
  }
}

// Touches only what changed, or a screen reader would read everything again.
function showEntries() {
  let newest;
  for (const [entry, { element }] of views) {
    if (!thread.entries.includes(entry)) element.remove();
  }
  for (const entry of thread.entries) {
    const fault = ["sending", "sent"].includes(entry.state) ? null : entry.state;
    const old = views.get(entry);
    if (old && old.fault === fault) continue;
    newest = entry.mine ? viewOfMine(entry) : tutorView(entry);
    if (old) old.element.replaceWith(newest);
    else find("#log").append(newest);
    views.set(entry, { element: newest, fault });
  }
  return newest;
}

function viewOfMine(entry) {
  return studentView(entry, thread.photos.get(entry.id), {
    retry() {
      thread.send(entry);
      offerFocus();
    },
    edit() {
      giveBack(entry.message);
      thread.withdraw(entry);
    },
  });
}

function showChoices() {
  const last = thread.entries.at(-1);
  const reply = last && !last.mine ? last : null;
  if (reply !== choicesOf) find("#choices").replaceChildren(...(reply ? choiceViews(reply, tell) : []));
  choicesOf = reply;
}

function showNotice() {
  const text = warning || (thread.trouble ? say(thread.trouble) : "");
  if (find("#notice").textContent !== text) find("#notice").textContent = text;
}

// The server knows a visitor only by their threads, so these are all that it holds on them.
async function forget() {
  const threads = savedThreads();
  if (!confirm(say("forget-preview", { threads: threads.length }))) return;
  try {
    for (const { key, id } of threads) {
      if (id) await request(`threads/${id}/forget`, {});
      removeThread(key);
    }
    warning = say("forget-done");
  } catch {
    warning = say("offline");
  }
  chosenLanguage = language;
  open();
}

function nextLanguage() {
  return languages[(languages.indexOf(language) + 1) % languages.length];
}

find("#forget").onclick = forget;
find("#language").onclick = () => {
  remember("language", (chosenLanguage = nextLanguage()));
  show();
};
find("#course").onchange = ({ target }) => {
  remember("course", (thread.course = target.value));
  show();
};
find("#new-thread").onclick = () => {
  chosenLanguage = language;
  open();
  find("main").scrollTop = 0;
  offerFocus();
};
document.addEventListener("visibilitychange", () => thread.listen());
addEventListener("online", () => thread.listen());
// Another tab has added to this thread.
addEventListener("storage", () => {
  const saved = savedThreads().find(({ key }) => key === thread.key);
  if (saved && saved.entries.at(-1).id !== thread.entries.at(-1)?.id) open(saved);
});

startComposer(site.max_message_length, {
  sendText: (message) => (message.trim() === "/forget" ? forget() : tell({ message })),
  sendPhoto: (photo) => tell({}, photo),
  warn(text) {
    warning = text;
    showNotice();
  },
});
open(savedThreads().find(({ key }) => key === recall("open")));
offerFocus();
