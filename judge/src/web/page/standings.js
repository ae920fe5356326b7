// The sortable table of many solutions: a row for each solution or, in a class, for each person.

import { button, el, fill } from "./dom.js";
import { badge } from "./widgets.js";
import { count } from "./words.js";

const PAGE = 200;
const order = new Intl.Collator("en", { numeric: true });

/** @typedef {{key: string | number, content: Child}} Cell */
/** @typedef {{titles: string[], lines: Cell[][]}} Layout */

/** @param {string | number | null} value @returns {Cell} */
const plain = (value) => ({ key: value ?? -Infinity, content: value });

/** @param {[number, string] | null} figure @returns {Cell} */
const measured = (figure) => ({ key: figure?.[0] ?? Infinity, content: figure?.[1] });

/** @param {(row: TableRow, index: number) => void} open Shows the failures of a row. */
export function standings(open) {
  /** @type {TableRow[]} */
  const rows = [];
  /** @type {TableEnding | null} */
  let ending = null;
  const element = el("div", { class: "standings" });
  let [sorted, direction, limit] = ["", 1, PAGE];

  /** @param {TableRow} row @param {number} index @param {Child} [detail] */
  const verdict = (row, index, detail) => {
    const content = [badge(row.verdict), detail];
    const label = `${row.verdict}: open the failure of ${row.solution}`;
    return row.failures.length > 0 ? button(content, () => open(row, index), { class: "cell", "aria-label": label, "data-key": index }) : el("span", { class: "cell" }, content);
  };

  /** @returns {Layout} */
  const bySolution = () => {
    const hasProblems = rows.some((row) => row.problem !== rows[0].problem);
    const hasScores = rows.some((row) => row.score !== null);
    const shared = rows.reduce((start, { solution }) => {
      while (!solution.startsWith(start)) start = start.replace(/[^/]*\/?$/, "");
      return start;
    }, rows[0].solution.replace(/[^/]*$/, ""));
    const titles = ["Solution", hasProblems && "Problem", "Verdict", "Passed", hasScores && "Score", "Time", "Memory"];
    const lines = rows.map((row, index) => [
      plain(row.solution.slice(shared.length)),
      hasProblems && plain(row.problem),
      { key: row.verdict, content: verdict(row, index, row.failures[0] && el("span", { class: "name" }, row.failures[0].name)) },
      { key: row.passed / (row.cases || 1), content: `${row.passed} of ${row.cases}` },
      hasScores && plain(row.score),
      measured(row.time),
      measured(row.memory),
    ]);
    return { titles: titles.filter((title) => title !== false), lines: lines.map((line) => line.filter((cell) => cell !== false)) };
  };

  /** @param {TableEnding} ending @returns {Layout} */
  const byPerson = ({ problems, people }) => {
    const rounded = (/** @type {number} */ points) => Math.round(points * 100) / 100;
    const lines = people.map(({ name, cells, total }) => {
      const marks = cells.map(({ row, points, isSkipped }) =>
        row === null ? { key: -1, content: el("span", { class: "faint" }, isSkipped ? "skipped" : "no file") } : { key: points, content: verdict(rows[row], row, rounded(points)) },
      );
      return [plain(name), ...marks, plain(rounded(total))];
    });
    return { titles: ["Name", ...problems, "Total"], lines };
  };

  const draw = () => {
    if (rows.length === 0) return;
    const isClass = ending && ending.people.length > 0 && ending.problems.length > 1;
    const { titles, lines } = ending && isClass ? byPerson(ending) : bySolution();
    const column = titles.indexOf(sorted);
    const compare = (/** @type {Cell} */ { key: a }, /** @type {Cell} */ { key: b }) =>
      typeof a === "number" && typeof b === "number" ? Number(a > b) - Number(a < b) : order.compare(String(a), String(b));
    if (column >= 0) lines.sort((one, other) => direction * compare(one[column], other[column]));
    const heading = (/** @type {string} */ title) => {
      const sort = () => {
        [sorted, direction] = [title, title === sorted ? -direction : 1];
        draw();
      };
      const ariaSort = title === sorted && (direction > 0 ? "ascending" : "descending");
      return el("th", { scope: "col", "aria-sort": ariaSort }, button(title, sort, { "data-key": title }));
    };
    const showMore = () => {
      limit += PAGE;
      draw();
    };
    const focused = element.querySelector(":focus")?.getAttribute("data-key");
    const body = lines.slice(0, limit).map((line) => el("tr", {}, line.map(({ content }) => el("td", {}, content))));
    fill(
      element,
      el("table", {}, el("thead", {}, el("tr", {}, titles.map(heading))), el("tbody", {}, body)),
      lines.length > limit && button(`Show more (${count(lines.length - limit, "row")} left)`, showMore, { "data-key": "more" }),
    );
    [...element.querySelectorAll("button")].find((each) => each.dataset.key === focused)?.focus();
  };

  return {
    element,
    draw,
    add: (/** @type {TableRow} */ row) => rows.push(row),
    end: (/** @type {TableEnding} */ event) => (ending = event),
  };
}
