"""The judge's driver for Python.

Arguments: the judge's copy of the file, the user's file, a regex for the function's name, and the
qualifier that its class must have, which may be empty.
"""

import __future__

import ast
import os
import re
import sys
import textwrap
import threading
import traceback
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

import caniwin_python2 as python2

SOURCE_PATH, ORIGINAL_PATH, NAME_PATTERN, QUALIFIER = sys.argv[1:]
NAME_REGEX = re.compile(NAME_PATTERN)
MODULE_NAME = "solution"
# LeetCode imports all names from each of these modules in this order, and then the modules.
IMPLICIT_MODULES = """string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json builtins typing""".split()
SORTED_CONTAINERS_NAMES = ["sortedcontainers", "SortedDict", "SortedList", "SortedSet"]
RECURSION_LIMIT = 200_000
STACK_BYTES = 255 << 20  # The maximum on Windows.
MAX_TRACEBACK_FRAMES = 8
# Duplicates, because the solution may read, redirect or close the standard streams.
CASE_INPUT = open(os.dup(0))
MESSAGE_DESCRIPTOR = os.dup(1)

Solution = Callable[[int, int], object]


def write_output(text: str) -> None:
    os.write(MESSAGE_DESCRIPTOR, f"\n{text}\n".encode(errors="replace"))


def send_message(message: str) -> None:
    write_output(f"@caniwin@ {message.splitlines()[0]}")


class Loader:
    """Runs the file's top-level statements, and records which names they failed to define."""

    def __init__(self) -> None:
        self.namespace = vars(sys.modules.setdefault(MODULE_NAME, types.ModuleType(MODULE_NAME)))
        self.is_python_2 = False
        # Why each name is undefined, if the file is not to blame. "*" stands for any name.
        self.unavailable_names: dict[str, str] = {}

    def load_file(self) -> ast.Module:
        self.add_implicit_imports()
        self.namespace["__file__"] = ORIGINAL_PATH
        sys.path.append(os.path.dirname(ORIGINAL_PATH))
        with open(SOURCE_PATH) as file:
            text = textwrap.dedent(file.read())

        version = python2.detect_version(text)
        if version != python2.Version.PYTHON_3:
            python2.add_removed_names(self.namespace)
        self.is_python_2 = version == python2.Version.PYTHON_2
        if self.is_python_2:
            send_message("note The file was read as Python 2.")
            python2.override_builtins(self.namespace)
            tree = python2.parse_source(text, SOURCE_PATH)
        else:
            tree = ast.parse(text, SOURCE_PATH)
        self.execute_statements(tree)
        return tree

    def add_implicit_imports(self) -> None:
        exec("".join(f"from {name} import *\n" for name in IMPLICIT_MODULES), self.namespace)
        exec(f"import os, time, {', '.join(IMPLICIT_MODULES)}", self.namespace)
        try:
            exec("import sortedcontainers; from sortedcontainers import *", self.namespace)
        except ImportError:
            reason = "it needs the package sortedcontainers, which is not installed"
            self.unavailable_names.update(dict.fromkeys(SORTED_CONTAINERS_NAMES, reason))

    def execute_statements(self, tree: ast.Module) -> None:
        """Skips a statement that raises, such as an import for tests, unless it is the solution."""
        compiler_flags = 0
        failed_solutions: dict[str, BaseException] = {}
        for statement in tree.body:
            if is_test(statement):
                code_text = ast.unparse(statement)
                send_message(f"note Left out on line {statement.lineno}, as a test: {code_text}")
                continue
            code = compile(ast.Module([statement], []), SOURCE_PATH, "exec", compiler_flags)
            compiler_flags |= code.co_flags & __future__.annotations.compiler_flag
            defined_name = get_defined_name(statement)
            failed_solutions.pop(defined_name, None)
            try:
                exec(code, self.namespace)
            except (Exception, SystemExit) as error:
                self.record_failure(statement, error)
                if defined_name and defines_solution(statement):
                    failed_solutions[defined_name] = error
        for name, failure in failed_solutions.items():
            if name == "Solution" or "Solution" not in self.namespace:
                raise failure

    def record_failure(self, statement: ast.stmt, error: BaseException) -> None:
        send_message(f"note Line {statement.lineno} failed to load: {error!r}")
        # An earlier definition of the same name must not be judged in place of this one.
        self.namespace.pop(get_defined_name(statement), None)
        if reason := self.explain_unsupported(error):
            self.unavailable_names.update(dict.fromkeys(find_bound_names(statement), reason))

    def explain_unsupported(self, error: BaseException) -> str:
        """Returns why `error` may not be the file's fault, or an empty string if it is."""
        if isinstance(error, ImportError):
            return f"it needs a module that cannot be imported: {error}"
        if isinstance(error, NameError) and (match := re.match(r"name '(\w+)'", str(error))):
            return self.unavailable_names.get(match[1]) or self.unavailable_names.get("*", "")
        is_emulation_error = isinstance(error, python2.EMULATION_ERRORS)
        if self.is_python_2 and is_emulation_error and not isinstance(error, IndentationError):
            return (
                "it is Python 2, which the judge only emulates, and this error may come from the "
                "emulation; if the file is Python 3, start it with `#!/usr/bin/env python3`"
            )
        return ""


def get_defined_name(node: ast.AST) -> str:
    """Returns the name of a class or function definition, and an empty string for other nodes."""
    return node.name if isinstance(node, (ast.ClassDef, ast.FunctionDef)) else ""


def defines_solution(statement: ast.stmt) -> bool:
    return any(NAME_REGEX.fullmatch(get_defined_name(node)) for node in ast.walk(statement))


def find_bound_names(statement: ast.stmt) -> Iterator[str]:
    if name := get_defined_name(statement):
        yield name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def is_test(statement: ast.stmt) -> bool:
    """Returns whether `statement` only prints or asserts a solution's answer, which may be slow."""
    text = ast.unparse(statement)
    mentions_solution = NAME_REGEX.search(text) or re.search(r"(?i)can_?i_?win", text)
    return text.startswith(("print(", "assert ")) and bool(mentions_solution)


class Candidate(NamedTuple):
    name: str
    # The enclosing classes, outermost first. Empty for a function.
    scope: tuple[str, ...]
    call: Solution


def find_methods(namespace: dict[str, Any], outer_scope: tuple[str, ...]) -> Iterator[Candidate]:
    """Yields the matching methods of the file's classes in `namespace`, and of nested classes."""
    for class_name, value in namespace.items():
        if isinstance(value, type) and value.__module__ == MODULE_NAME:
            scope = (*outer_scope, class_name)
            for method_name in filter(NAME_REGEX.fullmatch, dir(value)):
                yield Candidate(method_name, scope, bind_to_new_instance(value, method_name))
            yield from find_methods(dict(vars(value)), scope)


def bind_to_new_instance(owner: type, method_name: str) -> Solution:
    return lambda m, total: getattr(owner(), method_name)(m, total)


def find_candidates(namespace: dict[str, Any]) -> list[Candidate]:
    candidates = list(find_methods(namespace, ()))
    for name, value in namespace.items():
        if NAME_REGEX.fullmatch(name) and callable(value):
            candidates.append(Candidate(name, (), value))
    required_scope = tuple(QUALIFIER.split("."))
    return [
        candidate
        for candidate in candidates
        if not QUALIFIER or candidate.scope[-len(required_scope) :] == required_scope
    ]


def select_solution(candidates: list[Candidate], tree: ast.Module) -> Solution:
    """Returns the solution of the class `Solution`, or else the first one.

    The solutions are the candidates with the shortest name, and among them the methods if there
    are any. The other candidates are helpers.
    """

    def get_rank(candidate: Candidate) -> tuple[int, bool]:
        return len(candidate.name), not candidate.scope

    best_rank = min(map(get_rank, candidates))
    solutions = [candidate for candidate in candidates if get_rank(candidate) == best_rank]
    preferred = [solution for solution in solutions if solution.scope[-1:] == ("Solution",)]
    selected = (preferred or solutions)[0]

    # Definitions that a later one of the same name has replaced count as solutions too.
    path = (*selected.scope, selected.name)
    line_numbers = [node.lineno for node in tree.body if get_defined_name(node) == path[0]]
    solution_count = len(solutions) + len(line_numbers[1:])
    if solution_count > 1:
        position = f", from line {line_numbers[-1]}," if len(line_numbers) > 1 else ""
        send_message(f"selected {solution_count} {'.'.join(path)}{position}")
    return selected.call


def answer_cases(solution: Solution) -> None:
    send_message("ready")
    for line in CASE_INPUT:
        m, total = map(int, line.split())
        answer = solution(m, total)
        # A value that equals a bool, such as NumPy's bool, counts as that bool.
        equals_bool = type(answer) is not int and answer in (True, False)
        send_message(repr(bool(answer) if equals_bool else answer))


def exit_with_error(error: BaseException, unsupported_reason: str) -> NoReturn:
    frames = traceback.extract_tb(error.__traceback__, limit=-MAX_TRACEBACK_FRAMES)
    driver_files = (__file__, python2.__file__, ast.__file__)
    lines = traceback.format_list([frame for frame in frames if frame.filename not in driver_files])
    write_output("".join(lines + traceback.format_exception_only(type(error), error)))
    if unsupported_reason:
        send_message(f"unsupported {unsupported_reason}")
    os._exit(1)


def run_solution() -> None:
    # The file must not consume the cases, or write into the user's directory.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.chdir(os.path.dirname(SOURCE_PATH))
    loader = Loader()
    try:
        tree = loader.load_file()
        if candidates := find_candidates(loader.namespace):
            answer_cases(select_solution(candidates, tree))
        else:
            send_message("no-solution")
    except BaseException as error:
        exit_with_error(error, loader.explain_unsupported(error))


sys.setrecursionlimit(RECURSION_LIMIT)
# The stack size of the main thread cannot be changed.
threading.stack_size(STACK_BYTES)
solution_thread = threading.Thread(target=run_solution)
solution_thread.start()
solution_thread.join()
