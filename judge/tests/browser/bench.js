// Measures the page's speed, and prints a Markdown table. `scripts/bench_ui.sh` runs it.

import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, Workspace } from "./fixture.js";

const SAVES = 15;
const SOLUTION = '#include <stdio.h>\nint main() { long x, sum = 0; while (scanf("%ld", &x) == 1) sum += x; printf("%ld\\n", sum); }\n';

const browser = await launchBrowser();
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const row = (what, milliseconds) => console.log(`| ${what} | ${Math.round(milliseconds)} ms |`);

/** The median time from a save to `verdict(code)`. The saves are right and wrong in turn. */
async function timeSaves(workspace, verdict) {
  const times = [];
  for (let save = 0; save < SAVES; save += 1) {
    await sleep(400 + 7 * save);
    const { shown } = await verdict(save % 2 ? "AC" : "WA");
    const saved = Date.now();
    workspace.write("problems/a/main.py", `print(${save % 2 ? 3 : 4})  # ${save}\n`);
    times.push((await shown) - saved);
  }
  return median(times);
}

async function latency() {
  const workspace = new Workspace({ "problems/a/main.py": "print(3)\n", "testdata/a/1.in": "1 2\n", "testdata/a/1.out": "3\n" });
  const terminal = workspace.start(["--watch", "a"]);
  await sleep(1000);
  const inTerminal = await timeSaves(workspace, async (code) => ({
    shown: new Promise((resolve) => {
      terminal.lines.removeAllListeners("line").on("line", (line) => line.startsWith(code) && resolve(Date.now()));
    }),
  }));
  await terminal.stop();
  workspace.write("problems/a/main.py", "print(3)\n");
  const [server, page] = [await workspace.serve(), await browser.newPage()];
  await page.goto(server.url);
  await page.locator("#status-badge .badge").waitFor();
  const inPage = await timeSaves(workspace, async (code) => ({
    // The second frame starts after the first has been painted.
    shown: page.evaluate(async (code) => {
      const frame = () => new Promise(requestAnimationFrame);
      while (!document.querySelector("#status-badge").textContent.includes(code)) await frame();
      return frame().then(() => Date.now());
    }, code),
  }));
  row("from a save to its verdict, in `--watch`", inTerminal);
  row("from a save to its verdict, on the page", inPage);
  row("the page is later by", inPage - inTerminal);
  await page.close();
  await server.stop();
  workspace.remove();
}

/** The longest time between two frames while the page judges these cases and the user moves through them. */
async function longestPause(what, cases) {
  const workspace = new Workspace({ "problems/a/main.c": SOLUTION, "problems/a/problem.toml": "[limits]\nseconds = 20\n", ...cases });
  const [server, page] = [await workspace.serve(), await browser.newPage()];
  await page.goto(server.url);
  await page.evaluate(() => {
    let last = performance.now();
    const frame = (now) => {
      [window.longest, last] = [Math.max(window.longest ?? 0, now - last), now];
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  });
  await page.locator("#status-badge .badge").waitFor({ timeout: 300_000 });
  for (const key of ["End", "PageUp", "Home", "ArrowDown"]) await page.locator("#case-list").press(key);
  await page.locator("#case-pane .line").first().waitFor();
  await sleep(300);
  row(`longest pause between frames, ${what}`, await page.evaluate(() => window.longest));
  await page.close();
  await server.stop();
  workspace.remove();
}

const many = {};
for (let number = 0; number < 5000; number += 1) {
  Object.assign(many, { [`testdata/a/${number}.in`]: `${number} 1\n`, [`testdata/a/${number}.out`]: `${number + (number % 2)}\n` });
}
console.log("| what | time |\n|---|---|");
await latency();
await longestPause("5,000 cases of which half fail", many);
await longestPause("a failing case of 50 MB", { "testdata/a/1.in": "123456789\n".repeat(5_000_000), "testdata/a/1.out": "0\n" });
await browser.close();
