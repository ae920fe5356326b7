// Adds, edits and deletes cases.

import { el } from "./dom.js";
import { openEditor, textArea } from "./editor.js";
import { judge } from "./judging.js";
import { call } from "./server.js";
import { state } from "./store.js";
import { showTab } from "./tabs.js";
import { toast } from "./widgets.js";

/** Many programs need the last line to end. @param {string} text */
export const withLineEnd = (text) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** @param {string} name */
export function showSaved(name) {
  judge(name);
  showTab("cases");
}

export function addCase(inputText = "", expectedText = "") {
  const { choice } = state;
  const [input, expected] = [textArea("Input", inputText), textArea("Expected output", expectedText)];
  const name = el("input", { type: "text", spellcheck: "false", placeholder: "Leave it empty for mine-1, mine-2 and so on" });
  const advice = expectedText && el("p", { class: "faint" }, "The expected output is your solution's own. Check it before you save.");
  openEditor("Add a case", [el("div", { class: "pair" }, input.field, expected.field), advice, el("label", { class: "field" }, "Name", name)], {
    async save() {
      const values = { name: name.value.trim() || null, input: withLineEnd(input.area.value), expected: withLineEnd(expected.area.value) || null };
      showSaved((await call("addCase", { choice, ...values })).name);
    },
  });
}

/** @param {Case} shown */
export function editCase(shown) {
  const [{ choice }, { name }] = [state, shown];
  const editors = [textArea("Input", shown.input.text), textArea("Expected output", shown.expected?.text ?? "")];
  let [originals, version] = [editors.map(({ area }) => area.value), shown.version];
  /** @returns {Promise<Case>} */
  const fromDisk = () => call("case", { choice, name });
  const save = async () => {
    // A text area changes line ends, so a file that was not edited is not sent.
    const [input, expected] = editors.map(({ area }, index) => (area.value === originals[index] ? null : withLineEnd(area.value)));
    await call("changeCase", { choice, name, version, input, expected });
    showSaved(name);
  };
  openEditor(`Edit ${name}`, el("div", { class: "pair" }, editors.map(({ field }) => field)), {
    save,
    async reload() {
      const now = await fromDisk();
      if (!now.input.isWhole || now.expected?.isWhole === false) throw new Error("The case is now too large for the page.");
      [editors[0].area.value, editors[1].area.value] = [now.input.text, now.expected?.text ?? ""];
      [originals, version] = [editors.map(({ area }) => area.value), now.version];
    },
    async overwrite() {
      const now = await fromDisk();
      [originals, version] = [[now.input.text, now.expected?.text ?? ""], now.version];
      await save();
    },
  });
}

/** @param {Case} shown */
export async function deleteCase({ name, version }) {
  const { number } = await call("deleteCase", { name, version });
  const names = state.problem?.cases ?? [];
  const index = names.indexOf(name);
  judge(names[index + 1] ?? names[index - 1]);
  toast(`Deleted ${name}.`, { label: "Undo", run: () => call("restoreCase", { number }).then(() => judge(name)) });
}
