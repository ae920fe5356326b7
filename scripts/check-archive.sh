#!/usr/bin/env bash
# Unpacks the release archive, and has it judge a loose folder with no Rust on PATH.
#
# Usage: check-archive.sh [CARGO-PROFILE]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
archive=$(scripts/make-archive.sh "$@")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch"/{prefix,tools,home,loose/tests}
tar -xzf "$archive" --strip-components=1 -C "$scratch/prefix"
cp scripts/speed/sum.c "$scratch/loose"
cd "$scratch/loose"

# Cargo may lie in /usr/bin, so PATH is a folder of just the tools that a C or Python user has.
for tool in gcc as ld; do
    ln -s "$(command -v "$tool")" "../tools/$tool"
done
ln -s "$(python3 -c 'import sys; print(sys.executable)')" ../tools/python3

# expect STATUS ARGUMENT...
expect() {
    local status=0
    env -i HOME="$scratch/home" PATH="$scratch/prefix/bin:$scratch/tools" judge "${@:2}" || status=$?
    [ "$status" = "$1" ] || {
        echo "judge ${*:2} exited with $status, not $1" >&2
        exit 1
    }
}

echo '2 3' >tests/1.in
echo 5 >tests/1.out
echo 'print(sum(map(int, input().split())))' >sum.py
echo 'print(6)' >wrong.py
expect 0 sum.c
expect 0 -d tests sum.py
expect 1 wrong.py

share=../prefix/share
grep -q '^\.TH judge 1' $share/man/man1/judge.1
grep -q 'generator' $share/man/man1/judge-stress.1
for file in man/man1/judge.1 bash-completion/completions/judge zsh/site-functions/_judge \
    fish/vendor_completions.d/judge.fish; do
    grep -q 'watch' "$share/$file"
done
if [ "$(uname -s)" = Linux ] && ldd ../prefix/bin/judge 2>&1 | grep '=>'; then
    echo "the judge needs these shared libraries" >&2
    exit 1
fi
