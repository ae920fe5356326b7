#!/usr/bin/env python3
"""Measures the time from an edit to its verdict, beside compiling and running by hand.

Prints a Markdown table. Every round edits the file, so neither side reuses a binary.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = (ROOT / "scripts/speed/edit.cpp").read_text()
CASES = [("3\n5 1 5\n", "2\n"), ("1\n7\n", "1\n"), ("4\n1 2 3 4\n", "4\n")]

FUNCTION = """class Solution {
public:
    int distinct(vector<int>& values) {
        sort(values.begin(), values.end());
        map<int, int> counts;
        for (int value : values) counts[value]++;
        return counts.size();
    }
};
"""
# What someone adds to that function to try it by hand.
HARNESS = """#include <bits/stdc++.h>
using namespace std;
#include "function.cpp"
int main() {
    int n;
    cin >> n;
    vector<int> values(n);
    for (int& value : values) cin >> value;
    cout << Solution().distinct(values) << "\\n";
}
"""
MANIFEST = '[function]\nname = "distinct"\nparameters = ["values: int[]"]\nreturns = "int"\n'
JAVA = """import java.util.*;
public class Main {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        Set<Long> values = new TreeSet<>();
        for (int n = input.nextInt(); n > 0; n--) values.add(input.nextLong());
        System.out.println(values.size());
    }
}
"""

# The time that a person takes, at least, before the first edit.
WARM_UP_SECONDS = 5

GCC = "g++ -std=gnu++20 -O2 -o by-hand"
SANITIZED = "g++ -std=gnu++20 -O1 -g -Wall -Wextra -fsanitize=address,undefined -o by-hand"


@dataclass
class Row:
    name: str
    file: str
    text: str
    build: str
    run: str
    arguments: list[str]


ROWS = [
    Row("C++", "a.cpp", PROGRAM, f"{GCC} a.cpp", "./by-hand", []),
    Row("C++ function", "function.cpp", FUNCTION, f"{GCC} harness.cpp", "./by-hand", ["distinct"]),
    Row("C++, `--debug`", "a.cpp", PROGRAM, f"{SANITIZED} a.cpp", "./by-hand", ["--debug"]),
    Row("Java", "Main.java", JAVA, "javac Main.java", "java Main", []),
]


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def timed(command: list[str]) -> float:
    started = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{result.stdout}{result.stderr}")
    return time.perf_counter() - started


def edit(row: Row) -> None:
    write(row.file, f"{row.text}// edit {time.time_ns()}\n")


def timed_by_hand(row: Row) -> float:
    each = f'{row.run} <"$case" | cmp - "${{case%.in}}.out"'
    return timed(["sh", "-ec", f"{row.build}; for case in tests/*.in; do {each}; done"])


def one_round(judge: str, row: Row) -> tuple[float, float]:
    """Seconds by hand, and by the judge."""
    edit(row)
    return timed_by_hand(row), timed([judge, *row.arguments, row.file])


def watched_rounds(judge: str, row: Row, count: int) -> list[tuple[float, float]]:
    """Seconds by hand, and from a save to its verdict under `--watch`."""
    rounds = []
    command = [judge, row.file, "--watch", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        assert watcher.stdout is not None
        try:
            watcher.stdout.readline()
            time.sleep(WARM_UP_SECONDS)
            for _ in range(count):
                by_hand = timed_by_hand(row)
                started = time.perf_counter()
                edit(row)
                report_line = watcher.stdout.readline()
                rounds.append((by_hand, time.perf_counter() - started))
                verdicts = [case["verdict"] for case in json.loads(report_line)["cases"]]
                if verdicts != ["AC"] * len(CASES):
                    raise SystemExit(f"--watch gave {verdicts}")
        finally:
            watcher.terminate()
    return rounds


def wait_for_background(cache: Path) -> None:
    """Until everything that was begun in the shared cache has its record."""
    deadline = time.monotonic() + 120
    while any(not (made / "record.json").exists() for made in cache.glob("judge/shared/*/build-*")):
        if time.monotonic() > deadline:
            raise SystemExit("a precompiled header was never finished")
        time.sleep(0.05)


def report(name: str, rounds: list[tuple[float, float]]) -> None:
    by_hand, judged = (statistics.median(times) for times in zip(*rounds, strict=True))
    ratio = statistics.median(judged / by_hand for by_hand, judged in rounds)
    print(f"| {name} | {by_hand:.2f} s | {judged:.2f} s | {ratio:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, default=ROOT / "target/release/judge")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    judge = str(options.judge.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        cache = Path(scratch, "cache")
        os.environ.update(XDG_CACHE_HOME=str(cache), XDG_CONFIG_HOME=f"{scratch}/config")
        write("harness.cpp", HARNESS)
        write("problems/distinct/problem.toml", MANIFEST)
        for number, (given, answer) in enumerate(CASES):
            write(f"tests/{number}.in", given)
            write(f"testdata/distinct/{number}.in", f"[{','.join(given.split()[1:])}]")
            for folder in ("tests", "testdata/distinct"):
                write(f"{folder}/{number}.out", answer)
        print("| edit to verdict, 3 cases | by hand | judge | ratio |\n|---|---:|---:|---:|")
        for row in ROWS:
            if shutil.which(row.build.split()[0]):
                report(f"{row.name}, first build", [one_round(judge, row)])
                wait_for_background(cache)
                report(row.name, [one_round(judge, row) for _ in range(options.rounds)])
                if row.name == "Java":
                    report("Java, `--watch`", watched_rounds(judge, row, options.rounds))


if __name__ == "__main__":
    main()
