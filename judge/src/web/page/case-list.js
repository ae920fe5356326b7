// The list of cases. Only the rows in sight exist, so that its length costs nothing.

import { eachFrame, el, fill, part } from "./dom.js";
import { pick } from "./judging.js";
import { on, state } from "./store.js";
import { badge, gauge } from "./widgets.js";

const ROW_HEIGHT = 32;
const SPARE_ROWS = 8;

const list = part("case-list");
const onlyFailures = part("only-failures", HTMLInputElement);
const content = el("div", { role: "presentation" });

/** The selected case as it was when it was last scrolled into sight. @type {string | null} */
let revealed = null;

function listedNames() {
  const all = state.problem?.cases ?? [];
  return onlyFailures.checked ? all.filter((name) => (state.rows.get(name)?.verdict ?? "AC") !== "AC") : all;
}

/** @param {string} name @param {number} index @param {number} total */
function option(name, index, total) {
  const row = state.rows.get(name);
  const attributes = {
    id: `case-${index}`,
    role: "option",
    title: row?.summary ? `${name}: ${row.summary}` : name,
    "aria-selected": String(name === state.selected),
    "aria-posinset": index + 1,
    "aria-setsize": total,
    // Rows are replaced while verdicts arrive, so a click might never be completed.
    onpointerdown: () => pick(name),
  };
  const mark = row ? badge(row.verdict) : el("span", { class: "badge waiting", role: "img", "aria-label": "not judged" }, "–");
  const element = el("div", attributes, mark, el("span", { class: "name" }, name), row?.usage?.map((each) => gauge(each)));
  element.style.top = `${index * ROW_HEIGHT}px`;
  return element;
}

function draw() {
  const names = listedNames();
  const selected = names.indexOf(state.selected ?? "");
  content.style.height = `${names.length * ROW_HEIGHT}px`;
  if (selected >= 0 && revealed !== state.selected && list.clientHeight > 0) {
    revealed = state.selected;
    const top = selected * ROW_HEIGHT;
    const isFar = top < list.scrollTop - 2 * ROW_HEIGHT || top > list.scrollTop + list.clientHeight + ROW_HEIGHT;
    const nearest = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
    list.scrollTop = isFar ? top - list.clientHeight / 2 : nearest;
  }
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const shown = names.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const none = state.problem && el("p", { class: "faint" }, onlyFailures.checked ? "No failures." : "No cases.");
  fill(content, names.length > 0 ? shown.map((name, offset) => option(name, first + offset, names.length)) : none);
  list.setAttribute("aria-activedescendant", selected >= 0 ? `case-${selected}` : "");
}

/** @param {KeyboardEvent} event */
function move(event) {
  const names = listedNames();
  const page = Math.floor(list.clientHeight / ROW_HEIGHT);
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[event.key];
  if (step === undefined || names.length === 0) return;
  event.preventDefault();
  pick(names[Math.max(0, Math.min(names.length - 1, names.indexOf(state.selected ?? "") + step))]);
}

export function setUpCaseList() {
  const redraw = eachFrame(draw);
  list.append(content);
  list.addEventListener("scroll", redraw);
  list.addEventListener("keydown", move);
  onlyFailures.addEventListener("change", redraw);
  new ResizeObserver(redraw).observe(list);
  on(["choice"], () => (revealed = null));
  on(["problem", "progress", "selected"], redraw);
}
