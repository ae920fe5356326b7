name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Check out with CRLF, as Git for Windows does by default
        if: runner.os == 'Windows'
        run: git config --global core.autocrlf true
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy && rustup default stable
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - name: Judge the stored problems
        run: cargo run --locked -q -p judge
      - name: Pipe an input into a solution
        run: test "$(echo '[[-1,-1],[-1,3]]' | cargo run -q --bin leetcode-909)" = 1
      - name: Check limits, crashes and process trees
        run: cargo test -p judge --test e2e -- every_system
      # The runners lack some compilers, and MinGW has no sanitizer libraries. Without `CI`, a test
      # that needs one of those skips.
      - run: env -u CI cargo test --workspace --no-fail-fast
