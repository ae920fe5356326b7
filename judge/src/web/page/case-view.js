// Shows one input with what the solution made of it. Cases, stress tests and the table share this.

import { comparison } from "./diff.js";
import { el } from "./dom.js";
import { drawing } from "./draw.js";
import { shapeOfValue, shapeOfText } from "./shapes.js";
import { codeLine, textBox } from "./text.js";
import { badge, gauge, note, section } from "./widgets.js";
import { count, size, verdictName } from "./words.js";

/** @param {string} title @param {Result | null} result @param {Child} [actions] */
export function headline(title, result, actions) {
  const [reason, ...more] = result && !result.didNotBuild ? result.reason.split("\n") : [];
  return el(
    "div",
    { class: "headline" },
    el("div", { class: "actions" }, result && badge(result.verdict), el("h2", {}, title), el("span", { class: "actions push" }, actions)),
    el("p", { class: "reason" }, el("strong", {}, result ? verdictName(result.verdict) : "Not judged yet"), reason && [" · ", reason]),
    more.length > 0 && el("pre", { class: "box" }, more.join("\n")),
    usage(result),
  );
}

/** @param {Result | null} result */
export function usage(result) {
  return result?.usage && el("div", { class: "usage" }, gauge(result.usage[0], "Time"), gauge(result.usage[1], "Memory"));
}

/** The faulty line, the compiler's message and stderr. @param {Result | null} result */
export function diagnostics(result) {
  if (!result) return [];
  const { source, stderr } = result;
  const lines = source?.lines.map((text, offset) => {
    const number = source.first + offset;
    return codeLine(number, text.slice(0, 400), number === source.line);
  });
  const dropped = stderr.dropped > 0 && el("small", {}, `the first ${count(stderr.dropped, "byte")} left out`);
  return [
    source && section(`Line ${source.line} of ${source.file}`, el("div", { class: "box text", tabindex: 0 }, lines)),
    result.didNotBuild && section("Compiler's message", el("pre", { class: "box", tabindex: 0 }, result.reason)),
    stderr.text.trim() !== "" && section(["Stderr", dropped], el("pre", { class: "box", tabindex: 0 }, stderr.text.trimEnd())),
  ];
}

/** The judge marks what the solution read with `<`, and what it wrote with `>`. @param {string} text */
function dialogue(text) {
  const turns = text.trimEnd().split("\n").map((line) => {
    const [, sign, words] = /^([<>]?) ?(.*)$/s.exec(line) ?? [];
    const speaker = { "<": "Interactor", ">": "Solution" }[sign];
    return el("div", { class: sign === ">" ? "turn own" : "turn" }, el("span", { class: "faint" }, speaker), el("span", {}, words));
  });
  return el("div", { class: "box dialogue", tabindex: 0 }, turns);
}

/** @param {string} title @param {Shape | null} shape */
function figure(title, shape) {
  const picture = shape && drawing(shape);
  return picture && el("figure", {}, picture, el("figcaption", {}, title));
}

/** Pictures of the input, and of a function's answers. @param {Evidence} shown */
function figures({ call, input, expected, result }) {
  if (!call) {
    const shape = input.isWhole ? shapeOfText(input.text) : null;
    return [figure(`Guessed to be ${shape?.kind === "array" ? "an" : "a"} ${shape?.kind}`, shape)];
  }
  const answer = (/** @type {string} */ title, /** @type {Head | null | undefined} */ head) =>
    head?.isWhole && /Node$/.test(call.returns) && figure(title, shapeOfValue("", call.returns, head.text));
  return [
    ...call.arguments.map(({ name, type, json }) => figure(name, shapeOfValue(name, type, json))),
    answer("expected answer", expected),
    answer("your answer", result?.output),
  ];
}

/** @param {Evidence} shown */
function outputs({ expected, result }) {
  if (result?.difference) return comparison(result.difference, expected, result.output);
  if (result?.isDialogue && result.output) return section("Dialogue", dialogue(result.output.text));
  const isAccepted = result?.verdict === "AC";
  return el(
    "div",
    { class: "pair" },
    expected && section(["Expected", isAccepted && el("small", {}, "your output was accepted")], textBox(expected)),
    result?.output && (result.output.size > 0 || ["WA", "JE"].includes(result.verdict)) && section("Your output", textBox(result.output)),
  );
}

/**
 * @param {Evidence} shown
 * @param {{path?: string | null, drawing?: Child}} [extras] `drawing` takes the place of the page's own pictures.
 */
export function evidence(shown, extras = {}) {
  const { input, result } = shown;
  if (result?.didNotBuild) return diagnostics(result);
  const pictures = extras.drawing ? [] : figures(shown).filter(Boolean);
  const about = el("small", {}, [extras.path, size(input.size)].filter(Boolean).join(" · "));
  const isCrash = result?.verdict === "RE";
  return [
    result?.notes?.map((message) => note("Note", message)),
    isCrash && diagnostics(result),
    result?.verdict !== "AC" && result && outputs(shown),
    el("div", { class: "beside" }, section(["Input", about], textBox(input)), pictures.length > 0 && section("Drawing", el("div", { class: "figures" }, pictures))),
    (result?.verdict ?? "AC") === "AC" && outputs(shown),
    !isCrash && diagnostics(result),
    extras.drawing,
  ];
}
