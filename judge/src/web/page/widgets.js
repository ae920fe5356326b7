// Small pieces that many views use: badges, gauges, notes and toasts.

import { button, el, part } from "./dom.js";
import { sentence, tone, verdictName, verdictSign, withControls } from "./words.js";

/** @param {string} verdict */
export function badge(verdict) {
  const sign = el("span", { "aria-hidden": "true" }, verdictSign(verdict));
  return el("span", { class: `badge ${tone(verdict)}`, title: verdictName(verdict) }, sign, verdict);
}

/** A figure above a bar that shows its share of the limit. @param {Gauge} gauge @param {string} [label] */
export function gauge([used, limit, share], label) {
  const bar = el("span", { class: `meter ${share >= 1 ? "bad" : share > 0.8 ? "caution" : ""}` });
  bar.style.setProperty("--share", String(Math.min(share, 1)));
  const text = label ? [el("span", { class: "faint" }, label, " "), used, el("span", { class: "faint" }, ` of ${limit}`)] : used;
  return el("span", { class: "gauge", title: `${used} of ${limit}` }, el("span", {}, text), bar);
}

/** @param {"Note" | "Error"} kind @param {string} message */
export function note(kind, message) {
  const [first, ...rest] = withControls(message).split("\n");
  return el(
    "div",
    { class: `note ${kind === "Error" ? "bad" : "caution"}`, role: kind === "Error" && "alert" },
    el("strong", {}, `${kind}: `),
    first.replace(/^note: /, ""),
    rest.length > 0 && el("pre", {}, rest.join("\n")),
  );
}

/** What stands in a view that has nothing to show. @param {string} title @param {Child[]} advice */
export function empty(title, ...advice) {
  return el("div", { class: "empty" }, el("h2", {}, title), advice);
}

/** A titled part of a view. @param {Child} title @param {Child[]} content */
export function section(title, ...content) {
  return el("section", { class: "block" }, el("h3", {}, title), content);
}

/**
 * A short message. One with an action stays until it is used or dismissed.
 * @param {string} message @param {{label: string, run: () => Promise<unknown>}} [action]
 */
export function toast(message, action) {
  const close = () => element.remove();
  /** @type {HTMLElement} */
  const element = el(
    "div",
    { class: "toast" },
    el("span", { class: "lines" }, sentence(message)),
    action && button(action.label, reporting(() => action.run().then(close))),
    button("✕", close, { class: "quiet", "aria-label": "Dismiss" }),
  );
  part("toasts").append(element);
  if (!action) setTimeout(close, 4000 + 50 * message.length);
}

/** Wraps a listener, so that its failure is shown. @param {() => Promise<unknown>} action */
export function reporting(action) {
  return () => action().catch((error) => toast(error.message));
}
