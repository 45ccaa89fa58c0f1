// One conversation: what was said, what is still to send, and listening for replies.

import { request } from "./api.js";
import { forgetAtServer, lastReply, savedThread, saveThread } from "./saved.js";
import { language } from "./words.js";

const ENTRIES_KEPT = 200;
const QUICKEST_POLL_MS = 120;
const SLOWEST_POLL_MS = { waiting: 700, idle: 4000 };
const FAULTS = { offline: "offline", photo_too_large: "bad-photo", too_many_threads: "too-many-threads" };

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// An entry is a reply from the server, or `{id, mine, label, message, button, photo, state}`.
// Its state is "sending", "sent", "withdrawn", or the key of the words that say what went wrong.
export class Thread {
  trouble = null; // the key of a notice
  photos = new Map(); // by entry; never stored
  #wasSaved;
  #waiting = false;
  #posting = new Set(); // entries
  #sending = Promise.resolve();
  #pause = QUICKEST_POLL_MS;
  #timer;
  #watcher;

  constructor({ key = randomId(), id = null, formerIds = [], course, entries = [] }) {
    Object.assign(this, { key, id, formerIds, course, entries });
    this.#wasSaved = Boolean(savedThread(key));
    for (const entry of entries.filter(({ mine, state }) => mine && !["sent", "withdrawn"].includes(state))) {
      entry.state = entry.photo ? "lost-photo" : "unsent";
    }
  }

  get lastReply() {
    return lastReply(this);
  }

  get shown() {
    return this.entries.filter((entry) => entry.state !== "withdrawn");
  }

  get busy() {
    const last = this.shown.findLast((entry) => entry.mine);
    return last?.state === "sending" || (last?.state === "sent" && this.#waiting);
  }

  // By this tab or another. From then on it is neither sent to nor saved.
  get isDeleted() {
    return this.#wasSaved && !savedThread(this.key);
  }

  get #withdrawn() {
    return this.entries.filter((entry) => entry.state === "withdrawn");
  }

  // `watcher` has `changed()`, and `arrivedAfterAll(message, rewrites)` for a withdrawn message.
  watch(watcher) {
    this.#watcher = watcher;
    this.listen();
  }

  listen() {
    this.#pause = QUICKEST_POLL_MS;
    this.#pollIn(0);
  }

  // Takes in what another tab has saved.
  catchUp() {
    const saved = savedThread(this.key);
    if (!saved) return;
    const entries = new Map([...saved.entries, ...this.#posting].map((entry) => [entry.id, entry]));
    this.entries = [...entries.values()];
    this.id = saved.id;
    this.formerIds = saved.formerIds ?? [];
  }

  say(fields, photo) {
    const entry = { id: randomId(), mine: true, photo: Boolean(photo), ...fields };
    if (photo) this.photos.set(entry.id, photo);
    else if (!entry.button && this.#withdrawn.length) entry.isRewrite = true;
    this.entries.push(entry);
    this.send(entry);
  }

  // The server hears each id once, so sending again is always safe.
  send(entry) {
    entry.state = "sending";
    this.trouble = null;
    this.#posting.add(entry);
    this.#save();
    this.#sending = this.#sending.then(() => this.#post(entry));
  }

  // Only its acknowledgement may have been lost, so nothing more is sent until the server has said.
  withdraw(entry) {
    entry.state = "withdrawn";
    this.#save();
    this.listen();
  }

  async #settleWithdrawn() {
    for (const { id } of this.#withdrawn) {
      const answer = this.id && (await request(`threads/${this.id}/messages/${id}/withdraw`, {}));
      if (answer?.was_heard) this.#markHeard(id);
      else this.entries = this.entries.filter((entry) => entry.id !== id);
      this.#save();
    }
    for (const entry of this.entries) delete entry.isRewrite;
  }

  #markHeard(id) {
    const entry = this.entries.find((entry) => entry.id === id);
    if (entry?.state === "withdrawn") {
      const rewrites = this.shown.filter((other) => other.isRewrite);
      for (const rewrite of rewrites) rewrite.state = "unsent";
      if (this.#watcher) this.entries = this.entries.filter((other) => !rewrites.includes(other));
      this.#watcher?.arrivedAfterAll(entry.message, rewrites.map(({ message }) => message));
    }
    if (entry) entry.state = "sent";
  }

  async #post(entry) {
    const { id, message, button } = entry;
    try {
      await this.#settleWithdrawn();
      if (this.isDeleted || entry.state !== "sending") return;
      this.id ??= (await request("threads", { course: this.course, language })).thread_id;
      if (this.isDeleted) return await forgetAtServer(this.id);
      this.#save();
      if (entry.photo) await request(`threads/${this.id}/photos/${id}`, this.photos.get(id));
      else await request(`threads/${this.id}/messages`, { id, message, button });
      entry.state = "sent";
      this.#waiting = true;
    } catch ({ code }) {
      if (entry.state !== "sent") entry.state = this.#explain(code);
    } finally {
      this.#posting.delete(entry);
      this.#save();
      this.listen();
    }
  }

  #explain(code) {
    if (code !== "unknown_thread" && code !== "unknown_course") return FAULTS[code] ?? "failed";
    if (code === "unknown_course") {
      // The server still holds the thread of a course that is no longer taught.
      this.formerIds.push(this.id);
      this.course = null;
    }
    this.id = null;
    this.trouble = "forgotten";
    return "unsent";
  }

  #pollIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), milliseconds);
  }

  async #poll() {
    if (!this.id || !this.#watcher || document.hidden) return;
    try {
      await this.#settleWithdrawn();
      const after = encodeURIComponent(this.lastReply?.id ?? "");
      const { replies, waiting } = await request(`threads/${this.id}/replies?after=${after}`);
      if (!this.#watcher) return; // they stay unread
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
    this.#watcher?.changed();
    this.#pause = Math.min(this.#pause * 1.4, SLOWEST_POLL_MS[this.#waiting ? "waiting" : "idle"]);
    this.#pollIn(this.#pause);
  }

  #receive(reply) {
    if (this.entries.some((entry) => entry.id === reply.id)) return;
    reply.answers.forEach((id) => this.#markHeard(id));
    this.entries.push({ ...reply, thread: this.id });
    this.#save();
  }

  #save() {
    const { key, id, formerIds, course } = this;
    const saved = { key, id, formerIds, course, at: Date.now(), entries: this.entries.slice(-ENTRIES_KEPT) };
    if (!this.isDeleted && saveThread(saved)) this.#wasSaved = true;
    this.#watcher?.changed();
  }
}
