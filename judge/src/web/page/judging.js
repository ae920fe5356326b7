// Opens a problem, and keeps the state in step with the job that judges it on every save.

import { call, start, stop } from "./server.js";
import { announce, select, state } from "./store.js";

/** The user has picked a case since the round began, so no failure takes its place. */
let isPicked = false;

/** @param {string} name */
export function pick(name) {
  isPicked = true;
  select(name);
}

/** @param {Partial<Choice>} change */
export function choose(change) {
  const { problem, file } = state.choice;
  state.choice = { ...state.choice, ...change };
  const isSameProblem = state.choice.problem === problem && (problem !== null || state.choice.file === file);
  if (!isSameProblem) Object.assign(state, { problem: null, selected: null });
  state.isOpen = true;
  history.replaceState(state.choice, "");
  judge();
  announce("choice", "problem", "selected");
}

export async function refreshWorkspace() {
  state.workspace = await call("workspace");
  announce("workspace");
}

/** Judges now, and again on every save. @param {string} [shown] The case to show. */
export function judge(shown) {
  beginRound();
  if (shown) state.selected = shown;
  watch(false, shown !== undefined);
}

/** Stops every job. The next save starts a round again. */
export function stopAll() {
  const stopped = [...state.busy].map(stop);
  if (isJudging()) {
    state.phase = "stopped";
    watch(true, false);
  }
  return Promise.all(stopped);
}

export const isJudging = () => ["loading", "building", "judging"].includes(state.phase);

/** The verdict of the first case that fails, as a site would give it. */
export function overallVerdict() {
  const failed = state.problem?.cases.find((name) => (state.rows.get(name)?.verdict ?? "AC") !== "AC");
  return state.rows.get(failed ?? "")?.verdict ?? "AC";
}

function beginRound() {
  Object.assign(state, { phase: "loading", rows: new Map(), faults: [], notes: [], score: null });
  announce("progress");
}

/** @param {CaseRow} row */
function addRow(row) {
  state.rows.set(row.name, row);
  const showsFailure = (state.rows.get(state.selected ?? "")?.verdict ?? "AC") !== "AC";
  if (row.name === state.selected) announce("selected");
  // The case that the user was looking at gets the first chance to fail again.
  else if (row.verdict !== "AC" && !isPicked && !showsFailure && state.rows.has(state.selected ?? "")) select(row.name);
}

function endRound() {
  state.phase = "done";
  const failed = state.problem?.cases.find((name) => (state.rows.get(name)?.verdict ?? "AC") !== "AC");
  if (failed && !isPicked && state.rows.get(state.selected ?? "")?.verdict === "AC") state.selected = failed;
  if (state.problem?.id && state.rows.size > 0) state.verdicts.set(state.problem.id, overallVerdict());
  announce("progress", "judged", "selected");
}

/** @param {boolean} afterSave @param {boolean} keepsSelection */
function watch(afterSave, keepsSelection) {
  /** @param {typeof state.phase} phase */
  const enter = (phase) => () => {
    state.phase = phase;
    announce("progress");
  };
  state.isWatching = true;
  start("watch", { afterSave }, {
    round() {
      [isPicked, keepsSelection] = [keepsSelection, false];
      beginRound();
    },
    /** @param {Problem} problem */
    problem(problem) {
      state.problem = problem;
      if (!problem.cases.includes(state.selected ?? "")) {
        state.selected = problem.cases.find((name) => /sample|example/.test(name)) ?? problem.cases[0] ?? null;
      }
      announce("problem", "selected");
    },
    building: enter("building"),
    built: enter("judging"),
    case(row) {
      addRow(row);
      announce("progress");
    },
    judged({ failures, notes, score }) {
      for (const row of failures) state.rows.set(row.name, row);
      Object.assign(state, { notes: [...state.notes, ...notes], score });
    },
    warning: ({ message }) => state.notes.push(message),
    fault: ({ message }) => state.faults.includes(message) || state.faults.push(message),
    watching: endRound,
    ended() {
      state.isWatching = false;
      endRound();
    },
  });
}
