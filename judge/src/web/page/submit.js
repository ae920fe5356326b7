// Copies the solution as one file, and links to the page where it is submitted.

import { dialog, fill, part } from "./dom.js";
import { textArea } from "./editor.js";
import { call } from "./server.js";
import { on, state } from "./store.js";
import { note, reporting, toast } from "./widgets.js";
import { count } from "./words.js";

async function copySource() {
  /** @type {{text: string, caveats: string[]}} */
  const { text, caveats } = await call("bundle");
  try {
    await navigator.clipboard.writeText(text);
    toast([`Copied ${count(text.trimEnd().split("\n").length, "line")} of source.`, ...caveats].join("\n"));
  } catch {
    const { area, field } = textArea("The browser did not allow the copy. Press Ctrl+C.", text, 18);
    dialog("Source to submit", field, caveats.map((caveat) => note("Note", caveat)));
    area.select();
  }
}

export function setUpSubmit() {
  const [copy, link] = [part("copy-source", HTMLButtonElement), part("open-problem", HTMLAnchorElement)];
  copy.addEventListener("click", reporting(copySource));
  const draw = () => {
    const { url, site, source } = state.problem ?? {};
    copy.disabled = !source;
    // A manifest may come from anyone, and could hold a `javascript:` address.
    link.hidden = !url || !/^https?:\/\//i.test(url);
    link.href = link.hidden ? "" : (url ?? "");
    fill(link, site ? `Open on ${site} ↗` : "Open the problem ↗");
  };
  on(["problem"], draw);
  draw();
}
