// Draws how time or memory grows with the size of the input, against the limit.

import { el, svg } from "./dom.js";
import { grouped } from "./words.js";

const [WIDTH, HEIGHT] = [560, 230];
const [LEFT, RIGHT, TOP, BOTTOM] = [16, 48, 22, 40];
/** Where a run that broke the limit is drawn, as a share of the limit. */
const BEYOND = 1.15;

/** Sizes are on a logarithmic axis, since the judge tries them in ratios. @param {Curve} curve */
export function curveChart({ points, allowed, limit, sizeName, sentence, resource }) {
  const sizes = points.map((point) => Math.max(1, point.size));
  const [least, most] = [Math.min(...sizes), Math.max(allowed, ...sizes)].map(Math.log10);
  const x = (/** @type {number} */ size) => LEFT + 20 + ((Math.log10(Math.max(1, size)) - least) / (most - least || 1)) * (WIDTH - LEFT - RIGHT - 20);
  const y = (/** @type {number | null} */ share) => HEIGHT - BOTTOM - (Math.min(share ?? BEYOND, BEYOND) / BEYOND) * (HEIGHT - TOP - BOTTOM);
  const powers = Array.from({ length: Math.floor(most) + 1 }, (_, power) => 10 ** power).filter((size) => Math.log10(size) >= least);
  const ticks = [allowed, ...[sizes[0], ...powers].filter((size, index) => x(allowed) - x(size) > 60 && (index === 0 || x(size) - x(sizes[0]) > 50))];
  const marks = points.map(({ size, share, text }) => {
    const title = svg("title", {}, `${sizeName} = ${grouped(size)}: ${text ?? `over ${limit}`}`);
    if (share === null) return svg("text", { x: x(size), y: y(share), class: "over" }, "✕", title);
    return svg("circle", { cx: x(size), cy: y(share), r: 3.5 }, title);
  });
  const firstOver = points.findIndex(({ share }) => share === null);
  const trend = firstOver < 0 ? points : points.slice(0, firstOver + 1);
  const chart = svg(
    "svg",
    { class: "drawing curve", role: "img", "aria-label": sentence, width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
    svg("path", { d: `M${LEFT} ${y(0)}H${WIDTH - 8}` }),
    svg("path", { d: `M${LEFT} ${y(1)}H${WIDTH - 8}`, class: "limit" }),
    svg("text", { x: LEFT, y: y(1) - 10, class: "start over" }, `${resource} limit ${limit}`),
    ticks.map((size) => [svg("path", { d: `M${x(size)} ${y(0)}v4` }), svg("text", { x: x(size), y: y(0) + 14, class: "index" }, grouped(size))]),
    svg("text", { x: WIDTH / 2, y: HEIGHT - 8, class: "index" }, `${sizeName}, on a logarithmic scale`),
    svg("path", { d: trend.map(({ size, share }, index) => `${index ? "L" : "M"}${x(size)} ${y(share)}`).join(""), class: "trend" }),
    marks,
  );
  return el("figure", {}, chart, el("figcaption", {}, sentence));
}
