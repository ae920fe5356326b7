#!/usr/bin/env bash
# Measures how much later a verdict is on the page than in `--watch`, and whether large problems
# make the page pause. It needs Node and Chromium. Set JUDGE to measure a binary that is built already.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
if [ -z "${JUDGE:-}" ]; then
    cargo build -q --release -p judge
    export JUDGE=$PWD/target/release/judge
fi
cd judge/tests/browser
[ -d node_modules ] || npm ci --silent
node bench.js
