"""Runs a command on a pseudo-terminal, as a person would: STEPS COMMAND...

STEPS is a JSON list of pairs: a text to wait for, and the keys to press then. This prints all that
the terminal showed, and exits with the command's status, or with 99 if a text never appears.
"""

import json
import os
import pty
import re
import select
import signal
import sys
import termios
import time

PATIENCE_SECONDS = 240
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")


def main() -> int:
    steps = json.loads(sys.argv[1])
    child, terminal = pty.fork()
    if child == 0:
        termios.tcsetwinsize(0, (200, 200))
        os.execvpe(sys.argv[2], sys.argv[2:], {**os.environ, "TERM": "xterm", "NO_COLOR": "1"})
    deadline = time.monotonic() + PATIENCE_SECONDS
    shown, seen, text = b"", 0, ""
    while select.select([terminal], [], [], max(0, deadline - time.monotonic()))[0]:
        try:
            fresh = os.read(terminal, 1 << 16)
        except OSError:
            break
        if not fresh or time.monotonic() > deadline:
            break
        shown += fresh
        text = ESCAPE.sub("", shown.decode(errors="replace"))
        while steps and steps[0][0] in text[seen:]:
            wanted, keys = steps.pop(0)
            seen = text.index(wanted, seen) + len(wanted)
            os.write(terminal, keys.encode())
    if time.monotonic() > deadline:
        os.killpg(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    print(text)
    if steps:
        print(f"never appeared: {steps[0][0]!r}")
    return 99 if steps else status


if __name__ == "__main__":
    sys.exit(main())
