"""Uses the Windows build under Wine as a user would: BUILT SCRATCH [CHECK...]

`scripts/check-windows.sh` prepares Wine and calls this. Wine has only a wall clock, so every time
limit is generous, except where the check is of that limit.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
BUILT, SCRATCH = Path(sys.argv[1]), Path(sys.argv[2])
JUDGE = ["wine", str(BUILT / "judge.exe")]
SLOW = ["-t", "60"]
SUM = "print(sum(map(int, input().split())))\n"
STATEMENT = """Return the largest number in nums.

Example 1:

Input: nums = [1,5,2]
Output: 5

Constraints:

1 <= nums.length <= 10
-100 <= nums[i] <= 100
"""
FUNCTION = """class Solution:
    def largest(self, nums: List[int]) -> int:
        print("a debug line")
        return max({})
"""
CHECKS: list[Callable[[], None]] = []


def check(function: Callable[[], None]) -> Callable[[], None]:
    CHECKS.append(function)
    return function


def write(files: dict[str, str]) -> None:
    """Saves files as a Windows editor does."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="\r\n")


def judge(*words: str, status: int = 0, stdin: str = "") -> str:
    """What it printed, on both streams."""
    ran = subprocess.run([*JUDGE, *words], input=stdin.encode(), capture_output=True, timeout=600)
    said = (ran.stdout + ran.stderr).decode()
    assert ran.returncode == status, f"{words} exited with {ran.returncode}:\n{said}"
    return said


def says(text: str, *parts: str) -> None:
    for part in parts:
        assert part in text, f"no {part!r} in:\n{text}"


def cases(verdict: str, *words: str) -> Any:
    """The cases of a run, which must all have this verdict."""
    said = judge(*words, "--format", "json", status=int(verdict != "AC"))
    found = json.JSONDecoder().raw_decode(said)[0]["cases"]
    assert {case["verdict"] for case in found} == {verdict}, said
    return found


def fault(name: str) -> list[str]:
    write({"data/1.in": "1 2\n", "data/1.out": "3\n"})
    return ["-d", "data", "-c", rf"..\faults.exe {name}"]


def eventually(what: str, holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline, f"never happened: {what}"
        time.sleep(0.1)


@contextmanager
def in_background(*words: str) -> Iterator[Callable[[], str]]:
    """Starts the judge, and gives a function that returns what it has printed so far."""
    log = SCRATCH / "background.log"
    with log.open("wb") as to:
        running = subprocess.Popen([*JUDGE, *words], stdin=subprocess.DEVNULL, stdout=to, stderr=to)
    try:
        yield lambda: log.read_text(errors="replace")
    finally:
        running.kill()
        running.wait()


def request(url: str, body: object = None) -> bytes:
    """Sends a request to the judge's own server, through no proxy."""
    data = None if body is None else json.dumps(body).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    asked = urllib.request.Request(url, data, {"Content-Type": "application/json"})
    with opener.open(asked, timeout=60) as response:
        return bytes(response.read())


def has_orphan() -> bool:
    """Whether the last process of `faults.c`'s tree is running, as Linux sees it."""
    lines = subprocess.check_output(["ps", "-e", "-o", "args="], text=True).splitlines()
    return any(line.split()[-1:] == ["orphan"] and "faults" in line for line in lines)


@check
def stored_problems() -> None:
    count = 0
    for problem in sorted(path.name for path in (REPOSITORY / "testdata").iterdir()):
        solution = f"Z:{BUILT / problem}.exe"
        count += len(cases("AC", "-C", f"Z:{REPOSITORY}", problem, "-s", solution, *SLOW))
    assert count == len(list(REPOSITORY.glob("testdata/**/*.in"))) > 0
    print(f"{count} cases")


@check
def verdicts() -> None:
    cases("AC", *fault(""), *SLOW)
    cases("WA", *fault("wrong"), *SLOW)
    cases("TLE", *fault("spin"), "-t", "0.5")
    cases("MLE", *fault("hog"), *SLOW, "--memory-limit", "100")
    cases("OLE", *fault("flood"), *SLOW, "--output-limit", "2")
    reasons = {"exit": "status -1", "null": "access violation", "divide": "division by zero"}
    for name, reason in reasons.items():
        says(cases("RE", *fault(name), *SLOW)[0]["message"], reason)
    write({"broken.py": "print(\n"})
    says(judge("-d", "data", "broken.py", status=1), "CE", "broken.py")


@check
def wall_clock_is_announced() -> None:
    says(judge(*fault(""), *SLOW), "reports no CPU time")
    assert cases("AC", *fault(""), *SLOW)[0]["cpu_ms"] > 0


@check
def rerun_line_is_for_powershell() -> None:
    says(judge(*fault("wrong"), *SLOW, status=1), r"-c '..\faults.exe wrong'")


@check
def built_program_has_a_large_stack() -> None:
    # Wine ends a program whose stack overflows without an exception code.
    judge(*fault("deep"), *SLOW, status=1)
    language = """[languages.copied]
extensions = ["copy"]
build = ['.\\compile', "{source}", "{binary}"]
run = ["{binary}", "deep"]
"""
    write({"judge.toml": language, "compile.cmd": "@copy /b %1 %2 >nul\n"})
    shutil.copy("../faults.exe", "deep.copy")
    cases("AC", "-d", "data", "deep.copy", "--no-sandbox", *SLOW)


@check
def piped_input() -> None:
    write({"sum.py": SUM})
    assert judge("sum.py", "--input", "-", *SLOW, stdin="4 5\r\n").count("9\n") == 1


@check
def function_on_a_statement() -> None:
    write({"풀이.txt": STATEMENT, "풀이.py": FUNCTION.format("nums")})
    says(judge("풀이.py", *SLOW), "풀이.txt", "ran as a function", "1 of 1 case passed")


@check
def stress() -> None:
    solutions = {"a.py": FUNCTION.format("nums + [0]"), "b.py": FUNCTION.format("nums")}
    write({"a.txt": STATEMENT, **solutions})
    options = ["--reference", "b.py", "--seed", "1", *SLOW]
    says(judge("stress", "a.py", *options, status=1), "counterexample: expected -1, got 0")
    generator = "import sys, random\nrandom.seed(sys.argv[1])\nprint(random.randint(0, 9), 1)\n"
    write({"make.py": generator, "b.py": SUM, "c.py": SUM.replace("sum", "max")})
    write({"data/1.in": "0 1\n", "data/1.out": "1\n"})
    options += ["-d", "data", "--generator", "make.py"]
    says(judge("stress", "c.py", *options, status=1), "counterexample")


@check
def package_with_a_checker() -> None:
    checker = "import sys\nsys.exit(42 if int(input()) % 2 == 1 else 43)\n"
    with zipfile.ZipFile("odd.zip", "w") as package:
        package.writestr("problem.yaml", "name: Odd\nvalidation: custom\n")
        package.writestr("output_validators/odd/check.py", checker)
        package.writestr("attachments/why?.txt", "Windows refuses this name.")
        for name in ["1", "aux", "con"]:
            package.writestr(f"data/secret/{name}.in", "1 2\n")
            package.writestr(f"data/secret/{name}.ans", "1\n")
    write({"sum.py": SUM, "even.py": "print(2)\n"})
    says(judge("-d", "odd.zip", "sum.py", status=2), "--no-sandbox")
    assert len(cases("AC", "-d", "odd.zip", "sum.py", "--no-sandbox", *SLOW)) == 3
    cases("WA", "-d", "odd.zip", "even.py", "--no-sandbox", *SLOW)


@check
def interactor() -> None:
    source = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
sys.exit(0 if sys.stdin.buffer.readline() == b"3\\n" else 1)
"""
    write({"talk.py": source})
    for name, verdict in {"": "AC", "wrong": "WA", "null": "RE"}.items():
        cases(verdict, *fault(name), "--interactor", "talk.py", *SLOW)


@check
def overwritten_case_is_kept() -> None:
    write({"data/1.in": "1 2\n", "data/1.out": "3\n"})
    write(
        {"rude.py": f"open({'Z:' + os.path.abspath('data/1.out')!r}, 'w').write('0')\nprint(0)\n"}
    )
    says(judge("-d", "data", "rude.py", *SLOW, status=2), "data/1.out.1.bak")
    assert Path("data/1.out.1.bak").read_bytes() == b"3\r\n"


@check
def watch_sees_an_edit() -> None:
    write({"data/1.in": "1 2\n", "data/1.out": "3\n", "a.py": "print(0)\n"})
    with in_background("-d", "data", "a.py", "--watch", *SLOW) as printed:
        eventually("WA", lambda: "0 of 1 case" in printed())
        write({"a.py": SUM})
        eventually("AC", lambda: "1 of 1 case" in printed())


@check
def each_solution_of_a_class() -> None:
    write({"data/sum/1.in": "1 2\n", "data/sum/1.out": "3\n"})
    write({"class/이영희/sum.py": SUM, "class/kim/sum.py": "print(0)\n"})
    words = ["--each", "class", "-d", "data", "--format", "csv", *SLOW]
    says(judge(*words, status=2), "--no-sandbox")
    table = judge(*words, "--no-sandbox", status=1)
    says(table, "class/이영희/sum.py,sum,AC,1,1", "class/kim/sum.py,sum,WA,0,1")


@check
def page_server() -> None:
    write({"problems/sum/problem.toml": "[limits]\nseconds = 60.0\n", "code/a.py": SUM})
    write({"testdata/sum/1.in": "1 2\n", "testdata/sum/1.out": "3\n"})
    with in_background("--ui", "--no-open") as printed:
        eventually("it prints its URL", lambda: "\n" in printed())
        url = printed().splitlines()[0]
        assert url.startswith("http://127.0.0.1:"), printed()
        says(request(url).decode().lower(), "<!doctype html>")
        choice = {"choice": {"problem": "sum", "file": "code/a.py"}}
        request(f"{url}api/addCase", {**choice, "name": "2", "input": "2 2\n", "expected": "5\n"})
        request(f"{url}api/start", {**choice, "kind": "watch", "job": 1})
        events: list[Any] = []

        def has_run() -> bool:
            events.extend(json.loads(request(f"{url}api/events", choice))["events"])
            return any(event["type"] == "watching" for event in events)

        eventually("the page's run ends", has_run)
        verdicts = {each["name"]: each.get("verdict") for each in events if "name" in each}
        assert (verdicts["1"], verdicts["2"]) == ("AC", "WA"), events


@check
def generate_audit_and_bundle() -> None:
    manifest = 'solution = "main.py"\n[limits]\nseconds = 60.0\n'
    write({"problems/sum/problem.toml": manifest + '[generated]\nfour = "4"\n'})
    write(
        {
            "problems/sum/main.py": SUM,
            "problems/sum/generate.py": "import sys\nprint(sys.argv[1], 1)\n",
        }
    )
    write({"problems/sum/submissions/wrong_answer/zero.py": "print(0)\n"})
    write({"problems/sum/brute.py": "a, b = input().split()\nprint(int(a) + int(b))\n"})
    judge("generate", "sum")
    assert Path("testdata/sum/generated/four.in").read_bytes() == b"4 1\n"
    judge("audit", "sum")
    write({"a.cpp": '#include "lib/b.h"\nint main() {}\n', "lib/b.h": "int from_header;\n"})
    says(judge("bundle", "a.cpp"), "int from_header;")


@check
def imported_problem() -> None:
    problem = {"name": "A. Sum", "url": "https://codeforces.com/contest/1/problem/A"}
    samples = [{"input": "1 2\n", "output": "3\n"}]
    with in_background("import", "--port", "0") as printed:
        eventually("it listens", lambda: "Open a problem" in printed())
        address = printed().split("Listening on ")[1].split(". ")[0]
        request(
            f"http://{address}/",
            {**problem, "timeLimit": 1000, "memoryLimit": 256, "tests": samples},
        )
        eventually("it stores the problem", lambda: "created" in printed())
    write({"a.py": SUM})
    cases("AC", "a.py", *SLOW)


@check
def process_tree_is_gone() -> None:
    cases("AC", *fault("tree"), *SLOW)
    eventually("the tree ends with its case", lambda: not has_orphan())
    # Wine turns SIGINT into Ctrl-C.
    for number, status in {signal.SIGINT: 130, signal.SIGKILL: -signal.SIGKILL}.items():
        words = [*JUDGE, *fault("tree-and-wait"), "-t", "200"]
        running = subprocess.Popen(words, stdin=subprocess.DEVNULL)
        eventually("the tree starts", has_orphan)
        running.send_signal(number)
        assert running.wait(60) == status, (number, running.returncode)
        eventually("the tree ends with the judge", lambda: not has_orphan())


if __name__ == "__main__":
    for each in CHECKS:
        if each.__name__ in sys.argv[3:] or not sys.argv[3:]:
            print(f"-- {each.__name__}", flush=True)
            folder = SCRATCH / f"내 문제 {each.__name__}"
            folder.mkdir()
            os.chdir(folder)
            each()
