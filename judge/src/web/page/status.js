// The line that says what the judge is doing, and the Run and Stop buttons.

import { eachFrame, el, fill, part } from "./dom.js";
import { isJudging, judge, overallVerdict, stopAll } from "./judging.js";
import { on, state } from "./store.js";
import { badge, reporting } from "./widgets.js";
import { count, grouped, tone, verdictName } from "./words.js";

/** @returns {{verdict?: string, title: string, words?: string}} */
function describe() {
  const { phase, problem, rows } = state;
  const total = problem?.cases.length ?? 0;
  const passed = [...rows.values()].filter((row) => row.verdict === "AC").length;
  const failed = rows.size > passed ? `, ${grouped(rows.size - passed)} failed` : "";
  const soFar = `${grouped(rows.size)} of ${count(total, "case")} judged${failed}`;
  if (phase === "idle") return { title: "No problem is open" };
  if (phase === "loading") return { title: "Loading…" };
  if (phase === "building") return { title: "Building…", words: problem?.source ?? "" };
  if (phase === "judging") return { title: "Judging…", words: soFar };
  if (phase === "stopped") return { title: "Stopped", words: soFar };
  if (rows.size === 0) {
    if (problem && total === 0) return { title: "No cases yet" };
    return { title: problem && !problem.source ? "No solution yet" : "Nothing was judged" };
  }
  const verdict = overallVerdict();
  const extras = [state.score && `score ${state.score}`, state.faults.length > 0 && count(state.faults.length, "error")];
  const words = [`${grouped(passed)} of ${count(total, "case")} passed`, ...extras].filter(Boolean).join(" · ");
  if (verdict === "AC" && (passed < total || state.faults.length > 0)) return { title: "Not complete", words };
  return { verdict, title: verdictName(verdict), words };
}

/** The highest time and memory of the round. */
function peaks() {
  const usages = [...state.rows.values()].flatMap((row) => (row.usage ? [row.usage] : []));
  if (usages.length === 0) return "";
  const [time, memory] = [0, 1].map((index) => usages.reduce((most, usage) => (usage[index][2] > most[index][2] ? usage : most))[index]);
  return `slowest ${time[0]} of ${time[1]} · peak ${memory[0]} of ${memory[1]}`;
}

function draw() {
  const { verdict, title, words } = describe();
  part("status").className = `status ${verdict ? tone(verdict) : ""}`;
  // A screen reader would otherwise read every step.
  part("status-words").ariaBusy = String(isJudging());
  fill(part("status-badge"), verdict ? badge(verdict) : isJudging() && el("span", { class: "spinner" }));
  fill(part("status-words"), el("strong", {}, title), " ", words);
  const watching = state.isWatching && !isJudging() && state.problem?.source && "runs again when you save";
  fill(part("status-aside"), [peaks(), watching].filter(Boolean).join(" · "));
  const share = state.phase === "judging" ? state.rows.size / (state.problem?.cases.length || 1) : 0;
  part("status-bar").style.setProperty("--share", String(share));
  part("stop", HTMLButtonElement).disabled = !isJudging() && state.busy.size === 0;
  part("run", HTMLButtonElement).disabled = !state.isOpen;
  document.title = [verdict, state.problem?.title || state.choice.file, "judge"].filter(Boolean).join(" · ");
}

export function setUpStatus() {
  part("run").addEventListener("click", () => judge());
  part("stop").addEventListener("click", reporting(stopAll));
  on(["progress", "problem"], eachFrame(draw));
  // A hidden tab has no frames, and its title still shows the verdict.
  on(["judged"], draw);
  draw();
}
