#!/usr/bin/env bash
# Builds one archive that needs no Rust: the judge, its completions, its manual pages and its docs.
# Prints the archive's path. On Linux the judge is linked statically, so it runs on any distribution.
#
# Usage: make-archive.sh [CARGO-PROFILE]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
profile=${1:-release}

flags=(-C strip=symbols)
[ "$(uname -s)" != Linux ] || flags+=(-C target-feature=+crt-static)
built=$(cargo rustc -q --locked -p judge --bin judge --features manual --profile "$profile" \
    --message-format=json-render-diagnostics -- "${flags[@]}" |
    sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')

version=$("$built" --version)
name=judge-${version##* }-$(uname -m)-$(uname -s | tr '[:upper:]' '[:lower:]')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/$name

# put PATH writes its input to that place in the archive.
put() {
    mkdir -p "$(dirname "$root/$1")"
    cat >"$root/$1"
}

put bin/judge <"$built"
chmod +x "$root/bin/judge"
"$built" completions bash | put share/bash-completion/completions/judge
"$built" completions zsh | put share/zsh/site-functions/_judge
"$built" completions fish | put share/fish/vendor_completions.d/judge.fish
mkdir -p "$root/share/man/man1"
"$built" --write-manual "$root/share/man/man1"
for page in README.md LICENSE-* docs/*; do
    put "share/doc/judge/$page" <"$page"
done

archive=$(dirname "$built")/$name.tar.gz
tar -czf "$archive" -C "$scratch" "$name"
echo "$archive"
