// Node queues what a full pipe will not take, and drops the queue at `process.exit()`. On a
// contest's judge the output is a file, which is written at once. This makes pipes do the same.
"use strict";

for (const name of ["stdout", "stderr"]) {
  const original = Object.getOwnPropertyDescriptor(process, name);
  if (!original || !original.get || !original.configurable) continue;
  let stream;
  // A stream takes milliseconds to set up, so that still waits for its first use.
  const get = () => {
    if (!stream) {
      stream = original.get.call(process);
      if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
    }
    return stream;
  };
  Object.defineProperty(process, name, Object.assign({}, original, { get }));
}

// Solutions for Baekjoon read "/dev/stdin", which Windows does not have.
if (process.platform === "win32") {
  const fs = require("fs");
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...options) => readFileSync(path === "/dev/stdin" ? 0 : path, ...options);
}
