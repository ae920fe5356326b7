"""Runs a script under pdb: INPUT STYLE SCRIPT ARGUMENT...

Descriptor 0 is the file INPUT while the program runs, and the terminal while pdb waits for a
command. For the style `function`, the script is the driver, and its arguments are SOURCE PLAN.
"""

import bdb
import json
import os
import pdb
import sys
import threading
import traceback
import types
from typing import Any, Optional

INPUT, STYLE, SCRIPT = sys.argv[1:4]
IS_FUNCTION = STYLE == "function"
SOURCE = sys.argv[4] if IS_FUNCTION else SCRIPT
JUDGES_FILES = {__file__, SCRIPT} - {SOURCE}


class Debugger(pdb.Pdb):
    def __init__(self) -> None:
        # A `.pdbrc` in this folder would have come with the case.
        super().__init__(readrc=False)
        self.terminal = os.dup(0)
        self.streams = open(0, closefd=False), open(1, "w", buffering=1, closefd=False)
        self.stdout = self.streams[1]

    def interaction(self, *arguments: Any, **options: Any) -> None:
        programs_input, programs_streams = os.dup(0), (sys.stdin, sys.stdout)
        if not getattr(sys.stdout, "closed", True):
            sys.stdout.flush()
        os.dup2(self.terminal, 0)
        sys.stdin, sys.stdout = self.streams
        try:
            super().interaction(*arguments, **options)
        finally:
            os.dup2(programs_input, 0)
            os.close(programs_input)
            sys.stdin, sys.stdout = programs_streams

    def stop_here(self, frame: types.FrameType) -> bool:
        """A step never ends in the judge's own code."""
        if frame.f_code.co_filename in JUDGES_FILES:
            if frame is self.stopframe:
                self.set_step()
            return False
        callers = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
        return super().stop_here(frame) and SOURCE in callers

    def get_stack(self, *arguments: Any, **options: Any) -> Any:
        """Leaves out the judge's own frames."""
        stack, current = super().get_stack(*arguments, **options)
        is_own = [frame.f_code.co_filename not in JUDGES_FILES for frame, _ in stack]
        first = is_own.index(True) if True in is_own else 0
        return stack[first:], max(current - first, 0)

    def do_run(self, arg: str) -> None:
        self.error("to start again, quit and run the judge again")

    do_restart = do_run


def first_functions() -> "set[str]":
    """The names of the code objects where the solution may start."""
    if not IS_FUNCTION:
        return {"<module>"}
    plan = json.loads(sys.argv[5])
    names = {call["name"] for call in plan["calls"]}
    return names | {"__init__" if plan["kind"] == "class" else "<lambda>"}


def main() -> None:
    debugger, names = Debugger(), first_functions()

    def await_solution(frame: types.FrameType, event: str, argument: Any) -> Any:
        is_called = frame.f_back is not None and frame.f_back.f_code.co_filename in JUDGES_FILES
        if is_called and frame.f_code.co_filename == SOURCE and frame.f_code.co_name in names:
            debugger.set_trace(frame)
            return debugger.trace_dispatch
        return None

    def in_thread(frame: types.FrameType, event: str, argument: Any) -> Any:
        return debugger.trace_dispatch(frame, event, argument) if debugger.breaks else None

    def stop(*arguments: Any, **options: Any) -> None:
        debugger.set_trace(sys._getframe(1))

    def examine(error: Optional[BaseException]) -> None:
        if error is None or isinstance(error, (SystemExit, bdb.BdbQuit)):
            return
        sys.settrace(None)
        trace: Optional[types.TracebackType] = error.__traceback__
        while trace and trace.tb_next and trace.tb_frame.f_code.co_filename in JUDGES_FILES:
            trace = trace.tb_next
        traceback.print_exception(type(error), error, trace)
        print("The program crashed here. Its variables can still be printed.", file=sys.stderr)
        debugger.reset()
        debugger.interaction(None, trace)

    sys.breakpointhook = pdb.set_trace = stop
    threading.excepthook = lambda crash: examine(crash.exc_value)
    threading.settrace(in_thread)
    with open(INPUT, "rb") as case:
        os.dup2(case.fileno(), 0)
    sys.stdin = open(0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, closefd=False)
    with open(SCRIPT, "rb") as file:
        code = compile(file.read(), SCRIPT, "exec", dont_inherit=True)
    program = types.ModuleType("__main__")
    program.__file__ = SCRIPT
    sys.modules["judge_debugger"], sys.modules["__main__"] = sys.modules["__main__"], program
    sys.argv = sys.argv[3:]
    sys.path[0] = os.path.dirname(SCRIPT)
    sys.settrace(await_solution)
    try:
        exec(code, vars(program))
    except Exception as error:
        examine(error)
    finally:
        sys.settrace(None)


if __name__ == "__main__":
    main()
