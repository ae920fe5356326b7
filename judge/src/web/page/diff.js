// Shows the expected and the actual output side by side. The judge says where they first differ.

import { el } from "./dom.js";
import { aside, codeLine, plainLine, splitLines, visible } from "./text.js";
import { section } from "./widgets.js";
import { count } from "./words.js";

const LINES_BEFORE = 4;
const LINES_AFTER = 60;
/** In a longer word, such as a row of a grid, only one character is marked. */
const LONGEST_MARKED = 20;
const LEAD = 32;

/** The line of the difference, which starts at `after`. @param {Excerpt["lines"][number]} line @param {boolean} isAtSpace */
function markedLine({ number, before, after, cuts }, isAtSpace) {
  const rest = after.replace(/\n$/, "");
  let [start, end] = [/[^\s,[\]]*$/.exec(before)?.[0] ?? "", /^[^\s,[\]]*/.exec(rest)?.[0] ?? ""];
  if (isAtSpace && end === "") start = "";
  if (start + end === "" || (start + end).length > LONGEST_MARKED) [start, end] = ["", [...rest][0] ?? ""];
  const word = start + end === "" ? aside(after ? "end of line" : "end of output") : visible(start + end, "all");
  const lead = before.slice(0, before.length - start.length);
  const isCut = cuts[0] || lead.length > LEAD;
  const spaces = isAtSpace ? "all" : "none";
  const content = [visible(lead.slice(-LEAD), spaces), el("mark", {}, word), visible(rest.slice(end.length), isAtSpace ? "all" : "trailing")];
  return codeLine(number, [isCut && aside("…"), content, cuts[1] && aside("…")], true);
}

/**
 * @param {Excerpt} excerpt A few lines around the difference.
 * @param {string[]} known The first lines of the text, which may reach further.
 * @param {{first: number, isAtSpace: boolean}} options
 */
function side(excerpt, known, { first, isAtSpace }) {
  const rows = [];
  let number = Math.max(1, excerpt.line - first);
  if (number > 1) rows.push(el("div", { class: "more" }, aside(`${count(number - 1, "line")} above`)));
  for (; number <= excerpt.line + LINES_AFTER; number += 1) {
    const line = excerpt.lines.find((each) => each.number === number);
    if (number === excerpt.line) rows.push(markedLine(line ?? { number, before: "", after: "", cuts: [false, false] }, isAtSpace));
    else if (number <= known.length) rows.push(plainLine(number, known[number - 1]));
    else if (line) rows.push(codeLine(number, [visible(line.after.replace(/\n$/, ""), "trailing"), line.cuts[1] && aside("…")]));
    else if (number < excerpt.line) rows.push(codeLine(number, aside("…")));
    else break;
  }
  if (number <= excerpt.total) rows.push(el("div", { class: "more" }, aside(`${count(excerpt.total - number + 1, "line")} below`)));
  return el("div", { class: "box text", tabindex: 0 }, rows);
}

/** The whole lines of a text, as the comparison saw them. @param {Head | null | undefined} head @param {boolean} isExact */
function knownLines(head, isExact) {
  if (!head?.isUtf8) return [];
  const lines = splitLines(isExact ? head.text : head.text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
  return head.isWhole ? lines : lines.slice(0, -1);
}

/**
 * @param {NonNullable<Result["difference"]>} difference
 * @param {Head | null | undefined} expectedHead
 * @param {Head | null} actualHead
 */
export function comparison({ expected, actual, isExact }, expectedHead, actualHead) {
  const known = [expectedHead, actualHead].map((head) => knownLines(head, isExact));
  const rests = [expected, actual].map(({ lines, line }) => lines.find((each) => each.number === line)?.after ?? "");
  const options = { first: known[1].length >= actual.line - 1 ? LINES_BEFORE : 2, isAtSpace: rests.some((rest) => /^[^\S\n]/.test(rest)) };
  const boxes = [side(expected, known[0], options), side(actual, known[1], options)];
  boxes.forEach((box, index) => {
    box.addEventListener("scroll", () => box.matches(":hover, :focus") && boxes[1 - index].scrollTo(box.scrollLeft, box.scrollTop));
  });
  return el("div", { class: "pair diff" }, section("Expected", boxes[0]), section("Your output", boxes[1]));
}
