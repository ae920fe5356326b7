#!/usr/bin/env python3
"""Measures `judge --each` beside the shell loops that it replaces, and its memory.

Prints Markdown tables. With the default sizes it takes under four minutes on two cores.
For that, each loop runs on only a part of the files, and its time is scaled to all of them.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROBLEMS = {"sum": "+", "difference": "-", "product": "*"}
CASES = 10

JUDGE_LOOP = 'for file in "$@"; do "$0" "$file" || exit 1; done'
COMPILER_LOOP = """
for student in "$@"; do
  for source in "$student"/*.cpp; do
    problem=${source##*/}
    g++ -O2 -std=gnu++20 -o program "$source" || exit 1
    for input in data/"${problem%.cpp}"/*.in; do
      ./program < "$input" | cmp -s - "${input%.in}.out" || exit 1
    done
  done
done
"""
SOLUTION = """// student {number}
#include <bits/stdc++.h>
using namespace std;
int main() {{
    vector<long long> values{number}(2);
    for (auto &value : values{number}) cin >> value;
    cout << (values{number}[0] {sign} values{number}[1]) << "\\n";
}}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_backup(home: Path, count: int, examples: int) -> None:
    """Each solution has a folder and a statement of its own, as LeetHub saves them."""
    for number in range(count):
        folder = home / "backup" / f"{number:04}-add"
        parts = (
            f"<p><strong>Example {value}:</strong></p>\n<pre>\n"
            f"<strong>Input:</strong> x = {value}\n"
            f"<strong>Output:</strong> {value + number}\n</pre>\n"
            for value in range(1, examples + 1)
        )
        write(folder / "README.md", f"<p>Add {number} to <code>x</code>.</p>\n{''.join(parts)}")
        body = f"    def add(self, x: int) -> int:\n        return x + {number}\n"
        write(folder / f"{number:04}-add.py", f"class Solution:\n{body}")


def write_programs(home: Path, count: int) -> None:
    """Like a backup, but of stdin programs with one example, which take less time."""
    for number in range(count):
        folder = home / "backup" / f"{number:04}-add"
        write(folder / "README.md", f"Sample Input 1\n1\nSample Output 1\n{number + 1}\n")
        write(folder / "main.py", f"print(int(input()) + {number})\n")


def write_class(home: Path, students: int) -> None:
    numbers = random.Random(1)
    for name, sign in PROBLEMS.items():
        for case in range(CASES):
            one, other = numbers.randrange(1000), numbers.randrange(1000)
            answer = {"+": one + other, "-": one - other, "*": one * other}[sign]
            write(home / f"data/{name}/{case}.in", f"{one} {other}\n")
            write(home / f"data/{name}/{case}.out", f"{answer}\n")
        for number in range(students):
            text = SOLUTION.format(number=number, sign=sign)
            write(home / f"students/s{number:03}/{name}.cpp", text)


def environment(home: Path) -> dict[str, str]:
    own = {"XDG_CACHE_HOME": str(home / "cache"), "XDG_CONFIG_HOME": str(home / "config")}
    return {**os.environ, **own}


def seconds(command: list[str], home: Path) -> float:
    started = time.perf_counter()
    result = subprocess.run(
        command, cwd=home, env=environment(home), capture_output=True, text=True, check=False
    )
    if result.returncode != 0:
        raise SystemExit(f"{command} failed:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")
    return time.perf_counter() - started


def table(title: str, rows: list[tuple[str, float, float]]) -> None:
    print(f"\n| {title} | time | ratio |\n|---|---:|---:|")
    for name, taken, ratio in rows:
        print(f"| {name} | {taken:.2f} s | {ratio:.2f}x |", flush=True)


def backup(judge: str, home: Path, options: argparse.Namespace) -> None:
    write_backup(home, options.solutions, options.examples)
    part = sorted(str(path) for path in home.glob("backup/*/*.py"))[: options.loop_solutions]
    loop, each = ["sh", "-c", JUDGE_LOOP, judge, *part], [judge, "--each", "backup"]
    rounds = []
    for _ in range(options.rounds):
        times = []
        for command in (loop, each):
            shutil.rmtree(home / "cache", ignore_errors=True)
            times.append(seconds(command, home))
        rounds.append((times[0] * options.solutions / len(part), times[1]))
    by_loop, by_each = (statistics.median(column) for column in zip(*rounds, strict=True))
    ratio = statistics.median(own / other for other, own in rounds)
    scaled = "" if len(part) == options.solutions else f", scaled from {len(part)}"
    rows = [
        (f"a shell loop over `judge`{scaled}", by_loop, 1.0),
        ("`judge --each`", by_each, ratio),
    ]
    table(f"{options.solutions} Python solutions", rows)


def course(judge: str, home: Path, options: argparse.Namespace) -> None:
    write_class(home, options.students)
    students = sorted(str(path) for path in (home / "students").iterdir())
    part = students[: options.loop_students]
    loop = seconds(["sh", "-c", COMPILER_LOOP, "loop", *part], home) * len(students) / len(part)
    each = [judge, "--each", "students", "-d", "data"]
    first = seconds(each, home)
    builds = set((home / "cache/judge/builds").glob("*/*"))
    second = seconds(each, home)
    rebuilt = len(set((home / "cache/judge/builds").glob("*/*")) - builds)
    scaled = "" if part == students else f", scaled from {len(part)} students"
    rows = [
        (f"a shell loop with `g++` and `cmp`{scaled}", loop, 1.0),
        (f"`judge --each`, confined, empty cache ({len(builds)} builds)", first, first / loop),
        (f"the same again ({rebuilt} builds)", second, second / loop),
    ]
    table(f"{options.students} students, {len(PROBLEMS)} problems in C++", rows)


def peak_mib(command: list[str], home: Path) -> float:
    """The peak of the judge's own process. `time` would report a larger child in its place."""
    peak = 0
    with subprocess.Popen(
        command, cwd=home, env=environment(home), stdout=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = max(peak, int(line.split()[1]))
            time.sleep(0.005)
    if process.returncode != 0:
        raise SystemExit(f"{command} failed")
    return peak / 1024


def memory(judge: str, home: Path, options: argparse.Namespace) -> None:
    print("\n| solutions | peak memory | ratio |\n|---:|---:|---:|")
    peaks: list[float] = []
    for count in (options.solutions, options.many):
        write_programs(home / str(count), count)
        # JSON needs the most memory, because its rows are kept until the end.
        peaks.append(peak_mib([judge, "--each", "backup", "--format", "json"], home / str(count)))
        print(f"| {count:,} | {peaks[-1]:.1f} MiB | {peaks[-1] / peaks[0]:.2f}x |", flush=True)


def main() -> None:
    benchmarks = {"backup": backup, "class": course, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=benchmarks, action="append", help="run only this one")
    parser.add_argument("--judge", type=Path, help="use this executable, and build nothing")
    parser.add_argument("--solutions", type=int, default=300)
    parser.add_argument("--loop-solutions", type=int, default=100, help="the time is scaled")
    parser.add_argument("--examples", type=int, default=2, help="in each statement")
    parser.add_argument("--rounds", type=int, default=1, help="of the first benchmark")
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--loop-students", type=int, default=4, help="the loop's time is scaled")
    parser.add_argument("--many", type=int, default=3000, help="solutions in the large folder")
    options = parser.parse_args()
    if options.judge is None:
        subprocess.run(["cargo", "build", "-q", "--release", "-p", "judge"], cwd=ROOT, check=True)
    judge = str((options.judge or ROOT / "target/release/judge").resolve())
    for name in options.only or benchmarks:
        with tempfile.TemporaryDirectory() as home:
            benchmarks[name](judge, Path(home).resolve(), options)


if __name__ == "__main__":
    main()
