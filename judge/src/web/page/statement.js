// Shows the statement, and the examples that were read from it.

import { button, el, fill, part } from "./dom.js";
import { drawFormulas } from "./formulas.js";
import { askForStatement } from "./paste.js";
import { drawRules } from "./rules.js";
import { fromMarkup } from "./markup.js";
import { call } from "./server.js";
import { on, state } from "./store.js";
import { textBox } from "./text.js";
import { empty, note, section } from "./widgets.js";

const MOST_EXAMPLES = 6;
const MOST_PICTURES = 20;
const article = part("statement-text");

/** What is shown, and the number of the latest request for it. */
let [shownKey, latest] = ["", 0];

/** Only a file beside the statement is shown. Nothing is loaded from the network. @param {Element} place */
async function loadPicture(place) {
  const name = place.getAttribute("data-source") ?? "";
  if (name === "" || /^(\w+:|\/)/.test(name)) return;
  const { type, bytes } = await call("picture", { name: decodeURIComponent(name) });
  place.replaceWith(el("img", { alt: place.getAttribute("data-alt"), src: `data:${type};base64,${btoa(bytes)}` }));
}

/** @param {Statement["markup"]} markup */
async function drawText(markup) {
  if (!markup) {
    const paste = button("Paste the statement", () => askForStatement({ isForOpenProblem: true }), { class: "primary" });
    return fill(article, empty("No statement yet", el("p", {}, "Paste it to read it here. A stress test also gets its rules from it."), paste));
  }
  const content = el("div", { class: markup.html === undefined && "lines" }, markup.html === undefined ? markup.text : fromMarkup(markup.html));
  fill(article, content, el("p", { class: "faint" }, `From ${markup.path}`));
  const pictures = [...content.querySelectorAll(".picture")].slice(0, MOST_PICTURES);
  await Promise.allSettled([drawFormulas(content), ...pictures.map(loadPicture)]);
}

/** @param {Case[]} examples */
function drawExamples(examples) {
  const pair = (/** @type {Case} */ { name, input, expected }) =>
    el("div", { class: "pair" }, section(`${name}: input`, textBox(input)), expected && section("Output", textBox(expected)));
  fill(part("examples"), examples.length > 0 && el("h2", {}, "The examples as they were read"), examples.map(pair));
}

async function load() {
  if (state.tab !== "statement") return;
  const number = ++latest;
  if (!state.problem) {
    shownKey = "";
    return [article, part("rules"), part("examples")].forEach((element) => fill(element));
  }
  const names = state.problem.cases.filter((name) => /sample|example/.test(name)).slice(0, MOST_EXAMPLES);
  try {
    const [statement, ...examples] = await Promise.all([call("statement"), ...names.map((name) => call("case", { name }))]);
    const key = JSON.stringify([statement, examples.map((example) => example.version)]);
    if (number !== latest || key === shownKey) return;
    shownKey = key;
    drawRules(statement);
    drawExamples(examples);
    await drawText(statement.markup);
  } catch (error) {
    shownKey = "";
    if (number === latest && error instanceof Error) fill(article, note("Error", error.message));
  }
}

export function setUpStatement() {
  on(["tab", "problem"], load);
}
