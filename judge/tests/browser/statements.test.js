// Pasted statements, Competitive Companion, and text that must stay text.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, open, paste, SUM, SUM_FILES } from "./fixture.js";

const browser = await launchBrowser();
after(() => browser.close());

const PAGE = `<h1 style="color: red">Two Piles</h1>
<p>Print $a + b$, the number of stones.</p>
<h3>Constraints</h3><ul><li>1 ≤ a, b ≤ 10<sup>5</sup></li></ul>
<h3>Input</h3><pre>a b</pre>
<h3>Output</h3><p>Print one number.</p>
<h3>Sample Input 1</h3><pre>1 2</pre>
<h3>Sample Output 1</h3><pre>3</pre>`;

test("a pasted page becomes a problem whose rules can be corrected", async (context) => {
  const { page, workspace, sees, press } = await open(context, browser, { "a.py": SUM });
  await sees("h1", "Start with a problem");
  await paste(page, { "text/html": PAGE, "text/plain": "Two Piles" });
  await press("Read the statement");
  await sees("#statement-text math", "a+b");
  await sees("#statement-text sup", "5");
  await sees(".rules li.good", "10^5");
  assert.equal(workspace.read("testdata/two-piles/sample-1.in"), "1 2\n");

  await page.getByRole("button", { name: /^Change/ }).click();
  await page.keyboard.type("1 <= a, b <= 77");
  await press("Save");
  await sees(".rules li.good .faint", "77");
  assert.match(workspace.read("problems/two-piles/problem.toml"), /1 <= a, b <= 77\n/);
  await page.locator("#file").selectOption("a.py");
  await sees("#status", "Accepted 1 of 1");
});

test("a copy of drawn formulas keeps its powers", async (context) => {
  const digits = (text) => `<mjx-mn>${[...text].map((digit) => `<mjx-c class="mjx-c3${digit}"></mjx-c>`).join("")}</mjx-mn>`;
  const powers = {
    a: '<span class="MathJax" data-mathml="<math><msup><mn>10</mn><mn>2</mn></msup></math>"><span class="math">102</span></span>',
    b: `<mjx-container><mjx-math><mjx-msup>${digits("10")}<mjx-script>${digits("3")}</mjx-script></mjx-msup></mjx-math></mjx-container>`,
  };
  const rules = Object.entries(powers).map(([name, power]) => `<li>1 ≤ ${name} ≤ ${power}</li>`);
  const { page, sees, press } = await open(context, browser, {});
  await sees("h1", "Start with a problem");
  await paste(page, { "text/html": PAGE.replace(/<li>.*<\/li>/, rules.join("")) });
  await press("Read the statement");
  await sees(".rules .faint", /a <= 100\b/);
  await sees(".rules .faint", /b <= 1000\b/);
  assert.equal(await page.locator("#statement-text msup").count(), 2);
});

test("a paste with no example says so, and stores nothing", async (context) => {
  const { page, workspace, sees, press } = await open(context, browser, {});
  await sees("h1", "Start with a problem");
  await paste(page, { "text/plain": "Only some words." });
  await press("Read the statement");
  await sees("dialog [role=alert]", "has no example");
  assert.ok(!workspace.has("problems"));
});

test("a problem from Competitive Companion opens", async (context) => {
  const { page, sees, press } = await open(context, browser, {});
  await sees("#start-companion", "Competitive Companion");
  await press("Paste a statement");
  await page.getByText("Or use Competitive Companion").click();
  await page.getByLabel("Port").fill("0");
  await press("Listen");
  const line = page.locator("dialog [role=status]").filter({ hasText: /is received on port (?!10043)/ });
  const [port] = (await line.textContent()).match(/\d+/);
  await press("Cancel");
  const body = JSON.stringify({ name: "A. Long Walk", timeLimit: 1000, memoryLimit: 64, tests: [{ input: "1 2\n", output: "3\n" }] });
  assert.equal((await fetch(`http://127.0.0.1:${port}/`, { method: "POST", body })).status, 200);
  await sees("#title", "A. Long Walk");
  await sees("#run-notes", "No solution yet");
});

test("markup in a statement, a name or an output never runs or loads", async (context) => {
  const mark = "<img src=x onerror=window.ran=1>";
  const { page, server, sees, tab } = await open(context, browser, {
    ...SUM_FILES,
    "problems/sum/problem.toml": `title = "${mark}"\nurl = "javascript:window.ran=1"\n`,
    "problems/sum/main.py": `print("${mark}")\n`,
    [`testdata/sum/${mark}.in`]: "1 1\n",
    [`testdata/sum/${mark}.out`]: "2\n",
    "problems/sum/statement.html": `<p id="run" class="banner" onclick="window.ran=1" style="position:fixed">Kept words</p>${mark}
      <script>window.ran=1</script><a href="javascript:window.ran=1">link</a><iframe src="/frame"></iframe><img src="/picture.png">
      <link rel="stylesheet" href="/style.css"><form action="/form"><input autofocus onfocus="window.ran=1"></form><svg onload="window.ran=1"></svg>
      <math><mtext><table><mglyph><style>${mark}</style></mglyph></table></mtext><mi href="javascript:window.ran=1">x</mi></math>
      <p>$\\text{&lt;img src=x onerror=window.ran=1&gt;}$</p>`,
  });
  await sees("#title", mark);
  await sees("#case-list", mark);
  await sees(".diff", mark);
  assert.ok(await page.locator("#open-problem").isHidden());
  await tab("Statement");
  await sees("#statement-text", "Kept words");
  await page.locator("#statement-text .formula math").waitFor();
  const forbidden = "script, iframe, link, style, form, input, svg, img, a, [id], [style], [href], [onclick], .banner";
  assert.equal(await page.locator("#statement-text").locator(forbidden).count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  await assert.rejects(page.evaluate(() => (document.body.innerHTML = "<b>")), /TrustedHTML/);

  // The server refuses a page of another origin, even one that has the token.
  const other = await browser.newPage();
  context.after(() => other.close());
  const refusal = await other.goto(`http://localhost:${new URL(server.url).port}/`);
  assert.equal(refusal.status(), 403);
  const answer = other.waitForResponse(`${server.url}api/workspace`);
  await other.evaluate((url) => fetch(url, { method: "POST", mode: "no-cors", body: "{}" }).catch(() => {}), `${server.url}api/workspace`);
  assert.equal((await answer).status(), 403);
});
