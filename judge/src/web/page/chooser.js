// Lets the user choose a problem and a file: the start screen, the sidebar and the header.

import { button, el, fill, part, setOptions } from "./dom.js";
import { choose, judge, refreshWorkspace } from "./judging.js";
import { on, state } from "./store.js";
import { badge, reporting } from "./widgets.js";

const problemSelect = part("problem", HTMLSelectElement);
const fileSelect = part("file", HTMLSelectElement);
const startSelect = part("start-file", HTMLSelectElement);
const debug = part("debug", HTMLInputElement);

/** The file that was last chosen for each problem. @type {Map<string | null, string | null>} */
const lastFiles = new Map();

/** @param {string | null} problem */
export function openProblem(problem) {
  const file = lastFiles.get(problem) ?? (problem === null ? state.choice.file : null);
  choose({ problem, file });
}

/** The files that suit the problem best come first. Programs that only serve a problem are left out. */
export function solutionFiles() {
  const folder = state.problem?.folder;
  const files = state.workspace?.files ?? [];
  const isOwn = (/** @type {string} */ file) => Boolean(folder) && file.startsWith(`${folder}/`);
  const isOthers = (/** @type {string} */ file) => state.choice.problem !== null && file.startsWith("problems/");
  const isTool = (/** @type {string} */ file) => /^problems\/[^/]+\/(generate|validate|check|interact)\./.test(file);
  return [...files.filter(isOwn), ...files.filter((file) => !isOwn(file) && !isOthers(file))].filter((file) => !isTool(file));
}

/** A file's name in a list. The problem's own folder goes without saying. @param {string} file */
export function fileLabel(file) {
  const folder = `${state.problem?.folder}/`;
  return file.startsWith(folder) ? file.slice(folder.length) : file;
}

/** Buttons for the files that were saved last. */
export function recentFiles() {
  return solutionFiles().slice(0, 5).map((file) => button(fileLabel(file), () => choose({ file }), { class: "mono" }));
}

function drawSidebar() {
  const { workspace, choice } = state;
  if (!workspace) return;
  fill(part("root"), workspace.root.split(/[\\/]/).pop());
  part("root").title = workspace.root;
  const focused = document.activeElement?.getAttribute("data-problem");
  const items = workspace.problems.map(({ id, title }) => {
    const verdict = state.verdicts.get(id);
    const label = [el("span", {}, el("span", { class: "name" }, title), title !== id && el("small", {}, id)), verdict && badge(verdict)];
    const isCurrent = state.isOpen && id === (choice.problem ?? state.problem?.id);
    return button(label, () => openProblem(id), { "aria-current": isCurrent && "true", "data-problem": id });
  });
  fill(part("problem-list"), items.map((item) => el("li", {}, item)), items.length === 0 && el("li", { class: "faint" }, "No problems yet."));
  items.find((item) => item.dataset.problem === focused)?.focus();
}

function drawHeader() {
  const { workspace, choice, problem } = state;
  if (!workspace) return;
  const problems = workspace.problems.map(({ id, title }) => [id, title]);
  if (choice.problem !== null && !problems.some(([id]) => id === choice.problem)) problems.unshift([choice.problem, choice.problem]);
  if (choice.file !== null || choice.problem === null) problems.unshift(["", "Found from the file"]);
  setOptions(problemSelect, problems, choice.problem ?? "");

  const files = new Set([choice.file, workspace.opening.file, ...solutionFiles()].filter((file) => file !== null));
  const own = choice.file === null && problem?.source ? `${fileLabel(problem.source)} (the problem's own)` : null;
  const first = own ?? (choice.file === null ? "Choose a file…" : "The problem's own solution");
  const others = [...files].map((file) => [file, fileLabel(file)]);
  setOptions(fileSelect, choice.problem === null && choice.file !== null ? others : [["", first], ...others], choice.file ?? "");
  debug.checked = choice.debug;

  const title = problem?.title || choice.problem || choice.file || "Solutions";
  fill(part("title"), title);
  fill(part("limits"), problem && [problem.site, ...problem.limits].filter(Boolean).join(" · "));
  const recent = recentFiles();
  setOptions(startSelect, [["", "All files…"], ...others], "");
  startSelect.hidden = others.length <= recent.length;
  fill(part("start-files"), recent.length > 0 ? recent : el("span", { class: "faint" }, `There is no source file in ${workspace.root} yet.`));
}

export function setUpChooser() {
  problemSelect.addEventListener("change", () => openProblem(problemSelect.value || null));
  for (const list of [fileSelect, startSelect]) list.addEventListener("change", () => choose({ file: list.value || null }));
  debug.addEventListener("change", () => (state.isOpen ? choose({ debug: debug.checked }) : (state.choice.debug = debug.checked)));
  // The user comes back from the editor, perhaps with a new file or with cases for this one.
  addEventListener("focus", () => {
    refreshWorkspace().catch(() => {});
    if (state.isOpen && !state.isWatching) judge();
  });
  fileSelect.addEventListener("pointerenter", () => refreshWorkspace().catch(() => {}));
  on(["choice"], () => lastFiles.set(state.choice.problem, state.choice.file));
  on(["workspace", "choice", "problem", "judged"], drawSidebar);
  on(["workspace", "choice", "problem"], drawHeader);
  on(["reconnected"], reporting(async () => state.isOpen && judge()));
}
