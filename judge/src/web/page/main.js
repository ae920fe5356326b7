// Starts the page.
//
// `server.js` talks to the judge, and `store.js` holds the shared state. `judging.js` keeps that
// state up to date. Every other module draws one view or one kind of content.

import { setUpCaseList } from "./case-list.js";
import { setUpCasePane } from "./case-pane.js";
import { setUpChooser } from "./chooser.js";
import { setUpCompanion } from "./companion.js";
import { fill, part } from "./dom.js";
import { choose, judge, refreshWorkspace, stopAll } from "./judging.js";
import { runTypedInput, setUpOwnInput } from "./own-input.js";
import { setUpPaste } from "./paste.js";
import { listen } from "./server.js";
import { setUpStatement } from "./statement.js";
import { setUpStatus } from "./status.js";
import { on, state } from "./store.js";
import { setUpStress } from "./stress.js";
import { setUpSubmit } from "./submit.js";
import { judgeAll, setUpTable } from "./table.js";
import { setUpTabs, showTab } from "./tabs.js";
import { note, reporting, toast } from "./widgets.js";

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (event.target instanceof Element && event.target.closest("dialog")) return;
  if (event.key === "Escape") reporting(stopAll)();
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !state.isOpen) return;
  event.preventDefault();
  if (state.tab === "input") runTypedInput();
  else judge();
}

/** Opens what was open before a reload, or what the command named, or the first problem. @param {Workspace} workspace */
function open({ opening, problems, faults }) {
  const { problem, file, debug } = opening;
  state.choice.debug = debug;
  if (history.state) choose(history.state);
  else if (opening.isNamed) choose({ problem, file });
  else if (problems.length > 0 && !opening.hasTable) choose({ problem: problems[0].id });
  else part("start").hidden = false;
  if (opening.hasTable) {
    showTab("table");
    judgeAll();
  }
  faults.slice(0, 3).forEach((fault) => toast(fault));
}

const views = [setUpTabs, setUpChooser, setUpStatus, setUpCaseList, setUpCasePane, setUpStatement, setUpOwnInput, setUpStress, setUpTable, setUpPaste, setUpSubmit];
views.forEach((setUp) => setUp());
on(["choice"], () => showTab(state.tab));
part("start-table").addEventListener("click", () => showTab("table"));
document.addEventListener("keydown", shortcut);

try {
  await refreshWorkspace();
  if (state.workspace) open(state.workspace);
} catch (error) {
  part("start").hidden = false;
  fill(part("start"), note("Error", `${error instanceof Error ? error.message : error}\nCorrect this, and reload the page.`));
}
setUpCompanion();
listen();
