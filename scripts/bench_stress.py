#!/usr/bin/env python3
"""Measures tests a second of `judge stress`, against a shell loop that starts a generator, the
solution and the reference for each test. Prints a Markdown table.

A run is one test, except in the problem with many tests, where the judge packs them into one input.
Both sides get one job. The judge's time is all that it took, with its start and its worst cases.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "scripts/stress"
SHELL_LOOP = """
runs=0
while [ ! -e stop ]; do
    {python} {generator} "$runs" 10 > input
    {solution} < input > actual
    {reference} < input > expected
    cmp -s expected actual || exit 1
    runs=$((runs + 1))
done
echo "$runs"
"""


@dataclass
class Entry:
    name: str
    solution: str
    reference: str
    statement: str
    # Starts the same solution as a whole program.
    whole: str
    options: tuple[str, ...] = ()
    # The shell loop's generator.
    generator: str = "generate.py"


# The interpreter itself: a version manager's shim would slow the loop unfairly.
INTERPRETER = shlex.quote(sys.executable)
PYTHON = f"{INTERPRETER} program.py"
GENERATOR = ("--generator", "generate.py")
ENTRIES = [
    Entry("Python function", "function.py", "function.py", "function.txt", PYTHON),
    Entry("Java function", "Solution.java", "Solution.java", "function.txt", "java Main"),
    Entry("JavaScript function", "function.js", "function.js", "function.txt", "node program.js"),
    Entry("Python stdin program", "program.py", "program.py", "program.txt", PYTHON),
    Entry(
        "the same, with a generator", "program.py", "program.py", "program.txt", PYTHON, GENERATOR
    ),
    Entry("C++, many tests", "tests.cpp", "tests.cpp", "tests.txt", "./tests", (), "one_test.py"),
]


def loop_rate(entry: Entry, folder: Path, seconds: float) -> float:
    (folder / "stop").unlink(missing_ok=True)
    script = SHELL_LOOP.format(
        python=INTERPRETER, generator=entry.generator, solution=entry.whole, reference=entry.whole
    )
    started = time.perf_counter()
    with subprocess.Popen(["sh", "-c", script], cwd=folder, stdout=subprocess.PIPE) as loop:
        time.sleep(seconds)
        (folder / "stop").touch()
        runs = int(loop.communicate()[0])
    return runs / (time.perf_counter() - started)


def judge_rate(judge: Path, entry: Entry, folder: Path, seconds: float) -> float:
    command = [str(judge), "stress", entry.solution, "--reference", entry.reference, *entry.options]
    command += ["--statement", entry.statement, "-j", "1", "--seconds"]
    # Builds the programs, so that the timed search does not.
    subprocess.run([*command, "0.001"], cwd=folder, capture_output=True, check=True)
    started = time.perf_counter()
    result = subprocess.run([*command, str(seconds)], cwd=folder, capture_output=True, check=True)
    elapsed = time.perf_counter() - started
    # The report says "in 10 runs", or "in 10 runs with 300 test cases".
    counts = re.search(r" in ([\d,]+) runs?(?: with ([\d,]+) test)?", result.stdout.decode())
    if counts is None:
        sys.exit(f"the report has no count of runs: {result.stdout.decode()}")
    return int((counts[2] or counts[1]).replace(",", "")) / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judge", type=Path, default=ROOT / "target/release/judge")
    parser.add_argument("--seconds", type=float, default=8, help="for each search")
    options = parser.parse_args()
    print("| solution and reference | shell loop, tests/s | judge stress, tests/s | ratio |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(SOURCES, Path(temporary) / "stress"))
        subprocess.run(["javac", "Main.java", "Solution.java"], cwd=folder, check=True)
        subprocess.run(["g++", "-O2", "-o", "tests", "tests.cpp"], cwd=folder, check=True)
        for entry in ENTRIES:
            loop = loop_rate(entry, folder, options.seconds / 4)
            judge = judge_rate(options.judge.resolve(), entry, folder, options.seconds)
            print(f"| {entry.name} | {loop:.1f} | {judge:,.0f} | {judge / loop:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
