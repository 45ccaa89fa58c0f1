// The threads on this device. The server knows a visitor only by their ids, so a thread leaves
// here only once it has been deleted there.

import { request } from "./api.js";
import { names, recall, remember } from "./memory.js";

const NAME = "thread:"; // each has its own, so that no tab writes back what another has deleted

export const savedThread = (key) => recall(NAME + key);

// The latest first.
export const savedThreads = () =>
  names()
    .filter((name) => name.startsWith(NAME))
    .map(recall)
    .sort((one, other) => (other.at ?? 0) - (one.at ?? 0));

export const lastReply = ({ entries }) => entries.findLast((entry) => !entry.mine);

// When the browser is full, the oldest threads give up all but their two ends.
export function saveThread(saved) {
  const write = (thread) => remember(NAME + thread.key, thread);
  if (write(saved)) return true;
  for (const old of savedThreads().reverse()) {
    write({ ...old, entries: old.entries.filter((each, index) => !index || each === lastReply(old)) });
    if (write(saved)) return true;
  }
  return false;
}

export const forgetAtServer = (id) => request(`threads/${id}/forget`, {});

export async function deleteThread(key) {
  const forgotten = new Set();
  // A message under way may give the thread an id meanwhile, so each round looks again.
  for (;;) {
    const { id, formerIds = [] } = savedThread(key) ?? {};
    const next = [id, ...formerIds].find((each) => each && !forgotten.has(each));
    if (!next) return remember(NAME + key, null);
    await forgetAtServer(next);
    forgotten.add(next);
  }
}

// Earlier versions kept all threads in one list.
export function adoptListedThreads() {
  const listed = recall("threads") ?? [];
  for (const name of ["threads", "open"]) remember(name, null);
  listed.forEach(saveThread);
}
