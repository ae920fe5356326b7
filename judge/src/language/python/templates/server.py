"""Runs a script many times in one started interpreter: fork|share DESCRIPTOR SCRIPT ARG...

Each run has new globals and new standard streams. With `fork`, it is also a process of its own.

A request on stdin is a line with the input's length and any further arguments, then the input.
The reply is a line on the answer channel: the exit status or minus the signal, what the script
wrote to DESCRIPTOR, and the end of its stderr. Each text is an `x` and its bytes in hexadecimal.
"""

from __future__ import annotations

import atexit
import builtins
import contextlib
import gc
import os
import sys
import types

LONGEST_OUTPUT = 1 << 26
STDERR_KEPT = 2000
# The driver imports these by name, where its text does not show it.
FOR_DRIVER = "bisect collections copy functools heapq itertools math random re string typing"


def preload(text: str) -> None:
    """Imports the libraries that the script names, but none of its neighbours."""
    for line in text.splitlines():
        keyword, *words = line.replace(",", " ").split() or [""]
        for name in {"import": words, "from": words[:1]}.get(keyword, []):
            if name in ("as", "#"):
                break
            try:
                __import__(name)
            except Exception:
                break  # The script meets the same error itself.


def unnamed_file() -> int:
    """A file in memory. The sandbox and some systems have none, so there it is a temporary file."""
    if hasattr(os, "memfd_create"):
        with contextlib.suppress(OSError):
            return os.memfd_create("stream")
    import tempfile

    with tempfile.TemporaryFile(dir=".") as file:
        return os.dup(file.fileno())


def answer_channel() -> int:
    """Puts the channel on descriptor 3, where a driver that this server runs then looks for it."""
    name = os.environ.pop("JUDGE_ANSWERS", None)
    if name:
        os.dup2(os.open(name, os.O_WRONLY), 3)
    return os.dup(3)


def open_streams() -> None:
    for descriptor, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w"), ("stderr", "w"))):
        stream = open(descriptor, mode, -1, "utf-8", "surrogateescape", "\n", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def run(code: types.CodeType) -> int:
    """Does what the interpreter does with a script, short of tearing itself down."""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = code.co_filename
    status = 0
    try:
        exec(code, vars(module))
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    except BaseException as error:
        print(f"{type(error).__name__}: {error}", file=sys.__stderr__)
        status = 1
    threading = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else []:
        if not thread.daemon and threading and thread is not threading.current_thread():
            thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__, sys.__stderr__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    # A file that the script opened itself is flushed as it is dropped.
    vars(module).clear()
    return status & 255


def run_forked(code: types.CodeType) -> int:
    child = os.fork()
    if child == 0:
        status = 1
        try:
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            status = run(code)
        finally:
            os._exit(status)
    status = os.waitpid(child, 0)[1]
    return os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)


def run_shared(code: types.CodeType) -> int:
    """Undoes what scripts commonly change in the interpreter, and forgets their neighbours."""
    names, modules, depth = dict(vars(builtins)), set(sys.modules), sys.getrecursionlimit()
    folder = sys.path[0] + os.sep
    open_streams()
    status = run(code)
    vars(builtins).update(names)
    sys.setrecursionlimit(depth)
    for name in set(sys.modules) - modules:
        if (getattr(sys.modules[name], "__file__", None) or "").startswith(folder):
            del sys.modules[name]
    return status


def refill(descriptor: int, content: bytes) -> None:
    os.ftruncate(descriptor, 0)
    os.lseek(descriptor, 0, os.SEEK_SET)
    if content:
        os.write(descriptor, content)
        os.lseek(descriptor, 0, os.SEEK_SET)


def end_of(descriptor: int, most: int) -> str:
    size = os.fstat(descriptor).st_size
    os.lseek(descriptor, max(size - most, 0), os.SEEK_SET)
    text = os.read(descriptor, min(size, most))
    return text.replace(os.linesep.encode(), b"\n").hex()


def serve(mode: str, channel: int, script: str, arguments: list[str]) -> None:
    replies, requests = open(answer_channel(), "wb"), open(os.dup(0), "rb")
    with open(script, "rb") as file:
        text = file.read()
    code = compile(text, script, "exec", dont_inherit=True)
    preload(text.decode(errors="replace") + (f"\nimport {FOR_DRIVER}" if channel == 3 else ""))
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    stdin, output, stderr = unnamed_file(), unnamed_file(), unnamed_file()
    streams = {0: stdin, 1: stderr, 2: stderr, 3: stderr, channel: output}
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError):  # The sandbox may have set a lower limit.
            resource.setrlimit(resource.RLIMIT_FSIZE, (LONGEST_OUTPUT, LONGEST_OUTPUT))
    # A collection in a fork would copy every page that holds an object.
    getattr(gc, "freeze", gc.collect)()
    for line in requests:
        length, *words = line.decode().split()
        for descriptor, content in (
            (stdin, requests.read(int(length))),
            (output, b""),
            (stderr, b""),
        ):
            refill(descriptor, content)
        for target, source in streams.items():
            os.dup2(source, target)
        sys.argv = [script, *arguments, *(os.fsdecode(bytes.fromhex(word[1:])) for word in words)]
        status = run_forked(code) if mode == "fork" else run_shared(code)
        texts = end_of(output, LONGEST_OUTPUT), end_of(stderr, STDERR_KEPT)
        replies.write(f"{status} x{texts[0]} x{texts[1]}\n".encode())
        replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4:])
