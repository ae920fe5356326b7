// Switches between the views of a problem.

import { part } from "./dom.js";
import { announce, state } from "./store.js";

const NAMES = ["cases", "statement", "input", "stress", "table"];

/** @param {string} shown */
export function showTab(shown) {
  part("start").hidden = true;
  part("work").hidden = false;
  for (const name of NAMES) {
    part(name).hidden = name !== shown;
    part(`tab-${name}`).ariaSelected = String(name === shown);
    part(`tab-${name}`).tabIndex = name === shown ? 0 : -1;
  }
  state.tab = shown;
  announce("tab");
}

export function setUpTabs() {
  for (const name of NAMES) part(`tab-${name}`).addEventListener("click", () => showTab(name));
  part("tabs").addEventListener("keydown", (event) => {
    const now = NAMES.indexOf(state.tab);
    const next = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    showTab(NAMES[(next + NAMES.length) % NAMES.length]);
    part(`tab-${state.tab}`).focus();
  });
}
