// Judging on every save, the view of a failure, and editing cases.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, open, SUM, SUM_FILES } from "./fixture.js";

const browser = await launchBrowser();
after(() => browser.close());

test("each save gets its verdict, and a failure shows its cause", async (context) => {
  const { page, workspace, sees, press } = await open(context, browser, SUM_FILES);
  await sees("#status", "Accepted 2 of 2 cases passed");
  assert.equal(await page.locator("#open-problem").getAttribute("href"), "https://example.com/sum");
  await press("Copy source");
  await sees(".toast", "Copied 2 lines");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), SUM);

  workspace.write("problems/sum/main.py", SUM.replace("a + b", '"3" if a == 1 else "30\\u200b"'));
  await sees("#status", "Wrong answer 1 of 2");
  await sees("#case-pane h2", "two");
  await page.locator('.diff > :last-child mark [data-sign="U+200B"]').waitFor();

  workspace.write("problems/sum/main.py", `${SUM}\nprint(1 // (a - a))\n`);
  await sees("#case-pane .line.marked", "print(1 // (a - a))");
  await sees("#case-pane pre", "ZeroDivisionError");

  workspace.write("problems/sum/main.c", "int main() {\n  return missing;\n}\n");
  await sees("#status", "Compile error");
  await sees("#case-pane .line.marked", "return missing;");
});

test("Stop ends a run, and the next save starts another", async (context) => {
  const slow = { "problems/sum/problem.toml": "[limits]\nseconds = 200\n", "problems/sum/main.py": "import time\ntime.sleep(200)\n" };
  const { page, workspace, server, sees, press } = await open(context, browser, { ...SUM_FILES, ...slow });
  await sees("#status", "Judging");
  await press("Stop");
  await sees("#status", "Stopped");
  // A save is noticed only once the server has begun to wait for it.
  for (let saves = 0; saves < 60 && (await page.locator("#status").textContent()).includes("Stopped"); saves += 1) {
    workspace.write("problems/sum/main.py", SUM);
    await page.waitForTimeout(1000);
  }
  await sees("#status", "Accepted");
  await server.stop();
  await sees("[role=alert]", "The judge has stopped");
});

test("a case is added, edited, deleted and brought back", async (context) => {
  const { page, workspace, sees, press, tab } = await open(context, browser, SUM_FILES);
  await sees("#status", "Accepted");
  await tab("Your input");
  await page.locator("#own-input").fill("40 2");
  await page.keyboard.press("Control+Enter");
  await sees("#input-result .line", "42");
  await press("Keep as a case…");
  await press("Save");
  await sees("#status", "3 of 3 cases passed");
  assert.equal(workspace.read("testdata/sum/mine-1.out"), "42\n");

  await sees("#case-pane h2", "mine-1");
  await press("Edit");
  await page.getByLabel("Expected output").fill("43");
  workspace.write("testdata/sum/mine-1.out", "44\n");
  await press("Save");
  await sees("dialog", "changed on disk");
  assert.equal(workspace.read("testdata/sum/mine-1.out"), "44\n");
  await press("Overwrite it with mine");
  await sees(".diff mark", "43");

  await press("Delete");
  await sees("#status", "2 of 2 cases passed");
  assert.ok(!workspace.has("testdata/sum/mine-1.in"));
  await press("Undo");
  await sees("#status", "2 of 3 cases passed");
  assert.equal(workspace.read("testdata/sum/mine-1.out"), "43\n");
});

test("a file with no problem gets its first case", async (context) => {
  const { page, workspace, sees, press } = await open(context, browser, { "a.py": SUM });
  await sees("h1", "Start with a problem");
  await press("a.py");
  await press("Add a case");
  await page.locator("dialog").getByLabel("Input").fill("2 2");
  await page.getByLabel("Expected output").fill("4");
  await press("Save");
  await sees("#status", "Accepted 1 of 1 case");
  assert.equal(workspace.read("tests/a/mine-1.in"), "2 2\n");
});

test("a long list has few rows, and works by keyboard", async (context) => {
  const files = { "problems/sum/problem.toml": "", "problems/sum/main.c": "not C" };
  for (let number = 1; number <= 400; number += 1) Object.assign(files, { [`testdata/sum/${number}.in`]: "", [`testdata/sum/${number}.out`]: "" });
  const { page, sees } = await open(context, browser, files);
  await sees("#status", "0 of 400");
  assert.ok((await page.locator("#case-list [role=option]").count()) < 60);
  await page.locator("#case-list").press("End");
  await page.keyboard.press("ArrowUp");
  await sees("#case-pane h2", /^399$/);
  await sees("#case-list [aria-selected=true]", "399");
  await page.getByRole("tab", { name: "Cases" }).press("ArrowRight");
  await sees("#statement", "No statement yet");
});

test("grids, trees, graphs and lists are drawn", async (context) => {
  const inputs = { "A grid of 2 by 3": "2 3\n.#.\n..#\n", "A tree of 4 nodes": "4\n1 2\n1 3\n3 4\n", "A graph of 4 nodes and 5 edges": "4 5\n1 2 7\n2 3 1\n3 4 2\n4 1 9\n1 3 4\n", "An array of 3": "3\n5 6 7\n" };
  const files = {
    "problems/a/main.py": "print(0)\n",
    "problems/b/problem.toml": '[function]\nname = "f"\nparameters = ["root: TreeNode", "head: ListNode"]\nreturns = "int"\n',
    "testdata/b/1.in": "[1,null,2,3]\n[4,5]\n",
  };
  for (const [name, input] of Object.entries(inputs)) files[`testdata/a/${name}.in`] = input;
  const { page, press } = await open(context, browser, files);
  for (const name of Object.keys(inputs)) {
    await page.getByRole("option", { name }).click();
    await page.getByRole("img", { name }).waitFor();
  }
  await press("b");
  await page.getByRole("img", { name: "A tree of 3 nodes" }).waitFor();
  await page.getByRole("img", { name: "A linked list of 2" }).waitFor();
});

test("the reference's own picture is shown", async (context) => {
  const picture = "<svg xmlns='http://www.w3.org/2000/svg' width='70' height='9'/>";
  const { page, sees } = await open(context, browser, {
    ...SUM_FILES,
    "problems/sum/problem.toml": 'picture = ["--svg"]\n',
    "problems/sum/main.py": `import sys\nif sys.argv[1:]:\n    print("${picture}")\n    sys.exit()\n${SUM}`,
  });
  await sees("#status", "Accepted");
  await page.waitForFunction(() => document.querySelector(".route img")?.naturalWidth === 70);
});

test("an interactive failure shows its dialogue", async (context) => {
  const { sees } = await open(context, browser, {
    "problems/guess/interact.py": 'import sys\nprint("ready", flush=True)\nsys.exit(0 if input() == "7" else 1)\n',
    "problems/guess/main.py": "input()\nprint(8, flush=True)\n",
    "testdata/guess/1.in": "7\n",
  });
  await sees(".turn", /Interactor\s*ready/);
  await sees(".turn.own", /Solution\s*8/);
});
