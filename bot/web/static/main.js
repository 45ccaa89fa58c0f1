// Joins the parts, and keeps the screen in step with the open thread.

import { request } from "./api.js";
import { giveBack, offerFocus, startComposer, takeDraft } from "./composer.js";
import { find } from "./dom.js";
import { checkUnread, markRead, showEarlier } from "./earlier.js";
import { choiceViews, studentView, tutorView } from "./entries.js";
import { names, recall, remember } from "./memory.js";
import { adoptListedThreads, deleteThread, savedThread, savedThreads } from "./saved.js";
import { Thread } from "./thread.js";
import { showWelcome } from "./welcome.js";
import { browserLanguage, language, languages, nameOf, say, speak } from "./words.js";

const RETRY_MS = 3000;
const UNREAD_POLL_MS = 20_000;

const otherTabs = new BroadcastChannel("tutorgate:forgotten");
const visited = new Map(); // threads by key: one that was left may still be sending
const views = new Map(); // by entry's id: its element, and the fault that it was drawn with
let thread;
let choicesOf; // the id of the reply whose choices are on offer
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

// With no key, or that of a deleted thread, this opens an empty one.
function open(key) {
  const saved = savedThread(key);
  thread?.watch(null);
  thread = (saved && visited.get(key)) ?? new Thread(saved ?? { course: courseCalled(recall("course")).id });
  visited.set(thread.key, thread);
  history.replaceState(saved && key, "");
  markRead(thread);
  views.clear();
  find("#log").replaceChildren();
  find("main").scrollTop = 0;
  thread.catchUp();
  show();
  thread.watch({ changed: show, arrivedAfterAll });
  lookForUnread();
}

// Back then returns to where the student was.
function go(key) {
  warning = "";
  history.pushState(null, "");
  open(key);
}

function tell(fields, photo) {
  warning = "";
  if (history.state !== thread.key) history.pushState(thread.key, "");
  thread.say(fields, photo);
  offerFocus();
}

// The same words need no second answer, and changed ones may want changing again after the first.
function arrivedAfterAll(message, rewrites) {
  const changed = [...rewrites, takeDraft()].filter((text) => text && text !== message);
  giveBack(changed.join("\n"));
  warning = say(changed.length ? "arrived-before-edit" : "arrived");
}

async function lookForUnread() {
  if (!find("#welcome").hidden && !document.hidden && (await checkUnread())) show();
}

function show() {
  if (thread.isDeleted) return open();
  const course = courseCalled(thread.course);
  const isEmpty = !thread.shown.length;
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
    showWelcome(site, course, tell);
    showEarlier(site.courses, { resume: go, remove });
  } else if (newest) {
    // The browser stops at the end, so only a reply taller than the screen lands at the top.
    newest.scrollIntoView({ block: "start" });
  }
}

// Touches only what changed, or a screen reader would read everything again.
function showEntries() {
  let newest;
  let previous;
  for (const [id, { element }] of views) {
    if (thread.shown.some((entry) => entry.id === id)) continue;
    element.remove();
    views.delete(id);
  }
  for (const entry of thread.shown) {
    const fault = ["sending", "sent"].includes(entry.state) ? null : entry.state;
    const old = views.get(entry.id);
    if (!old || old.fault !== fault) {
      newest = entry.mine ? viewOfMine(entry) : tutorView(entry);
      old?.element.remove();
      if (previous) previous.after(newest);
      else find("#log").prepend(newest);
      views.set(entry.id, { element: newest, fault });
    }
    previous = views.get(entry.id).element;
  }
  return newest;
}

function viewOfMine(entry) {
  const latest = () => thread.entries.find(({ id }) => id === entry.id); // another tab may save it anew
  return studentView(entry, thread.photos.get(entry.id), {
    retry() {
      thread.send(latest());
      offerFocus();
    },
    edit() {
      giveBack(entry.message);
      thread.withdraw(latest());
    },
  });
}

// What staff say unasked leaves the tutor's last offer standing, unless it ends the problem.
function showChoices() {
  const isAside = ({ mine, answers, badge, buttons }) => !(mine || answers.length || badge || buttons.length);
  const last = thread.shown.findLast((entry) => !isAside(entry));
  const reply = last && !last.mine ? last : null;
  if (reply?.id !== choicesOf) find("#choices").replaceChildren(...(reply ? choiceViews(reply, tell) : []));
  choicesOf = reply?.id;
}

function showNotice() {
  const text = warning || (thread.trouble ? say(thread.trouble) : "");
  if (find("#notice").textContent !== text) find("#notice").textContent = text;
}

async function remove(key, title) {
  if (!confirm(say("remove-preview", { title }))) return;
  warning = await deleteThread(key).then(() => "", () => say("not-deleted"));
  show();
}

async function forget() {
  if (!confirm(say("forget-preview", { threads: savedThreads().length }))) return;
  try {
    for (let saved; ([saved] = savedThreads()).length; ) await deleteThread(saved.key);
  } catch {
    warning = say("not-deleted");
    return show();
  }
  for (const name of names()) remember(name, null);
  otherTabs.postMessage(null);
  showForgotten();
}

function showForgotten() {
  warning = say("forget-done");
  chosenLanguage = language;
  visited.clear();
  takeDraft();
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
  go();
  offerFocus();
};
otherTabs.onmessage = showForgotten;
addEventListener("popstate", ({ state }) => {
  warning = "";
  chosenLanguage = language;
  open(state);
});
setInterval(lookForUnread, UNREAD_POLL_MS);
document.addEventListener("visibilitychange", () => {
  thread.listen();
  lookForUnread();
});
addEventListener("online", () => thread.listen());
addEventListener("storage", () => {
  thread.catchUp();
  show();
});

startComposer(site.max_message_length, {
  sendText: (message) => (message.trim() === "/forget" ? forget() : tell({ message })),
  sendPhoto: (photo) => tell({}, photo),
  warn(text) {
    warning = text;
    showNotice();
  },
});
adoptListedThreads();
open(history.state);
offerFocus();
