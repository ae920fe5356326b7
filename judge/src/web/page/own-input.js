// Runs the solution on an input that the user types, and shows its output.

import { addCase, withLineEnd } from "./case-editor.js";
import { diagnostics, headline, usage } from "./case-view.js";
import { fill, part } from "./dom.js";
import { abandon, start } from "./server.js";
import { on, state } from "./store.js";
import { showTab } from "./tabs.js";
import { textBox } from "./text.js";
import { note, section } from "./widgets.js";

const area = part("own-input", HTMLTextAreaElement);
const [stateLine, resultPane] = [part("input-state"), part("input-result")];
const IDLE = stateLine.textContent;

/** The last run that ended well. */
let last = { input: "", output: "" };

/** @param {{input: string} | {name: string}} source */
function run(source) {
  const input = area.value;
  let ending = "name" in source ? `Ran on the case ${source.name}. ${IDLE}` : IDLE;
  fill(stateLine, "Building…");
  fill(resultPane);
  start("input", source, {
    built: () => fill(stateLine, "Running…"),
    /** @param {{result: Result, output?: Head}} event */
    ran({ result, output }) {
      const endedWell = result.verdict === "AC";
      if (endedWell && output?.isWhole) last = { input, output: output.text };
      fill(resultPane, endedWell ? usage(result) : headline("This input", result), output && section("Output", textBox(output)), diagnostics(result));
    },
    fault: ({ message }) => resultPane.append(note("Error", message)),
    stopping: () => fill(stateLine, (ending = "Stopped.")),
    ended: () => fill(stateLine, ending),
  });
}

export function runTypedInput() {
  run({ input: withLineEnd(area.value) });
}

/** @param {Case} shown */
export function runCase({ name, input }) {
  area.value = input.isWhole ? input.text : "";
  showTab("input");
  run({ name });
}

export function setUpOwnInput() {
  part("run-input").addEventListener("click", runTypedInput);
  part("keep-input").addEventListener("click", () => addCase(area.value, last.input === area.value ? last.output : ""));
  on(["choice"], () => {
    if (state.busy.has("input")) abandon("input");
    last = { input: "", output: "" };
    fill(stateLine, IDLE);
    fill(resultPane);
  });
}
