// The page's own wording of verdicts, numbers and sizes.

/** Each verdict's name and sign. The sign repeats what the colour says. @type {Record<string, [string, string]>} */
const VERDICTS = {
  AC: ["Accepted", "✓"],
  WA: ["Wrong answer", "✕"],
  TLE: ["Time limit exceeded", "✕"],
  MLE: ["Memory limit exceeded", "✕"],
  OLE: ["Output limit exceeded", "✕"],
  RE: ["Runtime error", "✕"],
  CE: ["Compile error", "✕"],
  JE: ["Could not be judged", "?"],
};

/** @param {string} verdict */
export const verdictName = (verdict) => VERDICTS[verdict][0];

/** @param {string} verdict */
export const verdictSign = (verdict) => VERDICTS[verdict][1];

/** @param {string} verdict */
export const tone = (verdict) => (verdict === "AC" ? "good" : verdict === "JE" ? "caution" : "bad");

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1 << 10) return count(bytes, "byte");
  return bytes < 1 << 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** Starts the judge's message with a capital, unless it starts with a name. @param {string} message */
export const sentence = (message) =>
  /^(the|a|an|no|this|there|it|if|over|line|expected|still|several|answers|name|found|cannot|exited|killed|rejected)\b(?![-./])/.test(message)
    ? message[0].toUpperCase() + message.slice(1)
    : message;

/** The page's own controls, by the options that the judge's messages name. */
const CONTROLS = {
  "--reference FILE": "“Correct solution”",
  "--generator FILE": "“Generator”",
  "--constraint LINE": "“Extra rule”",
  "--seconds": "“Seconds”",
  "--seed ": "seed ",
  "with --sanitize": "with “Debug build”",
};

/** @param {string} message */
export const withControls = (message) => Object.entries(CONTROLS).reduce((text, [option, control]) => text.replaceAll(option, control), message);
