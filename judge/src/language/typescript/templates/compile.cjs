// Turns `source.json`, and the TypeScript files that it imports, into `modules.json`. Types are removed
// and not checked, so no declaration that only a site has can be missed.
"use strict";

const { spawnSync } = require("child_process");
const fs = require("fs");
const { stripTypeScriptTypes } = require("module");
const path = require("path");
const vm = require("vm");
const { toCommonJs } = require("./loader.cjs");

function fail(message) {
  fs.writeSync(2, `${message}\n`);
  process.exit(1);
}

/** `undefined` where this Node cannot: it is too old, or the file has syntax that needs code. */
function byNode(file, text) {
  for (const mode of stripTypeScriptTypes ? ["strip", "transform"] : []) {
    try {
      return stripTypeScriptTypes(text, { mode, sourceUrl: mode === "strip" ? "" : file, sourceMap: mode !== "strip" });
    } catch (error) {
      if (error.code === "ERR_INVALID_TYPESCRIPT_SYNTAX") {
        fail(`${file}:${/:(\d+)/.exec(error.stack)?.[1] ?? 1}: error: ${error.message}`);
      }
    }
  }
}

const isWindows = process.platform === "win32";

/** The nearest project's own `tsc`, or else the one on PATH. On Windows, npm makes it a batch file. */
function findTsc(folder) {
  const inside = (place) => path.resolve(place, isWindows ? "tsc.cmd" : "tsc");
  const own = inside(path.join(folder, "node_modules/.bin"));
  if (fs.existsSync(own)) return own;
  if (folder !== path.dirname(folder)) return findTsc(path.dirname(folder));
  return isWindows ? process.env.PATH.split(path.delimiter).map(inside).find(fs.existsSync) ?? "tsc" : "tsc";
}

function runTsc(tsc, folder) {
  const options = { cwd: folder, encoding: "utf8" };
  if (!tsc.endsWith(".cmd")) return spawnSync(tsc, ["-p", "."], options);
  // A batch file needs a shell. Its path goes in a variable, so that the shell takes it as plain text.
  return spawnSync('"%JUDGE_TSC%" -p .', { ...options, shell: true, env: { ...process.env, JUDGE_TSC: tsc } });
}

function byTsc(file, text) {
  const folder = fs.mkdtempSync(path.join(__dirname, "tsc-"));
  // Without its library tsc stops before checking types, in every version, and is far quicker.
  const compilerOptions = {
    target: "es2022", module: "esnext", noLib: true, noResolve: true, types: [], isolatedModules: true,
    experimentalDecorators: true, sourceMap: true, pretty: false,
  };
  fs.writeFileSync(path.join(folder, "copy.ts"), text);
  fs.writeFileSync(path.join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["copy.ts"] }));
  const { error, stdout, stderr } = runTsc(findTsc(path.dirname(file)), folder);
  if (error) {
    const reason = stripTypeScriptTypes ? "this file has syntax that Node cannot remove, such as an enum" : "this Node is too old to run TypeScript";
    fail(`${reason}, and \`tsc\` is not installed; run \`npm install -g typescript\``);
  }
  const syntaxError = /^copy\.ts\((\d+),(\d+)\): error TS1\d{3}\d?: (.*)/m.exec(stdout);
  if (syntaxError) fail(`${file}:${syntaxError[1]}:${syntaxError[2]}: error: ${syntaxError[3]}`);
  const output = path.join(folder, "copy.js");
  if (!fs.existsSync(output)) fail(`\`tsc\` does not work: ${stdout}${stderr}`.replace(/:\d+/g, ""));
  const map = { ...JSON.parse(fs.readFileSync(`${output}.map`, "utf8")), sources: [require("url").pathToFileURL(file)] };
  const inline = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  const code = fs.readFileSync(output, "utf8").replace(/copy\.js\.map\s*$/, inline);
  fs.rmSync(folder, { recursive: true });
  return code;
}

/** The text as a function's body, in strict mode as on the sites. */
function checked(file, code, isProgram) {
  const body = toCommonJs(code.replace(/^#!/, "//"));
  const forms = [`"use strict";${body}`, `"use strict";(async () => {${body}\n})();`];
  const errors = [];
  for (const form of forms.slice(0, isProgram ? 2 : 1)) {
    try {
      vm.compileFunction(form.replace(/\bimport\.meta\b/g, "({})"), [], { filename: file });
      return form;
    } catch (error) {
      errors.push(error);
    }
  }
  const { stack, message } = errors[0];
  const map = /base64,(\S+)\s*$/.exec(code);
  const line = Number(/:(\d+)\n/.exec(stack)?.[1] ?? 1);
  const mapped = map && new (require("module").SourceMap)(JSON.parse(Buffer.from(map[1], "base64"))).findEntry(line - 1, 1e6);
  return fail(`${file}:${mapped ? mapped.originalLine + 1 : line}: error: ${message}`);
}

const modules = {};

function compile(file, text, isProgram) {
  const code = checked(file, byNode(file, text) ?? byTsc(file, text), isProgram);
  const imports = {};
  modules[file] = { text: code, imports };
  for (const [, , name] of code.matchAll(/\brequire\((["'])(\.\.?(?:\/.*?)?)\1\)/g)) {
    const stem = path.resolve(path.dirname(file), name).replace(/\.[cm]?[jt]s$/, "");
    const found = [".ts", ".mts", ".cts", "/index.ts"].map((ending) => stem + ending).find(fs.existsSync);
    if (found) imports[name] = found;
    if (found && !(found in modules)) compile(found, fs.readFileSync(found, "utf8"), false);
  }
}

const { source, text, isProgram } = require("./source.json");
compile(source, text, isProgram);
fs.writeFileSync(path.join(__dirname, "modules.json"), JSON.stringify(modules));
const escaped = Object.keys(modules).map((file) => file.replace(/[ #]/g, "\\$&").replace(/\$/g, "$$$$"));
fs.writeFileSync(path.join(__dirname, "modules.d"), `modules: ${escaped.join(" ")}\n`);
