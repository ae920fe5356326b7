// Calls a function-style solution in JavaScript or TypeScript, as `job.json` and the argument say.
// Reads the judge's tokens from stdin, and writes each answer as a line of JSON to the answer channel.
"use strict";

const fs = require("fs");
const { giveUp, load, toCommonJs } = require("./loader.cjs");

const { source, text, preloaded, nodeClass } = require("./job.json");
const answerChannel = process.env.JUDGE_ANSWERS ? fs.openSync(process.env.JUDGE_ANSWERS, "r+") : 3;
const plan = JSON.parse(process.argv[2]);
const modules = text === null ? require("./modules.json") : { [source]: { text: toCommonJs(text), imports: {} } };

function missing(name) {
  const library = name.replace(/^lodash\/.*/, "lodash");
  if (library === "lodash" || /^@?datastructures-js\b/.test(library)) {
    giveUp(`LeetCode supplies ${library}; run \`npm install ${library}\` beside the solution`);
  }
}

/** Each package is loaded only if the solution uses it. */
function supplyPackages() {
  for (const [library, names] of preloaded) {
    for (const name of names) {
      const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true })[name];
      const get = () => {
        const wanted = { [source]: { text: `return require("${library}")`, imports: {} } };
        const exports = load(source, wanted, { missing });
        return set(name === "_" ? exports : exports[name]);
      };
      Object.defineProperty(globalThis, name, { get, set, configurable: true });
    }
  }
}

function supplyNodes() {
  for (const [name, { links, list }] of Object.entries(plan.nodes)) {
    // Written out, so that nodes are as quick to make as the site's.
    const fields = [["val", "0"], ...links.map((link) => [link, "null"]), ...(list ? [[list, "[]"]] : [])];
    const body = fields.map(([field]) => `this.${field} = ${field};`).join(" ");
    globalThis[name] = new Function(`return function ${name}(${fields.map((field) => field.join(" = "))}) { ${body} }`)();
  }
  if ("Node" in plan.nodes) globalThis._Node = globalThis.Node;
}

supplyPackages();
supplyNodes();
const names = plan.owner === null ? plan.calls.map((call) => call.name) : [plan.owner];
const nodes = Object.keys(plan.nodes).map((name) => `${name}: ${name === "Node" ? nodeClass : name}`);
modules[source].text += `\n;return [[${names}], { ${nodes} }];`;
const [entries, classes] = load(source, modules, { missing });
const { number, reader, startCall, write } = require("./wire.cjs")(plan.nodes, classes);

const calls = plan.calls.map(({ name, reads, passes, returns }, index) => {
  const readers = reads.map(reader);
  const invoke = (object, values) => {
    if (plan.owner === null) return (0, entries[index])(...values);
    return name in object ? object[name](...values) : entries[0][name](...values);
  };
  return {
    read: () => readers.map((read) => read()),
    passed: (values) => passes.map((place) => values[place]),
    invoke,
    write: (result) => (returns === "void" ? "null" : write(result, returns)),
  };
});
const [first, second] = calls;
const create = (values = []) => (plan.owner === null ? null : new entries[0](...values));

const answer = {
  function(values) {
    const result = first.write(first.invoke(create(), first.passed(values)));
    return plan.after === null ? result : `[${result},${write(values[plan.after], plan.calls[0].reads[plan.after])}]`;
  },
  class(values) {
    let left = number();
    const results = ["null"];
    try {
      const object = create(first.passed(values));
      while (left-- > 0) {
        const call = calls[number()];
        results.push(call.write(call.invoke(object, call.passed(call.read()))));
      }
    } finally {
      // After a failed assertion, the next input starts after this one's remaining calls.
      while (left-- > 0) calls[number()].read();
    }
    return `[${results}]`;
  },
  codec(values) {
    const encoder = create();
    const encoded = first.invoke(encoder, first.passed(values));
    return second.write(second.invoke(plan.same_object ? encoder : create(), [encoded]));
  },
}[plan.kind];

// A stress test asks for this many calls. A failed assertion then ends only its own call.
const ENDLESS = 4294967295;
const count = number();

function answerOrRejection(values) {
  try {
    return answer(values);
  } catch (error) {
    if (error?.code === "ERR_ASSERTION") return "!assertion";
    throw error;
  }
}

for (let left = count; left > 0 && startCall(); left--) {
  fs.writeFileSync(answerChannel, `${(count === ENDLESS ? answerOrRejection : answer)(first.read())}\n`);
}
// A timer that the solution left must not keep the process alive.
process.exit();
