// One conversation: what was said, what is still to send, and listening for replies.

import { request } from "./api.js";
import { recall, remember } from "./memory.js";

const THREADS_KEPT = 8;
const ENTRIES_KEPT = 200;
const QUICKEST_POLL_MS = 120;
const SLOWEST_POLL_MS = { waiting: 700, idle: 4000 };

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export const savedThreads = () => recall("threads") ?? [];

export function removeThread(key) {
  remember("threads", savedThreads().filter((saved) => saved.key !== key));
}

// An entry is a reply from the server, or `{id, mine, label, message, button, photo, state}`.
// Its state is "sending", "sent", or the key of the words that say what went wrong.
export class Thread {
  trouble = null; // the key of a notice
  photos = new Map(); // by entry; never stored
  #waiting = false;
  #sending = Promise.resolve();
  #pause = QUICKEST_POLL_MS;
  #timer;
  #onchange;

  constructor({ key = randomId(), id = null, course, entries = [] }, onchange) {
    Object.assign(this, { key, id, course, entries });
    this.#onchange = onchange;
    for (const entry of entries.filter((entry) => entry.mine && entry.state !== "sent")) {
      entry.state = entry.photo ? "lost-photo" : "unsent";
    }
  }

  get lastReply() {
    return this.entries.findLast((entry) => !entry.mine);
  }

  get busy() {
    const last = this.entries.findLast((entry) => entry.mine);
    return last?.state === "sending" || (last?.state === "sent" && this.#waiting);
  }

  say(fields, photo) {
    const entry = { id: randomId(), mine: true, photo: Boolean(photo), ...fields };
    if (photo) this.photos.set(entry.id, photo);
    this.entries.push(entry);
    this.send(entry);
  }

  // The server hears each id once, so sending again is always safe.
  send(entry) {
    entry.state = "sending";
    this.trouble = null;
    this.#save();
    this.#sending = this.#sending.then(() => this.#post(entry));
  }

  withdraw(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
    this.#save();
  }

  listen() {
    this.#pause = QUICKEST_POLL_MS;
    this.#pollIn(0);
  }

  close() {
    this.#onchange = null;
  }

  async #post(entry) {
    const { id, message, button } = entry;
    try {
      this.id ??= (await request("threads", { course: this.course })).thread_id;
      this.#save();
      if (entry.photo) await request(`threads/${this.id}/photos/${id}`, this.photos.get(id));
      else await request(`threads/${this.id}/messages`, { id, message, button });
      entry.state = "sent";
      this.#waiting = true;
    } catch ({ code }) {
      if (entry.state !== "sent") entry.state = this.#explain(code);
    }
    this.#save();
    this.listen();
  }

  #explain(code) {
    if (code === "unknown_thread" || code === "unknown_course") {
      this.id = null;
      if (code === "unknown_course") this.course = null;
      this.trouble = "forgotten";
      return "unsent";
    }
    return { offline: "offline", photo_too_large: "bad-photo" }[code] ?? "failed";
  }

  #pollIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), milliseconds);
  }

  async #poll() {
    if (!this.id || !this.#onchange || document.hidden) return;
    try {
      const after = encodeURIComponent(this.lastReply?.id ?? "");
      const { replies, waiting } = await request(`threads/${this.id}/replies?after=${after}`);
      // A turn ends a moment before its reply can be read.
      const isDue = this.#waiting === true && !replies.length;
      this.#waiting = waiting || (isDue && "just ended");
      this.trouble = null;
      replies.forEach((reply) => this.#receive(reply));
    } catch ({ code }) {
      this.#waiting = false;
      this.trouble = "reconnecting";
      this.#explain(code);
    }
    this.#onchange?.();
    this.#pause = Math.min(this.#pause * 1.4, SLOWEST_POLL_MS[this.#waiting ? "waiting" : "idle"]);
    this.#pollIn(this.#pause);
  }

  #receive(reply) {
    if (this.entries.some((entry) => entry.id === reply.id)) return;
    for (const entry of this.entries) if (reply.answers.includes(entry.id)) entry.state = "sent";
    this.entries.push({ ...reply, thread: this.id });
    this.#save();
  }

  #save() {
    const { key, id, course } = this;
    const own = this.entries.length ? [{ key, id, course, entries: this.entries.slice(-ENTRIES_KEPT) }] : [];
    const others = savedThreads().filter((saved) => saved.key !== key);
    remember("threads", [...own, ...others].slice(0, THREADS_KEPT));
    this.#onchange?.();
  }
}
