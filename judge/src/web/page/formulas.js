// Finds the TeX in a statement, and replaces it with the MathML that the server makes of it.

import { fill } from "./dom.js";
import { formulaPlace, fromMarkup } from "./markup.js";
import { call } from "./server.js";

/** Codeforces writes `$$$`. A single `$` opens a formula only if no space follows, unlike a price. */
const DELIMITED = /\${6}([^$]+)\${6}|\$\$\$([^$]+)\$\$\$|\$\$([^$]+)\$\$|\$(?!\s)([^$\n]+)(?<!\s)\$(?!\d)|\\\((.{1,2000}?)\\\)/g;

/** @param {Element} root */
function markFormulas(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts.filter((each) => !each.parentElement?.closest("pre, code, math, .formula"))) {
    for (const match of [...text.data.matchAll(DELIMITED)].reverse()) {
      const found = text.splitText(match.index);
      found.splitText(match[0].length);
      found.replaceWith(formulaPlace(match.slice(1).find(Boolean) ?? "", Boolean(match[1] ?? match[3])));
    }
  }
}

/** A formula that cannot be read stays as its TeX. @param {Element} root */
export async function drawFormulas(root) {
  markFormulas(root);
  const places = [...root.querySelectorAll(".formula")];
  if (places.length === 0) return;
  const { formulas } = await call("formulas", { sources: places.map((place) => place.getAttribute("data-tex")) });
  places.forEach((place, index) => {
    if (!formulas[index]) return;
    fill(place, fromMarkup(formulas[index]));
    if (place.hasAttribute("data-block")) place.querySelector("math")?.setAttribute("display", "block");
  });
}
