// Turns a statement's HTML, which the server has sanitized, into elements in the page's own style.
//
// The browser parses it into an inert document, where nothing runs or loads. New elements are then
// built for the tags and attributes on the lists below, and for nothing else. No node of the parsed
// document reaches the page, and the result is never turned into markup and parsed again.

import { el } from "./dom.js";

export const MATHML = "http://www.w3.org/1998/Math/MathML";
const DEEPEST = 200;

/** @param {string} names */
const setOf = (names) => new Set(names.split(" "));

const HTML_TAGS = setOf("p div br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd pre code blockquote table thead tbody tfoot tr th td caption b strong i em u s del sub sup small kbd");
const MATH_TAGS = setOf("math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot munder mover munderover mtable mtr mtd mstyle mpadded mphantom");
const ATTRIBUTES = setOf("colspan rowspan start display displaystyle mathvariant stretchy linethickness accent movablelimits lspace rspace");
/** @type {Record<string, string>} */
const RENAMED = { section: "div", article: "div", center: "div", header: "div", figure: "div", details: "div", tt: "code", samp: "code" };

/** Where the sites keep the statement, in a page that was copied with its menus. */
const STATEMENT_PARTS = "#task-statement, #problem-body, .problem-statement:has(.sample-tests)";

/** The content security policy allows only this one way from a string to a document. */
const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("inert", { createHTML: (/** @type {string} */ html) => html });

/** @param {string} html */
export function parseInert(html) {
  return new DOMParser().parseFromString(policy?.createHTML(html) ?? html, "text/html");
}

/** Where `formulas.js` will put a formula. @param {string} tex @param {boolean} [isBlock] */
export function formulaPlace(tex, isBlock) {
  return el("span", { class: "formula", "data-tex": tex, "data-block": isBlock }, tex);
}

/** The one form of a formula to keep, where a site has several. @param {Element} source @param {number} depth */
function formula(source, depth) {
  const tex = ".math-inline, .math-display";
  if (source.matches(`${tex}, var:not(:has(*))`)) return formulaPlace(source.textContent ?? "", source.matches(".math-display"));
  if (source.matches(".MathJax_Preview")) return "";
  if (!source.matches(".katex, .MathJax, .MathJax_Display, .mjx-chtml, mjx-container")) return null;
  // MathJax 2 puts the TeX after the formula that it has drawn.
  if (!source.matches(".katex") && source.nextElementSibling?.matches(tex)) return "";
  const math = source.querySelector("math");
  return math && rebuild(math, depth + 1);
}

/** @param {Node} source @param {number} depth @returns {Node | string} */
function rebuild(source, depth) {
  if (source.nodeType === Node.TEXT_NODE) return source.textContent ?? "";
  if (!(source instanceof Element) || depth > DEEPEST) return "";
  const kept = formula(source, depth);
  if (kept !== null) return kept;
  const name = Object.hasOwn(RENAMED, source.localName) ? RENAMED[source.localName] : source.localName;
  if (source.matches("[hidden], .btn-copy, .input-output-copier")) return "";
  if (name === "img") {
    const alt = source.getAttribute("alt");
    return el("span", { class: "picture", "data-source": source.getAttribute("src") ?? "", "data-alt": alt ?? "" }, alt ? `Picture: ${alt}` : "A picture on the site");
  }
  const isMath = source.namespaceURI === MATHML && MATH_TAGS.has(name);
  const tag = source.matches(".section-title") ? "h3" : name;
  const copy = isMath ? document.createElementNS(MATHML, name) : HTML_TAGS.has(tag) ? document.createElement(tag) : document.createDocumentFragment();
  for (const { name: key, value } of source.attributes) {
    if (copy instanceof Element && ATTRIBUTES.has(key) && value.length < 20) copy.setAttribute(key, value);
  }
  for (const child of source.childNodes) copy.append(rebuild(child, depth + 1));
  // Codeforces separates a property's name from its value only by style.
  return source.matches(".property-title") ? `${copy.textContent}: ` : copy;
}

/** @param {string} html */
export function fromMarkup(html) {
  const { body } = parseInert(html);
  return rebuild(body.querySelector(STATEMENT_PARTS) ?? body, 0);
}
