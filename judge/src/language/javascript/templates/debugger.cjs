// Loaded before a program that runs under `node inspect`. It makes the file JUDGE_INPUT the
// program's stdin. If one of the judge's scripts loads the solution, JUDGE_SOURCE names it, and
// this stops the program where the solution starts.
"use strict";

const fs = require("fs");
const Module = require("module");

/** Sets a breakpoint that works once, at the start of whichever function is called first. */
function stopInside(functions) {
  const session = new (require("inspector").Session)();
  const ask = (method, parameters) => {
    let reply;
    session.post(method, parameters, (_error, result) => (reply = result));
    return reply;
  };
  session.connect();
  ask("Debugger.enable");
  const breakpoints = functions.map((each) => {
    globalThis.judgeFunction = each;
    const { objectId } = ask("Runtime.evaluate", { expression: "judgeFunction" }).result;
    delete globalThis.judgeFunction;
    return ask("Debugger.setBreakpointOnFunctionCall", { objectId });
  });
  session.once("Debugger.paused", () => breakpoints.forEach((each) => each && ask("Debugger.removeBreakpoint", each)));
}

function stopInSolution(source) {
  const compile = Module.prototype._compile;
  const isFunction = process.argv.length > 2;
  Module.prototype._compile = function (text, file, ...rest) {
    if (file !== source) return compile.call(this, text, file, ...rest);
    if (!isFunction) return compile.call(this, text.replace(/^("use strict";)?/, "$&debugger;"), file, ...rest);
    Module.prototype._compile = compile;
    // The driver makes the text return the function, or the class that has it.
    const result = compile.call(this, text, file, ...rest);
    const [[entry]] = result;
    const { kind, owner, calls } = JSON.parse(process.argv[2]);
    const methods = calls.map(({ name }) => entry.prototype?.[name] ?? entry[name]).filter(Boolean);
    stopInside(owner === null ? [entry] : kind === "class" ? [entry, ...methods] : methods);
    return result;
  };
}

// The debugger is a Node program too, and keeps the terminal.
if (process.execArgv.some((flag) => flag.startsWith("--inspect-brk")) && require("worker_threads").isMainThread) {
  // A new descriptor gets the lowest free number.
  fs.closeSync(0);
  fs.openSync(process.env.JUDGE_INPUT, "r");
  if (process.env.JUDGE_SOURCE) stopInSolution(process.env.JUDGE_SOURCE);
}
