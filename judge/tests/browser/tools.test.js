// Stress tests, and the table of many solutions.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launchBrowser, open, SUM, SUM_FILES } from "./fixture.js";

const browser = await launchBrowser();
after(() => browser.close());

const manifest = (rules, more = "") => `constraints = """\n${rules}\n"""\n${more}`;

test("a counterexample is kept in one click", async (context) => {
  const { page, workspace, sees, press, tab } = await open(context, browser, {
    ...SUM_FILES,
    "problems/sum/problem.toml": manifest("-50 <= a, b <= 50\nInput\na b"),
    "mine.py": SUM.replace("a + b", "abs(a) + b"),
  }, ["sum", "mine.py"]);
  await sees("#status", "Accepted");
  await tab("Stress");
  await page.getByLabel("Seconds").fill("60");
  await press("Find a failing input");
  await sees("#stress-result", "Counterexample");
  await press("Keep as a case");
  await sees("#status", "Wrong answer 2 of 3");
  const [a, b] = workspace.read("testdata/sum/stress-1.in").split(" ").map(Number);
  assert.ok(a < 0);
  assert.equal(Number(workspace.read("testdata/sum/stress-1.out")), a + b);
});

test("a search with no reference says that it proves little", async (context) => {
  const { page, sees, press, tab } = await open(context, browser, { ...SUM_FILES, "problems/sum/problem.toml": manifest("1 <= a, b <= 50\nInput\na b") });
  await sees("#status", "Accepted");
  await tab("Stress");
  await page.getByLabel("Seconds").fill("1");
  await press("Find a failing input");
  await sees("#stress-result h2", /Inconclusive.*answers were not checked/);
});

test("a slow solution gets a curve against the limit", async (context) => {
  const { page, sees, press, tab } = await open(context, browser, {
    "problems/count/problem.toml": manifest("1 <= n <= 10^6\nInput\nn", "[limits]\nseconds = 0.4\n"),
    "problems/count/main.py": "n = int(input())\nprint(sum(1 for i in range(n) for j in range(n)))\n",
    "testdata/count/1.in": "2\n",
    "testdata/count/1.out": "4\n",
  });
  await sees("#status", "Accepted");
  await tab("Stress");
  await page.getByLabel("Seconds").fill("1");
  await press("Find a failing input");
  await sees(".curve", "time limit 400 ms");
});

test("the table sorts, opens a failure and gives its CSV", async (context) => {
  const { page, sees, press, tab } = await open(context, browser, {
    ...SUM_FILES,
    "tries/ann.py": SUM,
    "tries/bob.py": "print(3)\n",
    "tries/cy.py": "print(0)\n",
  });
  await sees("#status", "Accepted");
  await tab("Solutions");
  await page.getByLabel("Folder of solutions").fill("tries");
  await page.getByLabel("Judge them on").selectOption("sum");
  await press("Judge all");
  await sees("#table-state", "1 of 3 solutions passed");
  await press("Passed");
  assert.deepEqual(await page.locator("tbody td:first-child").allTextContents(), ["cy.py", "bob.py", "ann.py"]);
  await page.getByRole("button", { name: /failure of .*bob/ }).click();
  await sees("dialog .diff mark", "30");
  await page.keyboard.press("Escape");
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download CSV")]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /^\ufeffsolution,problem,verdict,.*\r\n.*\r\ntries\/bob.py,sum,WA,1,2,/);
});

test("a class has a row for each person", async (context) => {
  const { page, sees } = await open(context, browser, {
    "data/sum/1.in": "1 2\n",
    "data/sum/1.out": "3\n",
    "data/zero/1.in": "\n",
    "data/zero/1.out": "0\n",
    "class/ann/sum.py": SUM,
    "class/ann/zero.py": "print(0)\n",
    "class/bob/sum.py": "print(0)\n",
  }, ["--each", "class", "-d", "data"]);
  await sees("thead", /Name\s*sum\s*zero\s*Total/);
  assert.deepEqual(await page.locator("tbody td:last-child").allTextContents(), ["200", "0"]);
  await page.getByRole("button", { name: /failure of .*bob/ }).click();
  await sees("dialog .diff mark", "3");
});
