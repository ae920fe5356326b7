// Talks to the server. The page's own URL holds the token, so every address here is relative.

import { part } from "./dom.js";
import { announce, state } from "./store.js";

const LARGEST_REQUEST = 16 << 20;
const tab = crypto.randomUUID();

/** A file changed on disk after the page showed it. */
export class Conflict extends Error {}

/** @param {string} name @param {object} [values] @returns {Promise<any>} */
export async function call(name, values) {
  const body = new Blob([JSON.stringify({ tab, choice: state.choice, ...values })]);
  if (body.size > LARGEST_REQUEST) throw new Error("This is larger than 16 MiB, the limit for the page. Save it as a file.");
  const options = { method: "POST", body, keepalive: name === "close" };
  const response = await fetch(`api/${name}`, { ...options, credentials: "omit" }).catch(() => {
    throw new Error("The judge does not answer.");
  });
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type") === "application/json";
  const message = isJson ? (await response.json()).error : await response.text();
  throw response.status === 409 ? new Conflict(message) : new Error(message);
}

/** The latest job of each kind. @type {Map<string, {number: number, handlers: Handlers, started: Promise<unknown>}>} */
const jobs = new Map();
let lastNumber = 0;

/**
 * Starts a job in place of the earlier one of its kind. Its last event is `ended`.
 * @param {string} kind @param {object} values @param {Handlers} handlers
 */
export function start(kind, values, handlers) {
  const number = ++lastNumber;
  const started = call("start", { kind, job: number, ...values }).catch((error) => {
    dispatch({ job: number, type: "fault", message: error.message });
    dispatch({ job: number, type: "ended" });
  });
  jobs.set(kind, { number, handlers, started });
  if (kind !== "watch" && kind !== "drawing") state.busy.add(kind);
  announce("progress");
}

/** Stops a job. Its handlers get `stopping` at once, and then the results that are complete. @param {string} kind */
export async function stop(kind) {
  const job = jobs.get(kind);
  if (!job) return;
  job.handlers.stopping?.({});
  await job.started;
  if (jobs.get(kind) === job) await call("stop", { kind });
}

/** Stops a job, and ignores its remaining events. @param {string} kind */
export function abandon(kind) {
  const job = jobs.get(kind);
  if (job) job.handlers = {};
  return stop(kind);
}

/** The handlers of events that belong to no job. @type {Handlers} */
export const news = {};

/** @param {{job?: number, type: string, message?: string}} event */
function dispatch(event) {
  if (event.job === undefined) return news[event.type]?.(event);
  for (const [kind, job] of jobs) {
    if (job.number !== event.job) continue;
    if (event.type === "ended") {
      jobs.delete(kind);
      state.busy.delete(kind);
      announce("progress");
    }
    return job.handlers[event.type]?.(event);
  }
}

/** Waits a second, or until the tab is shown or hidden. */
function pause() {
  return new Promise((resolve) => {
    const timeout = AbortSignal.timeout(1000);
    timeout.addEventListener("abort", resolve);
    document.addEventListener("visibilitychange", resolve, { signal: timeout });
  });
}

/** Fetches events for as long as the page is open. Call it after a first `call`. */
export async function listen() {
  addEventListener("pagehide", () => call("close").catch(() => {}));
  for (;;) {
    // A browser has only six connections to a server, so a hidden tab holds none.
    const waits = !document.hidden;
    const answer = await call("events", { waits }).catch(() => null);
    part("gone").hidden = answer !== null;
    part("app").classList.toggle("stale", answer === null);
    if (answer?.isNew) {
      for (const { number } of [...jobs.values()]) dispatch({ job: number, type: "ended" });
      announce("reconnected");
    }
    for (const event of answer?.events ?? []) {
      try {
        dispatch(event);
      } catch (error) {
        reportError(error);
      }
    }
    if (!answer || !waits) await pause();
  }
}
