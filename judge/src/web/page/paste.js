// Takes a pasted statement. Its HTML keeps the superscripts and the ends of the samples.

import { openProblem } from "./chooser.js";
import { storable } from "./clipboard.js";
import { companionSettings } from "./companion.js";
import { el, fill } from "./dom.js";
import { openEditor, textArea } from "./editor.js";
import { choose, refreshWorkspace } from "./judging.js";
import { call } from "./server.js";
import { state } from "./store.js";
import { showTab } from "./tabs.js";

/** @param {{clipboard?: DataTransfer | null, isForOpenProblem?: boolean}} [options] */
export function askForStatement({ clipboard, isForOpenProblem } = {}) {
  const { area, field } = textArea("Select the whole problem on its site, copy it, and paste it here", "", 12);
  const form = el("p", { class: "faint" });
  const openId = state.problem?.id;
  const attach = el("input", { type: "checkbox", checked: Boolean(isForOpenProblem) });
  let html = "";
  /** @param {DataTransfer} data */
  const take = (data) => {
    [html, area.value] = [storable(data.getData("text/html")), data.getData("text/plain")];
    area.setSelectionRange(0, 0);
    area.scrollTop = 0;
    fill(form, html ? "The page's formatting came with the paste. If you edit the text, only the text is used." : "The paste is plain text.");
  };
  area.wrap = "soft";
  area.addEventListener("paste", (event) => {
    if (!event.clipboardData || area.selectionEnd - area.selectionStart < area.value.length) return;
    event.preventDefault();
    take(event.clipboardData);
  });
  area.addEventListener("input", () => {
    html = "";
    fill(form);
  });
  if (clipboard) take(clipboard);
  const fields = [field, form, openId && el("label", {}, attach, ` This is the statement of ${openId}`), companionSettings()];
  openEditor("Paste a statement", fields, {
    label: "Read the statement",
    async save() {
      if (area.value.trim() === "" && html === "") throw new Error("Paste the statement first.");
      const { id } = await call("paste", { html, text: area.value, owner: attach.checked ? openId : null });
      await refreshWorkspace();
      // A file that had no problem is most likely meant for this one.
      const isUnplaced = state.choice.problem === null && (isForOpenProblem || state.problem?.cases.length === 0);
      if (isUnplaced || id === openId) choose({ problem: id });
      else openProblem(id);
      showTab("statement");
    },
  });
}

export function setUpPaste() {
  for (const element of document.querySelectorAll("[data-paste]")) element.addEventListener("click", () => askForStatement());
  document.addEventListener("paste", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("textarea, input");
    if (isTyping || document.querySelector("dialog")) return;
    event.preventDefault();
    askForStatement({ clipboard: event.clipboardData });
  });
}
