// What an empty thread shows: things to try, the course's problems and earlier threads.

import { button, find, make } from "./dom.js";
import { removeThread, savedThreads } from "./thread.js";
import { say } from "./words.js";

const PROBLEMS_AT_FIRST = 4;
const EXAMPLES = ["example-problem", "example-quadratic", "example-work"];

export function showWelcome(site, course, { ask, resume }) {
  const options = site.courses.map(({ id, name }) => new Option(name, id, false, id === course.id));
  find("#course").replaceChildren(...options);
  find("#course-picker").hidden = options.length < 2;
  find("#no-model").hidden = site.has_model;
  find("#examples").replaceChildren(
    ...EXAMPLES.map((key) => button("chip", () => ask(say(key)), say(key))),
  );
  showProblems(course.problems, ask, PROBLEMS_AT_FIRST);
  showEarlier(resume);
}

function showProblems(problems, ask, limit) {
  const search = find("#find-problem");
  search.hidden = problems.length <= PROBLEMS_AT_FIRST;
  const wanted = search.hidden ? "" : search.value.trim().toLowerCase();
  const found = problems.filter(({ id, text }) => `${id} ${text}`.toLowerCase().includes(wanted));
  const rows = found.slice(0, limit).map(({ id, text }) => {
    const pick = () => ask(say("pick-problem", { id }));
    return make("li", {}, button("row", pick, make("b", {}, id), " ", make("span", {}, text)));
  });
  find("#problems").hidden = !problems.length;
  find("#problems ul").replaceChildren(...rows);
  search.oninput = () => showProblems(problems, ask, limit);
  Object.assign(find("#more-problems"), {
    hidden: found.length <= limit,
    textContent: say("more-problems", { count: found.length - limit }),
    onclick() {
      showProblems(problems, ask, Infinity);
      find("#problems ul").children[limit].firstChild.focus();
    },
  });
}

function showEarlier(resume) {
  const rows = savedThreads().map((saved) => {
    const title = saved.entries.find((entry) => entry.message)?.message ?? say("photo");
    const forget = () => {
      removeThread(saved.key);
      showEarlier(resume);
    };
    const remove = button("remove", forget, "×");
    remove.title = say("remove");
    remove.ariaLabel = `${say("remove")}: ${title}`;
    return make("li", {}, button("row", () => resume(saved), make("span", {}, title)), remove);
  });
  find("#earlier").hidden = !rows.length;
  find("#earlier ul").replaceChildren(...rows);
}
