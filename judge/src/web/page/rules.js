// Shows how the input and its rules were read, and lets the user correct a line.

import { button, el, fill, part } from "./dom.js";
import { openEditor, textArea } from "./editor.js";
import { judge } from "./judging.js";
import { call } from "./server.js";
import { state } from "./store.js";
import { textBox } from "./text.js";
import { note, section } from "./widgets.js";

/** Opens the text that the rules are read from, with one line selected. @param {RulesSource} source @param {string} [line] */
function edit(source, line) {
  const { choice } = state;
  const { area, field } = textArea(`In ${source.path}`, source.text, 16);
  let { version } = source;
  /** @returns {Promise<RulesSource>} */
  const fromDisk = async () => (await call("statement", { choice })).source;
  const save = () => call("changeRules", { choice, version, text: area.value }).then(() => judge());
  const help = el("p", { class: "faint" }, "Write one rule on each line, such as 1 <= n <= 10^5. For a program that reads stdin, the input format follows a line that says Input.");
  openEditor("Change the rules", [field, help], {
    save,
    reload: async () => ({ text: area.value, version } = await fromDisk()),
    overwrite: async () => {
      ({ version } = await fromDisk());
      await save();
    },
  });
  const start = line ? area.value.indexOf(line) : -1;
  if (!line || start < 0) return;
  area.setSelectionRange(start, start + line.length);
  area.scrollTop = (area.value.slice(0, start).split("\n").length - 4) * parseFloat(getComputedStyle(area).lineHeight);
}

/** @param {Statement} statement */
export function drawRules({ rules, source, signature, generated, evidence }) {
  const lines = rules?.lines.map(({ text, reading, isChecked }) =>
    el(
      "li",
      { class: isChecked ? "good" : "caution" },
      el("span", { class: "sign", "aria-hidden": "true" }, isChecked ? "✓" : "?"),
      el("div", {}, el("code", {}, text), el("p", { class: "faint" }, isChecked ? `Read as ${reading}` : `Not checked: ${reading}`)),
      source && button("Change", () => edit(source, text), { class: "quiet", "aria-label": `Change ${text}` }),
    ),
  );
  fill(
    part("rules"),
    el("div", { class: "actions" }, el("h2", {}, "How the input was read"), source && button(rules ? "Edit" : "Add rules", () => edit(source), { class: "push" })),
    signature && section(["Function", !state.problem?.source && el("small", {}, "choose a solution to get its own types")], el("pre", { class: "box", tabindex: 0 }, signature)),
    lines?.length ? section("Rules", el("ul", { class: "rules" }, lines)) : !rules && el("p", { class: "faint" }, "No rules are stated, so a stress test gets its inputs only from a generator."),
    lines?.length === 0 && source && source.text.length < 4000 && section("Rules", el("pre", { class: "box", tabindex: 0 }, source.text.trim())),
    rules?.notes.map((message) => note("Note", message)),
    generated && section("An input that was made from these rules", textBox(generated)),
    evidence.map((sentence) => el("p", { class: "faint" }, sentence)),
  );
}
