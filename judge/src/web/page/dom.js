// Builds elements. A string always becomes text, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes A function under `onclick` or the like becomes a listener.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the element's content. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const content = document.createDocumentFragment();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child instanceof Node) content.append(child);
    else if (child !== false && child != null) content.append(String(child));
  };
  add(children);
  element.replaceChildren(content);
}

/**
 * An element of index.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function part(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/** @param {Child} label @param {(event: Event) => unknown} onclick @param {Attributes} attributes */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * Sets a list's options. An unchanged list is left alone, because it may be open.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each option's value and label.
 * @param {string} value
 */
export function setOptions(select, options, value) {
  const key = JSON.stringify(options);
  if (select.dataset.key !== key) {
    select.dataset.key = key;
    fill(select, options.map(([each, label]) => el("option", { value: each }, label)));
  }
  select.value = options.some(([each]) => each === value) ? value : (options[0]?.[0] ?? "");
}

/** Shows a modal dialog, which is removed when it closes. @param {string} title @param {Child[]} content */
export function dialog(title, ...content) {
  const close = button("✕", () => element.close(), { class: "quiet push", "aria-label": "Close" });
  const heading = el("div", { class: "actions" }, el("h2", {}, title), close);
  /** @type {HTMLDialogElement} */
  const element = el("dialog", { "aria-label": title, onclose: () => element.remove() }, heading, content);
  document.body.append(element);
  element.showModal();
  return element;
}

/** Runs `draw` once before the next frame, however often the result is called. @param {() => void} draw */
export function eachFrame(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}
