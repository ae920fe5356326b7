// `node --check` passes any `.js` file that looks like an ES module. This checks it as a module.
"use strict";

const fs = require("fs");

const file = process.argv[1];
const text = fs.readFileSync(file, "utf8");
try {
  require("vm").compileFunction(text.replace(/^\uFEFF?#!/, "//"));
} catch (error) {
  if (file.endsWith(".js") && /\b(import|export|await)\b/.test(text)) {
    const options = { input: text, encoding: "utf8" };
    const { status, stderr } = require("child_process").spawnSync(process.execPath, ["--input-type=module", "--check"], options);
    if (status !== 0) {
      fs.writeSync(2, stderr ? stderr.split("[stdin]").join(file) : `${error.stack}\n`);
      process.exit(1);
    }
  }
}
