// Judges a folder of solutions, and opens the failures behind a cell of their table.

import { evidence, headline } from "./case-view.js";
import { dialog, eachFrame, el, fill, part, setOptions } from "./dom.js";
import { call, start } from "./server.js";
import { standings } from "./standings.js";
import { on, state } from "./store.js";
import { note } from "./widgets.js";
import { count, grouped } from "./words.js";

const folder = part("table-folder", HTMLInputElement);
const problem = part("table-problem", HTMLSelectElement);
const download = part("download-csv", HTMLButtonElement);
const [stateLine, resultPane] = [part("table-state"), part("table-result")];

let csv = "";

/** @param {TableRow} row @param {number} index The row's place in the order of arrival. */
function openFailures(row, index) {
  const choice = el("select", { onchange: () => show() });
  const body = el("div");
  const show = async () => {
    try {
      /** @type {Case} */
      const shown = await call("tableCase", { row: index, failure: choice.selectedIndex });
      fill(body, headline(shown.name, shown.result), evidence(shown, { path: shown.path }));
    } catch (error) {
      fill(body, note("Error", error instanceof Error ? error.message : String(error)));
    }
  };
  setOptions(choice, row.failures.map(({ name, verdict }) => [name, `${verdict}  ${name}`]), "");
  const label = `Failed ${grouped(row.cases - row.passed)} of ${count(row.cases, "case")}`;
  dialog(`${row.solution} on ${row.problem}`, row.failures.length > 1 && el("label", { class: "field" }, label, choice), body);
  show();
}

/** With an empty folder field, it judges the solutions that the command line named. */
export function judgeAll() {
  const table = standings(openFailures);
  const extras = el("div");
  let [files, judged, passed, ending] = [0, 0, 0, ""];
  const redraw = eachFrame(table.draw);
  download.disabled = true;
  fill(stateLine, el("span", { class: "spinner" }), " Looking for solutions…");
  fill(resultPane, table.element, extras);
  const progress = () => fill(stateLine, el("span", { class: "spinner" }), ` Judging… ${grouped(judged)} of ${count(files, "file")}`);
  const isNamed = folder.value.trim() === "" && state.workspace?.opening.hasTable;
  start("table", { folder: isNamed ? null : folder.value.trim() || ".", problem: problem.value || null }, {
    planned(event) {
      files = event.files;
      progress();
    },
    /** @param {TableRow} row */
    row(row) {
      [judged, passed] = [judged + 1, passed + Number(row.verdict === "AC")];
      table.add(row);
      progress();
      redraw();
    },
    /** @param {TableEnding} event */
    tabled(event) {
      table.end(event);
      redraw();
      [csv, download.disabled] = [event.csv, judged === 0];
      const items = event.skipped.slice(0, 500).map(({ solution, reason }) => el("li", {}, el("code", {}, solution), `: ${reason}`));
      if (items.length > 0) extras.append(el("details", {}, el("summary", {}, `${count(event.skipped.length, "file")} skipped`), el("ul", {}, items)));
    },
    warning: ({ message }) => extras.append(note("Note", message)),
    fault: ({ message }) => extras.append(note("Error", message)),
    stopping: () => fill(stateLine, (ending = "Stopped. ")),
    ended: () => fill(stateLine, ending, judged > 0 ? `${grouped(passed)} of ${count(judged, "solution")} passed.` : "No solution was judged."),
  });
}

function drawOptions() {
  const { workspace, problem: open } = state;
  const parents = (/** @type {string} */ file) => file.split("/").slice(0, -1).map((_, index, parts) => parts.slice(0, index + 1).join("/"));
  const folders = [...new Set(workspace?.files.flatMap(parents))].sort();
  fill(part("folders"), folders.map((value) => el("option", { value })));
  const own = `${open?.folder}/submissions`;
  // A folder that the user typed stays.
  if (folder.value === folder.defaultValue) {
    folder.value = folder.defaultValue = folders.includes(own) ? own : "";
    setOptions(problem, [["", "Each on its own problem"], ...(workspace?.problems ?? []).map(({ id, title }) => [id, title])], folder.value && (open?.id ?? ""));
  }
  folder.placeholder = workspace?.opening.hasTable ? "The solutions that the command named" : "The whole workspace";
}

export function setUpTable() {
  fill(stateLine, "Judge every solution in a folder, and compare them. They run in the sandbox.");
  part("table-form").addEventListener("submit", (event) => {
    event.preventDefault();
    judgeAll();
  });
  download.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
    el("a", { href, download: "solutions.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  on(["workspace", "problem"], drawOptions);
}
