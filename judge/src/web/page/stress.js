// Searches for a failing input, and keeps it as a case.

import { showSaved } from "./case-editor.js";
import { evidence, headline, usage } from "./case-view.js";
import { fileLabel, solutionFiles } from "./chooser.js";
import { curveChart } from "./curve.js";
import { button, el, fill, part, setOptions } from "./dom.js";
import { abandon, call, start } from "./server.js";
import { on, state } from "./store.js";
import { note, reporting, section } from "./widgets.js";
import { grouped, sentence, size, withControls } from "./words.js";

const reference = part("stress-reference", HTMLSelectElement);
const generator = part("stress-generator", HTMLSelectElement);
const [stateLine, resultPane] = [part("stress-state"), part("stress-result")];
const IDLE = "The judge tries random inputs, compares your answers with those of a correct solution, and makes a failing input small.";

/** Each kind of result that has no verdict: its tone and its sign. */
const OUTCOMES = { conclusive: ["good", "✓"], inconclusive: ["caution", "?"], disagreement: ["caution", "?"] };

/** @param {Stress} stress */
function drawResult(stress) {
  const { kind, case: found } = stress;
  const [title, ...details] = stress.lines.map(withControls).map(sentence);
  const keep = reporting(async () => showSaved((await call("keepCounterexample")).name));
  const actions = found && kind !== "broken" && button("Keep as a case", keep, { class: "primary" });
  let top;
  if (kind === "counterexample" || kind === "broken") {
    top = headline(title, found?.result ?? null, actions);
  } else {
    const [tone, sign] = OUTCOMES[kind];
    const mark = el("span", { class: `badge ${tone}`, "aria-hidden": "true" }, sign);
    top = el("div", { class: "headline" }, el("div", { class: "actions" }, mark, el("h2", {}, title), el("span", { class: "push" }, actions)), usage(found?.result ?? null));
  }
  const explanation = found?.explanation && section("How the reference solves it", el("pre", { class: "box", tabindex: 0 }, found.explanation.trimEnd()));
  fill(
    resultPane,
    top,
    el("p", { class: "lines faint" }, details.join("\n")),
    stress.notes.map((message) => note("Note", message)),
    stress.curve && section(`${stress.curve.resource === "time" ? "Time" : "Memory"} against the limit`, curveChart(stress.curve)),
    found && evidence(found, { drawing: explanation || undefined }),
  );
}

function search() {
  const number = (/** @type {string} */ id) => part(id, HTMLInputElement).valueAsNumber;
  const values = {
    reference: reference.value || null,
    generator: generator.value || null,
    seconds: number("stress-seconds"),
    seed: number("stress-seed"),
    rule: part("stress-rule", HTMLInputElement).value.trim() || null,
  };
  const started = performance.now();
  let [stage, done, finding, ending] = ["Building", 0, "", ""];
  const show = () => {
    const seconds = Math.floor((performance.now() - started) / 1000);
    fill(stateLine, el("span", { class: "spinner" }), ` ${finding}${stage}… ${done > 0 ? `${grouped(done)} runs, ` : ""}${seconds} s`);
  };
  fill(resultPane);
  show();
  start("stress", values, {
    stage({ name }) {
      [stage, done] = [name[0].toUpperCase() + name.slice(1), 0];
      show();
    },
    progress(event) {
      done = event.done;
      show();
    },
    found(event) {
      finding = `Found a failing input of ${size(event.size)}. `;
      show();
    },
    stressed: drawResult,
    warning: ({ message }) => resultPane.append(note("Note", message)),
    fault: ({ message }) => resultPane.append(note("Error", message)),
    stopping: () => fill(stateLine, (ending = "Stopped.")),
    ended: () => fill(stateLine, ending),
  });
}

function drawOptions() {
  const files = solutionFiles().filter((file) => file !== state.problem?.source).map((file) => [file, fileLabel(file)]);
  setOptions(reference, [["", "The problem's own, if it has one"], ...files], reference.value);
  setOptions(generator, [["", "The problem's own, or its rules"], ...files], generator.value);
}

export function setUpStress() {
  part("stress-form").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  on(["workspace", "problem"], drawOptions);
  on(["choice"], () => {
    if (state.busy.has("stress")) abandon("stress");
    fill(stateLine, IDLE);
    fill(resultPane);
  });
}
