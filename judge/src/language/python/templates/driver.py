"""Calls a function-style solution: SOURCE PLAN

Reads the judge's token stream, and writes each answer as JSON to the answer channel. Every case
pays for this file's imports, so the slow ones wait until they are needed.
"""

from __future__ import annotations

import builtins
import dis
import os
import sys
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from typing import Any, Iterator

# What LeetCode imports, each also with `*`. Where two have a name, the first wins.
QUICK = "collections heapq bisect math itertools functools operator".split()
SLOW = "typing random copy string sys io re json datetime statistics sortedcontainers".split()
SORTED = ("sortedcontainers", "SortedList", "SortedDict", "SortedSet", "SortedKeyList")
# The site prints an answer as the type that is due.
# A stress test asks for this many calls. A failed assertion then ends only its own call.
ENDLESS = 4294967295
COERCES = "JUDGE_COERCES" in os.environ
WHOLE_FLOATS = "JUDGE_WHOLE_FLOATS" in os.environ
# How the top-level lines of a file start when none of them can be a test call.
DECLARING = (b"def ", b"class ", b"import ", b"from ", b"#", b"@", b" ", b"\t", b'"', b"'")


def instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from instructions(constant)


def supply(namespace: dict[str, Any], code: types.CodeType) -> None:
    """Adds those of the site's preloaded names that the solution uses."""
    wanted, defined = set(), set()
    for instruction in instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            wanted.add(instruction.argval)
        elif instruction.opname in ("STORE_GLOBAL", "STORE_NAME"):
            defined.add(instruction.argval)
    if sys.version_info >= (3, 9):
        namespace["List"] = list
    wanted -= {*vars(builtins), *namespace, "__annotations__"}
    # A module wins over its function of the same name, as in `bisect.insort`.
    for name in [name for name in QUICK + SLOW if name in wanted] + QUICK + SLOW:
        if not wanted or (name in SLOW and wanted <= defined):
            continue
        try:
            module = __import__(name)
        except ImportError:
            continue
        if name in wanted:
            namespace[name] = module
        else:
            public = getattr(module, "__all__", vars(module))
            found = wanted.intersection(public).difference(QUICK + SLOW)
            namespace.update({each: getattr(module, each) for each in found})
        wanted.difference_update(namespace)


def without_test_calls(text: bytes, source: str, entries: set[str]) -> ast.Module:
    """Drops top-level statements that call the solution, or use what such a call returned."""
    import ast

    def names(node: ast.AST, context: type) -> set[str]:
        every = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        return {each.id for each in every if isinstance(each.ctx, context)}

    def calls(node: ast.AST) -> set[str]:
        callees = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
        return {getattr(callee, "id", "." + getattr(callee, "attr", "")) for callee in callees}

    tree = ast.parse(text, source)
    callers = entries | {"input"}
    results: set[str] = set()
    kept = []
    for statement in tree.body:
        is_test = bool(calls(statement) & callers)
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)):
            if is_test and isinstance(statement, ast.FunctionDef):
                callers.add(statement.name)
        elif isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
            if is_test:
                callers |= names(statement.targets[0], ast.Store)
        elif is_test or names(statement, ast.Load) & results:
            results |= names(statement, ast.Store)
            continue
        else:
            results -= names(statement, ast.Store)
        kept.append(statement)
    tree.body = kept
    return tree


def node_class(name: str, fields: dict[str, Any]) -> Any:
    """The site's class, whose constructor takes `val` and then its links."""
    links, many = fields["links"], fields["list"]
    parameters = "".join(f", {field}=None" for field in links + [many] * bool(many))
    body = "".join(f"; self.{link} = {link}" for link in links)
    if many:
        body += f"; self.{many} = [] if {many} is None else {many}"
    scope: dict[str, Any] = {"__name__": "solution"}
    exec(f"class {name}:\n def __init__(self, val=0{parameters}): self.val = val{body}", scope)
    scope[name]._is_supplied = True
    return scope[name]


def load(source: str, plan: dict[str, Any]) -> types.ModuleType:
    with open(source, "rb") as file:
        text = file.read()
    if all(line.startswith(DECLARING) for line in text.splitlines() if line):
        code = compile(text, source, "exec", dont_inherit=True)
    else:
        mark = "." if plan["owner"] and plan["kind"] != "class" else ""
        tree = without_test_calls(text, source, {mark + plan["calls"][0]["name"]})
        code = compile(tree, source, "exec", dont_inherit=True)
    module = sys.modules["solution"] = types.ModuleType("solution")
    vars(module).update({name: node_class(name, each) for name, each in plan["nodes"].items()})
    supply(vars(module), code)
    module.__file__ = source
    sys.argv, sys.path[0] = [source], os.path.dirname(source)
    sys.setrecursionlimit(550_000)
    try:
        exec(code, vars(module))
    except SystemExit:
        pass  # The end of a demo, after the definitions.
    return module


class Wire:
    """Values from tokens, and values to JSON."""

    def __init__(self, module: types.ModuleType, classes: dict[str, Any], stream: Any) -> None:
        self.module, self.classes = module, classes
        self.stream = stream
        self.nodes: list[Any] = []

    def read(self, kind: str) -> Any:
        line = self.stream.readline
        token = line()
        if kind in ("int", "long"):
            return int(token)
        if kind in ("int[]", "long[]"):
            return [int(line()) for _ in range(int(token))]
        if kind.endswith("[]"):
            return [self.read(kind[:-2]) for _ in range(int(token))]
        if kind in self.classes:
            return self.read_nodes(kind, int(token))
        if kind == "bool":
            return token == b"1\n"
        if kind == "double":
            return float(token)
        text = self.stream.read(int(token) + 1)[:-1].decode()
        return __import__("json").loads(text) if kind == "any" else text

    def read_nodes(self, kind: str, count: int) -> Any:
        made, fields, nodes = getattr(self.module, kind), self.classes[kind], self.nodes
        try:
            nodes += [made(0) for _ in range(count)]
            if count and not hasattr(nodes[-1], "val"):
                sys.exit(f"judge-driver: {kind} has no field `val`")
        except TypeError:  # The solution's own class wants other arguments.
            nodes += [made.__new__(made) for _ in range(count)]

        def linked() -> Any:
            index = int(self.stream.readline())
            return nodes[index] if index >= 0 else None

        for node in nodes[len(nodes) - count :]:
            node.val = self.read("int")
            for link in fields["links"]:
                setattr(node, link, linked())
            if fields["list"]:
                setattr(node, fields["list"], [linked() for _ in range(self.read("int"))])
        return linked()

    def text(self, value: Any) -> str:
        if value is None:
            return "null"
        if isinstance(value, bool):
            return "true" if value else "false"
        if WHOLE_FLOATS and type(value) is float and value.is_integer():
            return repr(int(value))
        if type(value) in (int, float):
            return repr(value)
        if isinstance(value, str) and value.isprintable() and not ('"' in value or "\\" in value):
            return f'"{value}"'
        if isinstance(value, (str, int, float, dict)):
            return str(__import__("json").dumps(value, separators=(",", ":"), default=repr))
        if hasattr(value, "val"):
            return '{"nodes":' + self.text(self.table(value)) + "}"
        if hasattr(value, "tolist"):  # NumPy
            return self.text(value.tolist())
        elements = list(value)
        spell = str if set(map(type, elements)) == {int} else self.text
        return "[" + ",".join(map(spell, elements)) + "]"

    def table(self, first: Any) -> list[list[Any]]:
        usual = "TreeNode" if hasattr(first, "left") else "ListNode"
        fields = self.classes.get(type(first).__name__, self.classes[usual])
        origins = {id(node): index for index, node in enumerate(self.nodes)}
        queue, numbers, rows = [first], {id(first): 0}, []

        def number(node: Any) -> int:
            if node is None:
                return -1
            if id(node) not in numbers:
                numbers[id(node)] = len(queue)
                queue.append(node)
            return numbers[id(node)]

        for node in queue:
            val = node.val
            if COERCES and isinstance(val, str) and val[val[:1] == "-" :].isdecimal():
                val = int(val)
            row = [origins.get(id(node), -1), val]
            row += [number(getattr(node, link, None)) for link in fields["links"]]
            if fields["list"]:
                row.append([number(each) for each in getattr(node, fields["list"]) or ()])
            rows.append(row)
        return rows


def coerced(kind: str, value: Any) -> Any:
    """Anything is a bool to the site, and a string is a row of letters."""
    if kind == "bool":
        return bool(value)
    has_parts = kind.startswith(("bool[]", "string[][]", "char[]"))
    if has_parts and isinstance(value, (list, str)):
        return [coerced(kind[:-2].replace("string", "char"), each) for each in value]
    return value


def require_sites_node(wire: Wire, node: Any) -> None:
    """LeetCode refuses a node of a class that the solution has defined again."""
    name = type(node).__name__
    is_own = name in ("ListNode", "TreeNode") and not hasattr(type(node), "_is_supplied")
    if is_own and type(node).__module__ == "solution" and all(node is not at for at in wire.nodes):
        raise TypeError(f"LeetCode would reject this {name}: the file defines that class again")


def answer(wire: Wire, plan: dict[str, Any]) -> str:
    """Reads one call and makes it."""

    def target() -> Any:
        return getattr(wire.module, plan["owner"])() if plan["owner"] else wire.module

    def result(call: dict[str, Any], value: Any) -> str:
        value = coerced(call["returns"], value) if COERCES else value
        return wire.text(None if call["returns"] == "void" else value)

    calls = plan["calls"]
    values = [wire.read(kind) for kind in calls[0]["reads"]]
    arguments = [values[index] for index in calls[0]["passes"]]
    if plan["kind"] == "class":
        methods = (calls[wire.read("int")] for _ in range(wire.read("int")))
        later = ((call, [wire.read(kind) for kind in call["reads"]]) for call in methods)
        try:
            made = getattr(wire.module, plan["owner"])(*arguments)
            results = [result(call, getattr(made, call["name"])(*given)) for call, given in later]
        except AssertionError:
            list(later)  # The next input starts after this one's remaining calls.
            raise
        return "[" + ",".join(["null", *results]) + "]"
    made = target()
    returned = getattr(made, calls[0]["name"])(*arguments)
    if plan["kind"] == "codec":
        decoder = made if plan["same_object"] else target()
        return wire.text(getattr(decoder, calls[1]["name"])(returned))
    if COERCES:
        require_sites_node(wire, returned)
    if plan["after"] is None:
        return result(calls[0], returned)
    return f"[{result(calls[0], returned)},{wire.text(values[plan['after']])}]"


def main() -> None:
    source, description = sys.argv[1:]
    plan = eval(description, {"null": None, "true": True, "false": False})
    stream = open(0, "rb", closefd=False)  # A demo's `exit()` closes `sys.stdin`.
    calls = int(stream.readline())
    wire = Wire(load(source, plan), plan["nodes"], stream)
    has_tokens = plan["calls"][0]["reads"] or plan["kind"] == "class"
    with open(os.environ.get("JUDGE_ANSWERS") or 3, "w", encoding="utf-8") as answers:
        for _ in range(calls):
            if has_tokens and not stream.peek(1):
                break
            wire.nodes = []
            try:
                print(answer(wire, plan), file=answers, flush=True)
            except AssertionError:
                if calls != ENDLESS:
                    raise
                print("!assertion", file=answers, flush=True)


def show_crash(kind: Any, error: BaseException, trace: types.TracebackType | None) -> None:
    """Prints the traceback from the solution's first frame on."""
    while trace and trace.tb_next and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)
    for library, *names in (SORTED, ("numpy",)):
        is_wanted = any(f"'{name}'" in str(error) for name in (library, *names))
        if kind in (NameError, ModuleNotFoundError) and is_wanted and library not in sys.modules:
            advice = f"LeetCode supplies {library}; run `pip install {library}`"
            print("judge-driver:", advice, file=sys.stderr)


if __name__ == "__main__":
    sys.excepthook = show_crash
    main()
