// Recognizes a grid, a list, a tree or a graph in an input. It only chooses a picture, never a verdict.

const LONGEST_TEXT = 30_000;
const EDGE_NAMES = /edge|road|connection|prerequisite|flight|times|link|wire|relation/i;
const ADJACENCY_NAMES = /^(graph|adj\w*|rooms)$/i;
const GRID_NAMES = /board|grid|map|maze|matrix|park|image|picture/i;

/** @param {unknown} value */
const label = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** @param {unknown[][] | string[]} rows */
const isRectangle = (rows) => rows.length > 1 && rows[0].length > 1 && rows.every((row) => row.length === rows[0].length);

/** @param {number} first @param {number} length */
const range = (first, length) => Array.from({ length }, (_, offset) => first + offset);

/** A graph, or a tree if it is one. @param {number[]} nodes @param {Edge[]} edges @returns {Shape} */
function graphOrTree(nodes, edges) {
  if (edges.length !== nodes.length - 1 || nodes.length > 200) return { kind: "graph", nodes, edges };
  const seen = new Set();
  /** @param {number} node @param {string} [weight] @returns {TreeNode} */
  const grow = (node, weight) => {
    seen.add(node);
    const children = [];
    for (const edge of edges) {
      const other = edge.from === node ? edge.to : edge.to === node ? edge.from : node;
      if (!seen.has(other)) children.push(grow(other, edge.weight));
    }
    return { label: String(node), weight, children };
  };
  const root = grow(nodes[0]);
  return seen.size === nodes.length ? { kind: "tree", root } : { kind: "graph", nodes, edges };
}

/** @param {unknown[]} row @returns {Edge} */
const edgeOf = (row) => ({ from: Number(row[0]), to: Number(row[1]), weight: row.length > 2 ? label(row[2]) : undefined });

/** @param {number[][]} lists @param {number} first @returns {Shape} */
function adjacency(lists, first) {
  const edges = lists.flatMap((list, index) => list.map((to) => ({ from: first + index, to })));
  return { kind: "graph", nodes: range(first, lists.length), edges };
}

/** A tree from the sites' level order. In an n-ary tree, a null ends each node's children. @param {unknown[]} values @param {boolean} isNary */
function levelOrder(values, isNary) {
  /** @type {TreeNode[]} */
  const nodes = [{ label: label(values[0]), children: [] }];
  let parent = isNary ? -1 : 0;
  for (const value of values.slice(1)) {
    const node = value === null ? null : { label: label(value), children: [] };
    if (node) nodes.push(node);
    if (node || !isNary) nodes[parent]?.children.push(node);
    if (isNary ? !node : nodes[parent]?.children.length === 2) parent += 1;
  }
  for (const { children } of nodes) if (!isNary && children.length === 1) children.push(null);
  return nodes[0];
}

/** A function's argument or answer. @param {string} name @param {string} type @param {string} json @returns {Shape | null} */
export function shapeOfValue(name, type, json) {
  let value;
  try {
    // A long integer would lose digits as a number.
    value = json.length <= LONGEST_TEXT && JSON.parse(json.replace(/("(?:[^"\\]|\\.)*")|(?<![\d.])-?\d{16,}(?![\d.e])/g, (all, text) => text ?? `"${all}"`));
  } catch {
    return null;
  }
  if (!Array.isArray(value) || value.length === 0) return null;
  if (type.endsWith("TreeNode")) return value.length > 400 ? null : { kind: "tree", root: levelOrder(value, type === "NaryTreeNode") };
  if (type.endsWith("ListNode")) return { kind: "linked list", items: value.map(label) };
  if (value.every(Array.isArray)) {
    const isNumbers = value.flat().every(Number.isInteger);
    if (isNumbers && (type === "GraphNode" || ADJACENCY_NAMES.test(name))) return adjacency(value, type === "GraphNode" ? 1 : 0);
    if (isNumbers && EDGE_NAMES.test(name) && value.every((row) => row.length === 2 || row.length === 3)) {
      const edges = value.map(edgeOf);
      return graphOrTree([...new Set(edges.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b), edges);
    }
    return isRectangle(value) ? { kind: "grid", rows: value.map((row) => row.map(label)) } : null;
  }
  if (type === "string[]" && GRID_NAMES.test(name) && isRectangle(value)) return { kind: "grid", rows: value.map((row) => [...row]) };
  return value.length > 1 ? { kind: "array", items: value.map(label) } : null;
}

/** The structure whose sizes are in `header`, if `rows` have those sizes. @param {number[]} header @param {string[][]} rows @returns {Shape | null} */
function shapeOfBlock(header, rows) {
  const [width, [n, m]] = [rows[0].length, header];
  const words = rows.map((row) => row[0]);
  if (width === 1) {
    const isStated = header.includes(rows.length) && header.includes(words[0].length);
    return isRectangle(words) && (isStated || /[.#]/.test(words.join("").replace(/\d\.\d/g, ""))) ? { kind: "grid", rows: words.map((word) => [...word]) } : null;
  }
  if (width <= 3 && n <= 200 && (rows.length === m || rows.length === n - 1)) {
    const edges = rows.map(edgeOf);
    const ends = edges.flatMap(({ from, to }) => [from, to]);
    const nodes = range(ends.includes(0) ? 0 : 1, n);
    if (ends.every((end) => nodes.includes(end)) && edges.every(({ from, to }) => from !== to)) return graphOrTree(nodes, edges);
  }
  return rows.length > 1 && header.includes(rows.length) && header.includes(width) ? { kind: "grid", rows } : null;
}

/** A stdin program's input. @param {string} text @returns {Shape | null} */
export function shapeOfText(text) {
  if (text.length > LONGEST_TEXT) return null;
  const lines = text.trim().split("\n").map((line) => line.trim().split(/\s+/));
  /** @type {Shape | null} */
  let array = null;
  // The sizes may follow a count of tests, and one line of values may follow the sizes.
  for (const [at, start] of [[0, 1], [0, 2], [1, 2], [1, 3], [0, 0]]) {
    if (start >= lines.length) continue;
    const header = start === 0 ? [] : lines[at].map(Number);
    const end = lines.findIndex((line, index) => index > start && line.length !== lines[start].length);
    const rows = lines.slice(start, end < 0 ? undefined : end);
    const shape = shapeOfBlock(header, rows);
    if (shape) return shape;
    if (rows[0].length > 1 && rows[0].length === header[0]) array ??= { kind: "array", items: rows[0] };
  }
  return array;
}
