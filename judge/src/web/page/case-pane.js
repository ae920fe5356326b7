// The selected case with its actions, and the notes on the whole round.

import { addCase, deleteCase, editCase } from "./case-editor.js";
import { evidence, headline } from "./case-view.js";
import { recentFiles } from "./chooser.js";
import { button, el, fill, part } from "./dom.js";
import { isJudging } from "./judging.js";
import { runCase } from "./own-input.js";
import { askForStatement } from "./paste.js";
import { call, start } from "./server.js";
import { on, state } from "./store.js";
import { empty, note, reporting, section } from "./widgets.js";

const pane = part("case-pane");

/** What the pane shows. The same case is not drawn twice, so that focus and scrolling stay. */
let shownKey = "";
let isLoading = false;
let isOutdated = false;
/** @type {{key: string, element: HTMLElement}} */
let route = { key: "", element: el("div") };

/** The reference's own drawing of the case. @param {Case} shown */
function routeOf(shown) {
  const key = JSON.stringify([state.problem?.id, shown.name, shown.version]);
  if (route.key === key) return route.element;
  const body = el("div", { class: "route" }, el("p", { class: "faint" }, "Drawing…"));
  route = { key, element: section("How the reference solves it", body) };
  start("drawing", { name: shown.name }, {
    drawn({ picture, explanation }) {
      const image = picture && el("img", { alt: "The reference's route", src: `data:image/svg+xml,${encodeURIComponent(picture)}` });
      const steps = explanation && el("pre", { class: "box", tabindex: 0 }, explanation.trimEnd());
      fill(body, image, image && steps ? el("details", {}, el("summary", {}, "Step by step"), steps) : steps);
    },
    fault: ({ message }) => fill(body, el("p", { class: "faint lines" }, `There is no drawing: ${message}`)),
  });
  return route.element;
}

/** @param {Case} shown */
function drawCase(shown) {
  const isEditable = [shown.input, shown.expected].every((head) => !head || (head.isWhole && head.isUtf8));
  const obstacle = shown.readOnly ?? (isEditable ? null : "it is too large for the page, or is not UTF-8; use your editor");
  const actions = [
    !state.problem?.isInteractive && button("Run alone", () => runCase(shown), { title: "Show the solution's whole output for this input" }),
    button("Edit", () => editCase(shown), { disabled: obstacle !== null, title: obstacle && `This case cannot be edited: ${obstacle}` }),
    button("Delete", reporting(() => deleteCase(shown)), { disabled: shown.readOnly !== null, title: shown.readOnly }),
  ];
  const drawing = state.problem?.canDraw && shown.input.isWhole ? routeOf(shown) : undefined;
  const focused = pane.querySelector("button:focus")?.textContent;
  fill(pane, headline(shown.name, shown.result, actions), evidence(shown, { path: shown.path, drawing }));
  // A keyboard user keeps their place when the case is drawn again.
  [...pane.querySelectorAll("button")].find((each) => each.textContent === focused)?.focus();
}

function drawEmpty() {
  shownKey = "";
  if (!state.problem || isJudging()) return fill(pane);
  const actions = [button("Add a case", () => addCase(), { class: "primary" }), button("Paste the statement", () => askForStatement())];
  fill(pane, empty("No cases yet", el("p", {}, "Type an input and its expected output, or paste the statement to get its examples."), el("div", { class: "actions" }, actions)));
}

/** One request is under way at a time, so that holding an arrow key does not queue up many. */
async function load() {
  isOutdated = true;
  if (isLoading) return;
  isLoading = true;
  while (isOutdated) {
    isOutdated = false;
    const name = state.selected;
    if (name === null || !state.problem) {
      drawEmpty();
      continue;
    }
    const shown = await call("case", { name }).catch((error) => error);
    if (name !== state.selected || !state.problem) continue;
    const key = shown instanceof Error ? shown.message : JSON.stringify(shown);
    if (key === shownKey) continue;
    shownKey = key;
    if (shown instanceof Error) fill(pane, note("Error", shown.message));
    else drawCase(shown);
  }
  isLoading = false;
}

function drawNotes() {
  const { problem, faults, notes } = state;
  const lacksCases = problem?.cases.length === 0;
  const lacksSolution = problem && !problem.source && state.rows.size === 0 && state.phase === "done";
  const advice = `Choose your file, or save one as ${problem?.folder ?? "problems/ID"}/main.* in any language.`;
  // The page has its own words for a problem that is not started.
  const isSaid = (/** @type {string} */ fault) => (lacksCases || lacksSolution) && /no cases|no solution/.test(fault);
  fill(
    part("run-notes"),
    lacksSolution && el("div", { class: "note" }, el("p", {}, el("strong", {}, "No solution yet. "), advice), el("div", { class: "actions" }, recentFiles())),
    faults.filter((fault) => !isSaid(fault)).map((fault) => note("Error", fault)),
    problem?.warnings.map((message) => note("Note", message)),
  );
  fill(part("later-notes"), notes.map((message) => note("Note", message)));
  fill(part("preface"), problem?.preface);
}

export function setUpCasePane() {
  part("add-case").addEventListener("click", () => addCase());
  on(["selected"], load);
  on(["choice", "judged", "workspace"], drawNotes);
  on(["progress"], () => pane.classList.toggle("outdated", isJudging() && !state.rows.has(state.selected ?? "")));
}
