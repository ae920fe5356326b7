// Shows an input or an output with line numbers, and makes invisible characters visible.

import { button, el, fill } from "./dom.js";
import { count, size } from "./words.js";

export const WIDEST = 1000;
const FIRST_LINES = 100;
const MORE_LINES = 1000;

/** @type {Record<string, string>} */
const SIGNS = { " ": "·", "\t": "→", "\r": "CR", "\u00a0": "NBSP", "\ufeff": "BOM" };
/** Control and format characters, every space but the plain one, and the mark of invalid bytes. */
const INVISIBLE = /((?! )[\p{Cc}\p{Cf}\p{Z}\ufffd])/u;

/** @param {string} character */
function sign(character) {
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const name = SIGNS[character] ?? code;
  // A space and a tab stay in the text, so that it can be copied.
  if (name.length === 1) return el("span", { class: "blank", "data-sign": name }, character);
  return el("span", { class: "control", title: code, "data-sign": name, role: "img", "aria-label": name });
}

/**
 * @param {string} text A part of one line.
 * @param {"all" | "trailing" | "none"} spaces Which plain spaces get a dot.
 * @returns {Child[]}
 */
export function visible(text, spaces) {
  let end = spaces === "all" ? 0 : text.length;
  while (spaces === "trailing" && end > 0 && " \r".includes(text[end - 1])) end -= 1;
  /** @param {string} piece @param {RegExp} pattern */
  const marked = (piece, pattern) => piece.split(pattern).map((each, index) => (index % 2 === 1 ? sign(each) : each));
  return [marked(text.slice(0, end), INVISIBLE), marked(text.slice(end), /([\p{Cc}\p{Cf}\p{Z}\ufffd])/u)];
}

/** @param {number | string} number @param {Child} content @param {boolean} [isMarked] */
export function codeLine(number, content, isMarked) {
  return el("div", { class: isMarked ? "line marked" : "line", "data-number": number }, content);
}

/** @param {string} words */
export const aside = (words) => el("span", { class: "aside" }, words);

/** @param {number} number @param {string} text */
export function plainLine(number, text) {
  const isCut = text.length > WIDEST;
  return codeLine(number, [visible(text.slice(0, WIDEST), isCut ? "none" : "trailing"), isCut && aside(" … the line goes on")]);
}

/** @param {string} text */
export function splitLines(text) {
  const lines = text.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** @param {Head} head */
export function textBox(head) {
  const lines = splitLines(head.text);
  const footer = el("div", { class: "more" });
  const box = el("div", { class: "box text", tabindex: 0 }, footer);
  let shown = 0;
  /** @param {number} more */
  const show = (more) => {
    footer.before(...lines.slice(shown, shown + more).map((text, offset) => plainLine(shown + offset + 1, text)));
    shown = Math.min(lines.length, shown + more);
    const left = Math.min(lines.length - shown, MORE_LINES);
    if (left > 0) fill(footer, button(`Show ${count(left, "more line")}`, () => show(MORE_LINES), { class: "quiet" }));
    else if (!head.isWhole) fill(footer, aside(head.size > head.text.length ? `Only the start of ${size(head.size)} is shown.` : "Only the start is shown."));
    else if (lines.length === 0) fill(footer, aside("empty"));
    else footer.remove();
  };
  show(FIRST_LINES);
  return box;
}
