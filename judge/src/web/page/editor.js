// The dialog that every editor uses. It never lets a save overwrite a changed file in silence.

import { button, dialog, el, fill } from "./dom.js";
import { Conflict } from "./server.js";
import { note } from "./widgets.js";

/** @param {string} label @param {string} value @param {number} [rows] */
export function textArea(label, value, rows = 10) {
  const area = el("textarea", { rows, spellcheck: "false", wrap: "off" });
  area.value = value;
  return { area, field: el("label", { class: "field" }, label, area) };
}

/**
 * @param {string} title
 * @param {Child} fields
 * @param {object} actions
 * @param {() => Promise<unknown>} actions.save
 * @param {() => Promise<unknown>} [actions.reload] Shows the file as it is on disk now.
 * @param {() => Promise<unknown>} [actions.overwrite] Saves over the changed file.
 * @param {string} [actions.label]
 */
export function openEditor(title, fields, { save, reload, overwrite, label = "Save" }) {
  const problem = el("div");
  const submit = el("button", { class: "primary", title: "Ctrl+Enter" }, label);
  /** @param {() => Promise<unknown>} action @param {boolean} closes */
  const attempt = async (action, closes) => {
    fill(problem);
    submit.disabled = true;
    try {
      await action();
      if (closes) element.close();
    } catch (error) {
      const choices = error instanceof Conflict && reload && overwrite && [
        button("Load the version on disk", () => attempt(reload, false)),
        button("Overwrite it with mine", () => attempt(overwrite, true)),
      ];
      fill(problem, note("Error", error instanceof Error ? error.message : String(error)), choices && el("div", { class: "actions" }, choices));
    }
    submit.disabled = false;
  };
  const form = el("form", {}, fields, problem, el("div", { class: "actions end" }, button("Cancel", () => element.close()), submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!submit.disabled) attempt(save, true);
  });
  form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
  const element = dialog(title, form);
  form.querySelector("textarea")?.focus();
  return element;
}
