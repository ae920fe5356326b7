// The state that several views share, and the notices of its changes.

export const state = {
  /** @type {Workspace | null} */
  workspace: null,
  /** @type {Choice} */
  choice: { problem: null, file: null, debug: false },
  /** Whether a problem or a file is open. */
  isOpen: false,
  /** @type {Problem | null} */
  problem: null,
  /** @type {"idle" | "loading" | "building" | "judging" | "done" | "stopped"} */
  phase: "idle",
  isWatching: false,
  /** The verdicts of this round, by the case's name. @type {Map<string, CaseRow>} */
  rows: new Map(),
  /** @type {string[]} */
  faults: [],
  /** @type {string[]} */
  notes: [],
  /** @type {string | null} */
  score: null,
  /** The name of the case that is shown. @type {string | null} */
  selected: null,
  /** The last verdict of each problem that has been open. @type {Map<string, string>} */
  verdicts: new Map(),
  /** The kinds of job that are running, apart from watching. @type {Set<string>} */
  busy: new Set(),
  tab: "cases",
};

/** @typedef {"workspace" | "choice" | "problem" | "progress" | "judged" | "selected" | "tab" | "reconnected"} Topic */

const bus = new EventTarget();

/** @param {Topic[]} topics @param {() => unknown} listener */
export function on(topics, listener) {
  for (const topic of topics) bus.addEventListener(topic, () => listener());
}

/** @param {Topic[]} topics */
export function announce(...topics) {
  for (const topic of topics) bus.dispatchEvent(new Event(topic));
}

/** @param {string | null} name */
export function select(name) {
  state.selected = name;
  announce("selected");
}
