// How a student's message and a tutor's reply look.

import { request } from "./api.js";
import { button, make } from "./dom.js";
import { unbroken } from "./quantities.js";
import { say } from "./words.js";

const speaker = (key) => make("span", { className: "spoken" }, `${say(key)}: `);

export function studentView(entry, photo, { retry, edit }) {
  const picture = photo && make("img", { src: URL.createObjectURL(photo), alt: say("photo") });
  const text = entry.photo ? say("photo") : (entry.label ?? entry.message);
  if (picture) picture.onload = () => URL.revokeObjectURL(picture.src);
  const bubble = make("div", { className: "bubble" }, ...(picture ? [picture] : unbroken(text)));
  const view = make("div", { className: "student" }, speaker("you"), bubble);
  view.classList.toggle("tapped", Boolean(entry.button));
  if (entry.state === "sending" || entry.state === "sent") return view;
  const fault = make("div", { className: "fault" }, make("p", {}, say(entry.state)));
  if (!entry.photo || photo) fault.append(button("link", retry, say("retry")));
  if (!entry.photo && !entry.button) fault.append(button("link", edit, say("edit")));
  view.append(fault);
  return view;
}

export function tutorView(reply) {
  const view = make(
    "div",
    { className: "tutor", lang: reply.language },
    reply.marks?.length && marksView(reply.marks), // a reply saved by an older page has none
    reply.from_staff ? make("span", { className: "byline" }, say("from-ta")) : speaker("tutor"),
    make("div", { className: "bubble" }, ...paragraphs(reply.spans)),
    reply.image && imageView(reply),
    reply.badge && badgeView(reply.badge),
    reply.has_graph && graphView(reply),
  );
  view.classList.toggle("staff", Boolean(reply.from_staff));
  if (reply.verdict) view.dataset.verdict = reply.verdict;
  return view;
}

export function choiceViews(reply, tap) {
  const suggestions = reply.suggestions.map(({ label, text }) =>
    button("chip", () => tap({ button: "suggestion", message: text, label }), ...unbroken(label)),
  );
  const actions = reply.buttons.map((choice) =>
    button(`chip action ${choice.button}`, () => tap(choice), choice.label),
  );
  const rows = [actions, suggestions].filter((row) => row.length);
  return rows.map((row) => make("div", { className: "chips" }, ...row));
}

function paragraphs(spans) {
  const blocks = [];
  let open = null;
  const write = (nodes, bold) => {
    if (!open) blocks.push((open = make("p")));
    open.append(...(bold ? [make("strong", {}, ...nodes)] : nodes));
  };
  for (const span of spans) {
    if (span.kind === "text") {
      span.text.split(/\n\s*\n/).forEach((text, index) => {
        if (index) open = null;
        // The full stop after a displayed formula is not worth a line.
        const words = open ? text : text.replace(/^([.,](?!\S)|[。，])?\s*/, "");
        if (words) write(unbroken(words), span.bold);
      });
    } else if (span.kind === "code-block" || span.kind === "display-maths") {
      const tag = span.kind === "code-block" ? "pre" : "div";
      blocks.push(make(tag, { className: span.kind }, spanView(span)));
      open = null;
    } else {
      write([spanView(span)], span.bold);
    }
  }
  return blocks;
}

function spanView({ kind, text, mathml }) {
  if (kind === "code") return make("code", {}, ...unbroken(text.replaceAll(" - ", " − ")));
  if (!mathml) return text;
  if (kind === "display-maths") return mathsView(["math", { display: "block" }, [mathml]]);
  return make("span", { className: kind }, mathsView(["math", {}, [mathml]]));
}

function mathsView([tag, attributes, content]) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...(Array.isArray(content) ? content.map(mathsView) : [content]));
  return element;
}

// In plain words and with no green, so that a right step cannot pass for the badge.
function marksView(marks) {
  const lines = marks.map(({ quote, mark }) =>
    make("li", { className: mark }, make("q", {}, quote), " ", make("span", {}, say(`mark-${mark.replace("_", "-")}`))),
  );
  return make("ul", { className: "marks", ariaLabel: say("marks") }, ...lines);
}

function badgeView({ scope, text, detail }) {
  // On a phone, the line breaks before the value rather than inside it.
  const halves = text.split(/(?<=: |：)/).map((half) => make("span", {}, ...unbroken(half)));
  const heading = make("strong", {}, ...halves);
  const view = make("div", { className: "badge" }, heading, make("p", {}, ...unbroken(detail)));
  view.dataset.scope = scope;
  return view;
}

function imageView(reply) {
  const frame = make("div", { className: "figure" });
  request(reply.image.replace("/api/", "")).then(
    ({ png, alt }) => frame.append(make("img", { src: `data:image/png;base64,${png}`, alt })),
    () => frame.append(make("p", {}, say("no-image"))),
  );
  return frame;
}

function graphView(reply) {
  const frame = make("div", { className: "graph" });
  request(`threads/${reply.thread}/graphs/${encodeURIComponent(reply.id)}`).then(
    ({ png, alt }) => frame.append(make("img", { src: `data:image/png;base64,${png}`, alt })),
    () => frame.remove(),
  );
  return frame;
}
