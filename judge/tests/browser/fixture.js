// A workspace of its own, the real server on it, and the real page in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const REPOSITORY = path.resolve(fileURLToPath(import.meta.url), "../../../..");
export const JUDGE = process.env.JUDGE ?? path.join(REPOSITORY, "target/debug/judge");
export const SUM = "a, b = map(int, input().split())\nprint(a + b)\n";

/** The problem `sum`, with a right solution and two cases. */
export const SUM_FILES = {
  "problems/sum/problem.toml": 'title = "Sum"\nurl = "https://example.com/sum"\n',
  "problems/sum/main.py": SUM,
  "testdata/sum/one.in": "1 2\n",
  "testdata/sum/one.out": "3\n",
  "testdata/sum/two.in": "10 20\n",
  "testdata/sum/two.out": "30\n",
};

export const launchBrowser = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

export class Workspace {
  constructor(files) {
    this.home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "judge-page-")));
    this.root = path.join(this.home, "work");
    this.environment = { ...process.env, XDG_CONFIG_HOME: path.join(this.home, "config"), XDG_CACHE_HOME: path.join(this.home, "cache") };
    fs.mkdirSync(this.root);
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.root, name)), { recursive: true });
    fs.writeFileSync(path.join(this.root, name), text);
  }

  read(name) {
    return fs.readFileSync(path.join(this.root, name), "utf8");
  }

  has(name) {
    return fs.existsSync(path.join(this.root, name));
  }

  /** Starts the judge. `lines` gives the lines of its stdout. */
  start(words) {
    const judge = spawn(JUDGE, words, { cwd: this.root, env: this.environment, stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(judge, "exit");
    const stop = () => (judge.kill("SIGINT"), ended);
    return { lines: createInterface({ input: judge.stdout }), stop };
  }

  async serve(words = []) {
    const { lines, stop } = this.start(["--ui", "--no-open", ...words]);
    const { value: url } = await lines[Symbol.asyncIterator]().next();
    assert.ok(url, "the judge printed no URL");
    return { url, stop };
  }

  remove() {
    fs.rmSync(this.home, { recursive: true, force: true });
  }
}

/** Opens the page for a test. The test fails if a script does, or if the page asks any other server. */
export async function open(context, browser, files, words = []) {
  const workspace = new Workspace(files);
  const server = await workspace.serve(words);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] });
  const faults = [];
  page.setDefaultTimeout(Number(process.env.WAIT_MS ?? 90_000));
  page.on("pageerror", (error) => faults.push(error.stack));
  await page.route((url) => !url.href.startsWith(server.url), (route) => {
    faults.push(`the page asked for ${route.request().url()}`);
    return route.abort();
  });
  context.after(async () => {
    await page.close();
    await server.stop();
    workspace.remove();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.url);
  return {
    page,
    workspace,
    server,
    /** Waits until an element that matches the selector has this text. */
    sees: (selector, text) => page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor(),
    press: (name) => page.getByRole("button", { name, exact: true }).first().click(),
    tab: (name) => page.getByRole("tab", { name }).click(),
  };
}

/** Pastes as the browser does when the user presses Ctrl+V. */
export function paste(page, forms) {
  return page.evaluate((forms) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(forms)) clipboardData.setData(type, text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, forms);
}
