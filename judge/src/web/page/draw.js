// Draws a grid, a list, a tree or a graph as SVG. One that is too large to read is not drawn.

import { svg } from "./dom.js";

const CELL = 26;
const RADIUS = 15;
const LETTER_WIDTH = 7.4;
const MOST_CELLS_A_SIDE = 50;
const MOST_ITEMS = 60;
const MOST_GRAPH_NODES = 30;

/** @typedef {{x: number, y: number}} Point */

/** @param {Shape} shape */
export function drawing(shape) {
  switch (shape.kind) {
    case "grid":
      return Math.max(shape.rows.length, shape.rows[0].length) <= MOST_CELLS_A_SIDE && grid(shape.rows);
    case "array":
      return shape.items.length <= MOST_ITEMS && grid([shape.items]);
    case "linked list":
      return shape.items.length <= MOST_ITEMS && chain(shape.items);
    case "tree":
      return tree(shape.root);
    case "graph":
      return shape.nodes.length <= MOST_GRAPH_NODES && shape.edges.length <= 150 && graph(shape.nodes, shape.edges);
  }
}

/** @param {string} name @param {number} width @param {number} height @param {Child[]} content */
function canvas(name, width, height, ...content) {
  return svg("svg", { class: "drawing", role: "img", "aria-label": name, width, height, viewBox: `0 0 ${width} ${height}` }, content);
}

/** @param {Point} at @param {string | number} words @param {string} [kind] */
const text = (at, words, kind) => svg("text", { x: at.x, y: at.y, class: kind }, words);

/** @param {string[]} labels @param {number} least */
const widthFor = (labels, least) => labels.reduce((most, label) => Math.max(most, label.length * LETTER_WIDTH + 10), least);

/** Where there are few different values, each but the most common gets a shade. @param {string[][]} rows */
function grid(rows) {
  const cells = rows.flat();
  const counts = new Map();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const isGround = (/** @type {string} */ cell) => Number(cell === "." || cell === "0");
  const ranked = [...counts.keys()].sort((a, b) => isGround(b) - isGround(a) || counts.get(b) - counts.get(a));
  const shade = (/** @type {string} */ cell) => (rows.length > 1 && ranked.length <= 5 ? ranked.indexOf(cell) : 0);
  const [width, left, top] = [widthFor(cells, CELL), rows.length > 1 ? 22 : 1, 18];
  const middle = (/** @type {number} */ row, /** @type {number} */ column) => ({ x: left + (column + 0.5) * width, y: top + (row + 0.5) * CELL });
  return canvas(
    rows.length > 1 ? `A grid of ${rows.length} by ${rows[0].length}` : `An array of ${cells.length}`,
    left + rows[0].length * width + 1,
    top + rows.length * CELL + 1,
    rows[0].map((_, column) => text({ ...middle(0, column), y: 8 }, column, "index")),
    rows.map((row, index) => [
      rows.length > 1 && text({ ...middle(index, 0), x: 9 }, index, "index"),
      row.map((cell, column) => [
        svg("rect", { x: left + column * width, y: top + index * CELL, width, height: CELL, class: `shade-${shade(cell)}` }),
        text(middle(index, column), cell),
      ]),
    ]),
  );
}

/** @param {Point} at @param {string} label */
function node(at, label) {
  const width = widthFor([label], 2 * RADIUS);
  return [svg("rect", { x: at.x - width / 2, y: at.y - RADIUS, width, height: 2 * RADIUS, rx: RADIUS, class: "node" }), text(at, label)];
}

/** @param {Point} from @param {Point} to @param {string} [weight] @param {number} [place] How far along the weight is. */
function link(from, to, weight, place = 0.5) {
  const at = { x: from.x + (to.x - from.x) * place, y: from.y + (to.y - from.y) * place };
  return [svg("path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` }), weight && text(at, weight, "weight")];
}

/** @param {string[]} items */
function chain(items) {
  const width = widthFor(items, 2 * RADIUS);
  const step = width + 22;
  const at = (/** @type {number} */ index) => ({ x: 1 + width / 2 + index * step, y: RADIUS + 1 });
  const arrow = (/** @type {number} */ index) => svg("path", { d: `M${at(index).x - width / 2 - 20} ${RADIUS + 1}h17m-5 -4l5 4l-5 4` });
  const content = items.map((item, index) => [index > 0 && arrow(index), node(at(index), item)]);
  return canvas(`A linked list of ${items.length}`, items.length * step - 20, 2 * RADIUS + 2, content);
}

/** Leaves stand side by side, and a parent is centred above its children. @param {TreeNode} root */
function tree(root) {
  /** @param {TreeNode | null} each @returns {string[]} */
  const labels = (each) => (each ? [each.label, ...each.children.flatMap(labels)] : []);
  const all = labels(root);
  const step = widthFor(all, 2 * RADIUS) + 10;
  /** @type {Child[][]} */
  const [links, nodes] = [[], []];
  let [used, height] = [0, 0];
  /** @param {TreeNode | null} each @param {number} depth @returns {Point} */
  const place = (each, depth) => {
    const y = RADIUS + 1 + depth * 52;
    const below = each?.children.some(Boolean) ? each.children.map((child) => place(child, depth + 1)) : [];
    const x = below.length > 0 ? (below[0].x + below[below.length - 1].x) / 2 : (used += step) - step / 2;
    if (!each) return { x, y };
    height = Math.max(height, y + RADIUS + 1);
    each.children.forEach((child, index) => child && links.push(link({ x, y }, below[index], child.weight)));
    nodes.push(node({ x, y }, each.label));
    return { x, y };
  };
  if (all.length > 2 * MOST_ITEMS) return false;
  place(root, 0);
  return canvas(`A tree of ${all.length} nodes`, used, height, links, nodes);
}

/** The nodes stand on a circle. @param {number[]} nodes @param {Edge[]} edges */
function graph(nodes, edges) {
  const radius = Math.max(60, nodes.length * 9);
  const middle = radius + RADIUS + 12;
  /** @param {number} id */
  const at = (id) => {
    const angle = (2 * Math.PI * nodes.indexOf(id)) / nodes.length;
    return { x: middle + radius * Math.sin(angle), y: middle - radius * Math.cos(angle) };
  };
  const known = edges.filter(({ from, to }) => nodes.includes(from) && nodes.includes(to));
  const links = known.map(({ from, to, weight }) =>
    from === to ? svg("path", { d: `M${at(from).x} ${at(from).y}c-30 -34 30 -34 0 0` }) : link(at(from), at(to), weight, 0.4),
  );
  const name = `A graph of ${nodes.length} nodes and ${edges.length} edges`;
  return canvas(name, 2 * middle, 2 * middle, links, nodes.map((id) => node(at(id), String(id))));
}
