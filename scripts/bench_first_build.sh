#!/usr/bin/env bash
# Times a newcomer's first `cargo run -p judge`, less its downloads, at two commits in turn.
#
# Usage: bench_first_build.sh OLD-COMMIT [NEW-COMMIT]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
unset CARGO_TARGET_DIR CARGO_INCREMENTAL
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# first_run COMMIT prints its wall time in seconds.
first_run() {
    local folder started
    folder=$(mktemp -d "$scratch/XXXXXX")
    git archive "$1" | tar -x -C "$folder"
    cd "$folder"
    cargo fetch -q --locked || return
    started=$EPOCHREALTIME
    XDG_CACHE_HOME=$folder/cache cargo run -q --locked -p judge >&2 || return
    awk "BEGIN { print $EPOCHREALTIME - $started }"
}

old=$(first_run "${1:?name the commit to compare with}")
new=$(first_run "${2:-HEAD}")
awk "BEGIN { printf \"%.1f s before, %.1f s now: %.2fx\n\", $old, $new, $new / $old }"
