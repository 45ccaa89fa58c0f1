// What an empty thread shows: things to try, and the course's problems.

import { button, find, make } from "./dom.js";
import { unbroken } from "./quantities.js";
import { say } from "./words.js";

const PROBLEMS_AT_FIRST = 4;
const EXAMPLES = ["example-problem", "example-quadratic", "example-work"];

export function showWelcome(site, course, ask) {
  const options = site.courses.map(({ id, name }) => new Option(name, id, false, id === course.id));
  find("#course").replaceChildren(...options);
  find("#course-picker").hidden = options.length < 2;
  find("#no-model").hidden = site.has_model;
  const practise = () => ask({ button: "practice", label: say("practice") });
  find("#examples").replaceChildren(
    ...EXAMPLES.map((key) => button("chip", () => ask({ message: say(key) }), ...unbroken(say(key)))),
    ...(course.problems.length ? [button("chip", practise, say("practice"))] : []),
  );
  showProblems(course.problems, ask, PROBLEMS_AT_FIRST);
}

function showProblems(problems, ask, limit) {
  const search = find("#find-problem");
  search.hidden = problems.length <= PROBLEMS_AT_FIRST;
  const wanted = search.hidden ? "" : search.value.trim().toLowerCase();
  const found = problems.filter(({ id, text }) => `${id} ${text}`.toLowerCase().includes(wanted));
  const rows = found.slice(0, limit).map(({ id, text }) => {
    const message = say("pick-problem", { id });
    // The text is only shown: sent, it would count as the student's own work.
    const pick = () => ask({ message, label: `${message}\n${text}` });
    return make("li", {}, button("row", pick, make("b", {}, id), " ", make("span", {}, ...unbroken(text))));
  });
  find("#problems").hidden = !problems.length;
  find("#problems ul").replaceChildren(...rows);
  search.oninput = () => showProblems(problems, ask, limit);
  Object.assign(find("#more-problems"), {
    hidden: found.length <= limit,
    textContent: say("more", { count: found.length - limit }),
    onclick() {
      showProblems(problems, ask, Infinity);
      find("#problems ul").children[limit].firstChild.focus();
    },
  });
}
