// Prepares the HTML of a paste for storing: it keeps the structure, and restores the formulas.
//
// A browser copies a formula as it is drawn, without the hidden MathML or TeX. Its text would then
// read 105 for 10⁵, or be empty. All work here is done in an inert document.

import { MATHML, parseInert } from "./markup.js";

const KEPT_ATTRIBUTES = ["class", "id", "type", "encoding", "alt", "display", "mathvariant", "colspan", "rowspan"];

/** The character that a MathJax 3 element draws, with italic letters made plain. @param {Element} drawn */
function character(drawn) {
  const code = parseInt(/mjx-c([\dA-F]+)/.exec(drawn.className)?.[1] ?? "", 16);
  if (!(code <= 0x10ffff)) return drawn.textContent;
  const text = String.fromCodePoint(code);
  return /\p{L}|\p{Nd}/u.test(text) ? text.normalize("NFKC") : text;
}

/** The MathML for an element that MathJax 3 drew. @param {Element | null | undefined} drawn @returns {Element} */
function fromMathJax(drawn) {
  /** @param {string} name @param {(Element | string)[]} content */
  const make = (name, content) => {
    const element = (drawn?.ownerDocument ?? document).createElementNS(MATHML, name);
    element.append(...content);
    return element;
  };
  if (!drawn) return make("mrow", []);
  const name = drawn.localName.replace("mjx-", "");
  /** @param {string} tag */
  const own = (tag) => [...drawn.querySelectorAll(tag)].find((each) => each.parentElement?.closest(drawn.localName) === drawn);
  /** @param {string} tag @param {(Element | null | undefined)[]} parts */
  const of = (tag, parts) => make(tag, parts.map(fromMathJax));
  const [base, script] = [drawn.firstElementChild, drawn.querySelector(":scope > mjx-script")];
  if (["mn", "mi", "mo", "mtext"].includes(name)) return make(name, [[...drawn.querySelectorAll("mjx-c, mjx-utext")].map(character).join("")]);
  if (script && ["msubsup", "munderover"].includes(name)) return of("msubsup", [base, script.lastElementChild, script.firstElementChild]);
  if (script) return of(["msup", "mover"].includes(name) ? "msup" : "msub", [base, script]);
  if (name === "mfrac") return of(name, [own("mjx-num"), own("mjx-den")]);
  if (name === "msqrt") return of(name, [own("mjx-box")]);
  if (["munder", "mover", "munderover"].includes(name)) return of(name, ["mjx-base", "mjx-under", "mjx-over"].map(own).filter(Boolean));
  const parts = [...drawn.children].filter((child) => !child.matches("mjx-nstrut, mjx-dstrut, mjx-spacer"));
  const tag = ["math", "mtable", "mtr", "mtd"].includes(name) ? name : "mrow";
  const rows = name === "mtable" && [...(own("mjx-itable")?.children ?? [])];
  return tag === "mrow" && parts.length === 1 ? fromMathJax(parts[0]) : of(tag, rows || parts);
}

/** @param {HTMLElement} body */
function restoreFormulas(body) {
  for (const drawn of body.querySelectorAll("[data-mathml]")) {
    drawn.replaceChildren(...parseInert(drawn.getAttribute("data-mathml") ?? "").body.children);
  }
  for (const drawn of body.querySelectorAll("mjx-container:not(:has(math)) > mjx-math")) {
    drawn.parentElement?.replaceChildren(fromMathJax(drawn));
  }
  // KaTeX can be set to write no MathML. It draws the lower part of a stack first.
  for (const drawn of body.querySelectorAll(".katex:not(:has(math))")) {
    for (const scripts of drawn.querySelectorAll(".msupsub")) {
      const tags = scripts.firstElementChild?.matches(".vlist-t2") ? ["sub", "sup"] : ["sup"];
      const parts = [...(scripts.querySelector(".vlist")?.children ?? [])].slice(0, tags.length);
      const wrapped = parts.map((part, index) => {
        const script = body.ownerDocument.createElement(tags[index]);
        script.append(part);
        return script;
      });
      scripts.replaceChildren(...wrapped);
    }
    for (const fraction of drawn.querySelectorAll(".mfrac")) {
      const parts = [...(fraction.querySelector(".vlist")?.children ?? [])];
      fraction.replaceChildren("(", ...parts.slice(-1), ")/(", ...parts.slice(0, 1), ")");
    }
    for (const sign of drawn.querySelectorAll(".mrel")) if (sign.textContent === "\ue020=") sign.textContent = "≠";
    for (const each of [drawn, ...drawn.querySelectorAll("*")]) each.removeAttribute("class");
  }
}

/** @param {string} html */
export function storable(html) {
  if (html === "") return "";
  // Every element comes with its whole style, which can be most of the paste.
  const { body } = parseInert(html.replace(/(<[^<>]*?) style="[^"]*"/g, "$1"));
  restoreFormulas(body);
  for (const element of body.querySelectorAll("*")) {
    const isFormula = element.getAttribute("type")?.startsWith("math/tex");
    if (element.matches("script, style, link, meta, iframe, object, embed, svg") && !isFormula) element.remove();
    for (const name of element.getAttributeNames()) if (!KEPT_ATTRIBUTES.includes(name)) element.removeAttribute(name);
  }
  return `<!doctype html>\n<meta charset="utf-8">\n<div>\n${body.innerHTML}\n</div>\n`;
}
