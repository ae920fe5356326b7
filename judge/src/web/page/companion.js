// Receives problems from the Competitive Companion extension.

import { openProblem } from "./chooser.js";
import { button, el, fill, part } from "./dom.js";
import { refreshWorkspace } from "./judging.js";
import { call, news } from "./server.js";
import { showTab } from "./tabs.js";
import { toast } from "./widgets.js";

/** The problems of a contest arrive less than this many milliseconds apart. */
const BATCH_GAP = 3000;

let words = "";
let lastArrival = -Infinity;

/** @param {number} [port] */
async function listen(port) {
  words = await call("companion", { port }).then(
    (answer) => `Competitive Companion is received on port ${answer.port}.`,
    (error) => `Competitive Companion cannot be received: ${error.message.split(/[,;]/)[0]}. Choose another port under New problem.`,
  );
  for (const id of ["companion-state", "start-companion"]) fill(part(id), words);
}

/** The state of the listener, and a way to choose another port. */
export function companionSettings() {
  const line = el("p", { class: "faint", role: "status" }, words);
  const port = el("input", { type: "number", min: 0, max: 65535, "aria-label": "Port" });
  const change = button("Listen", () => port.value && listen(port.valueAsNumber).then(() => fill(line, words)));
  const advice = el("span", { class: "faint" }, "Add the same number to the extension's custom ports.");
  return el("details", {}, el("summary", {}, "Or use Competitive Companion"), line, el("div", { class: "actions" }, port, change, advice));
}

export function setUpCompanion() {
  news.imported = async ({ id, message, warnings }) => {
    for (const text of [message, ...warnings].filter(Boolean)) toast(text);
    if (id === null) return;
    const isFirst = performance.now() - lastArrival > BATCH_GAP;
    lastArrival = performance.now();
    await refreshWorkspace();
    if (!isFirst) return;
    openProblem(id);
    showTab("cases");
  };
  listen();
}
