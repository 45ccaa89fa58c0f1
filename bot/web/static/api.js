// Requests to the server, and the prompt for its token.

import { find } from "./dom.js";
import { recall, remember } from "./memory.js";

const PATIENCE_MS = 20_000;
const PHOTO_PATIENCE_MS = 180_000; // that request stays open while the photo is read

let token = recall("token");
let asking = null;

export class Refusal extends Error {
  constructor(code) {
    super(code);
    this.code = code;
  }
}

// A Blob is PUT as it is, any other body is POSTed as JSON.
export async function request(path, body) {
  for (;;) {
    const answer = await attempt(path, body);
    if (answer.success) return answer;
    if (answer.error?.code !== "unauthorized") throw new Refusal(answer.error?.code);
    await (asking ??= askForToken());
  }
}

async function attempt(path, body) {
  const isPhoto = body instanceof Blob;
  try {
    const response = await fetch(`api/${path}`, {
      method: isPhoto ? "PUT" : body ? "POST" : "GET",
      body: isPhoto ? body : JSON.stringify(body),
      headers: {
        "Content-Type": isPhoto ? body.type : "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      cache: "no-store",
      signal: AbortSignal.timeout(isPhoto ? PHOTO_PATIENCE_MS : PATIENCE_MS),
    });
    return await response.json();
  } catch {
    throw new Refusal("offline");
  }
}

async function askForToken() {
  const dialog = find("dialog");
  find("#token-wrong").hidden = !token;
  dialog.showModal();
  find("#token").select();
  await new Promise((resolve) => (dialog.onclose = resolve));
  token = find("#token").value.replace(/[^ -~]/g, "").trim();
  remember("token", token);
  asking = null;
}
