// The box that the student types in, and the camera beside it.

import { find, make } from "./dom.js";
import { recall, remember } from "./memory.js";
import { say } from "./words.js";

const LONGEST_SIDE = 2000; // pixels: enough for handwriting, and quick on a phone's connection

const box = find("#message");
const hasKeyboard = matchMedia("(hover: hover)");

export function startComposer(limit, { sendText, sendPhoto, warn }) {
  const choose = (file) => shrunk(file).then(sendPhoto, () => warn(say("bad-photo")));
  find("footer").hidden = false;
  write(recall("draft") ?? "");
  box.oninput = () => {
    fit();
    warn("");
  };
  box.onkeydown = (event) => {
    // Enter also picks a Chinese character, which Safari tells only by this code.
    const isComposing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || isComposing || !hasKeyboard.matches) return;
    event.preventDefault();
    box.form.requestSubmit();
  };
  box.onpaste = ({ clipboardData }) => {
    const [file] = clipboardData.files;
    if (file && !clipboardData.getData("text") && !find("#add-photo").disabled) choose(file);
  };
  box.form.onsubmit = (event) => {
    event.preventDefault();
    box.focus();
    const text = box.value.trim();
    const length = [...text].length;
    if (length > limit) return warn(say("too-long", { length, limit }));
    write("");
    if (text) sendText(text);
  };
  find("#add-photo").onclick = () => find("#photo").click();
  find("#photo").onchange = ({ target }) => {
    if (target.files.length) choose(target.files[0]);
    target.value = "";
  };
}

export function giveBack(text) {
  write([text, box.value].filter(Boolean).join("\n"));
  box.focus();
}

// Empties the box, and gives what was in it.
export function takeDraft() {
  const text = box.value.trim();
  write("");
  return text;
}

// On a phone, focus would bring up the keyboard over the reply.
export function offerFocus() {
  if (hasKeyboard.matches) box.focus();
}

function write(text) {
  box.value = text;
  fit();
}

function fit() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
  remember("draft", box.value);
}

// Redrawing also leaves behind where and when the photo was taken.
async function shrunk(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = make("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
  pen.imageSmoothingQuality = "high";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.88));
}
