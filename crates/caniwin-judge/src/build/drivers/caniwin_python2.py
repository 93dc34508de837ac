"""Emulates Python 2.7, which LeetCode calls "Python", on a Python 3 interpreter."""

import ast
import enum
import functools
import itertools
import math
import re
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

# The exceptions that valid Python 2 code can raise where the emulation is incomplete.
EMULATION_ERRORS = (AttributeError, SyntaxError, TypeError)

STRING_OR_COMMENT = re.compile(
    r"""(?s:'''.*?'''|\"\"\".*?\"\"\")|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|(?P<comment>#.*)"""
)
PYTHON_3_SHEBANG = re.compile(r"#!.*python3")
PYTHON_3_ONLY = re.compile(r'\) *->|\bnonlocal\b|:=|\bf"|\bimport annotations\b')
PYTHON_2_ONLY = re.compile(
    r"\bxrange\b|^\s*print +[^(\s]|\bsys\.maxint\b|\.(has_key|iteritems|iterkeys|itervalues)\(",
    re.MULTILINE,
)
OBJECT_BASE_CLASS = re.compile(r"\bclass \w+\(object\)")
# Valid in both versions, but typical of Python 3: `functools.cache`, and `next` on a lazy `map`.
PYTHON_3_IDIOM = re.compile(r"@[\w.]*cache\b|(?<![\w.])next\(")
PRINT_STATEMENT = re.compile(r"(^\s*|: *)print +(?![ (])(.*?)( +#.*)?$", re.MULTILINE)

MAPPING_METHODS: dict[str, Callable[..., object]] = {
    "has_key": lambda mapping, key: key in mapping,
    "items": lambda mapping: [(key, mapping[key]) for key in list_keys(mapping)],
    "keys": lambda mapping: list_keys(mapping),
    "values": lambda mapping: [mapping[key] for key in list_keys(mapping)],
    "iteritems": lambda mapping: ((key, mapping[key]) for key in list_keys(mapping)),
    "iterkeys": lambda mapping: iter(list_keys(mapping)),
    "itervalues": lambda mapping: (mapping[key] for key in list_keys(mapping)),
}


class Version(enum.Enum):
    PYTHON_2 = enum.auto()
    PYTHON_3 = enum.auto()
    # The file has no sign of either version.
    EITHER = enum.auto()


def detect_version(text: str) -> Version:
    code = STRING_OR_COMMENT.sub(lambda match: "" if match["comment"] else '""', text)
    if PYTHON_3_SHEBANG.match(text) or PYTHON_3_ONLY.search(code):
        return Version.PYTHON_3
    if PYTHON_2_ONLY.search(code):
        return Version.PYTHON_2
    if PYTHON_3_IDIOM.search(code):
        return Version.EITHER
    # LeetCode's template for Python 2 derives from `object`.
    return Version.PYTHON_2 if OBJECT_BASE_CLASS.search(code) else Version.EITHER


def add_removed_names(namespace: dict[str, Any]) -> None:
    """Adds the names that Python 3 removed. They do not affect valid Python 3 code."""
    namespace.update(xrange=range, long=int, unicode=str, basestring=str, unichr=chr)
    namespace.update(cmp=compare_values, intern=sys.intern, raw_input=input)
    removed_members: dict[object, dict[str, object]] = {
        sys: {"maxint": sys.maxsize},
        itertools: {
            "imap": map,
            "izip": zip,
            "izip_longest": itertools.zip_longest,
            "ifilter": filter,
            "ifilterfalse": itertools.filterfalse,
        },
    }
    for module, members in removed_members.items():
        vars(module).update(members)
        namespace.update(members)


def override_builtins(namespace: dict[str, Any]) -> None:
    """Adds the built-ins that behave differently in Python 2, and the helpers of `Translator`."""
    for lazy_type in (range, map, filter, zip):
        namespace[lazy_type.__name__] = make_eager(lazy_type)
    namespace.update(round=round_half_away_from_zero, sorted=sort_with_cmp)
    namespace.update(_caniwin_divisor=ClassicDivisor, _caniwin_get_method=get_mapping_method)


def parse_source(text: str, path: str) -> ast.Module:
    """Parses the Python 2 code `text` into a Python 3 tree with the same line numbers."""
    tree = ast.parse(PRINT_STATEMENT.sub(r"\1print(\2)", text.expandtabs()), path)
    has_true_division = any(
        isinstance(statement, ast.ImportFrom)
        and statement.module == "__future__"
        and any(alias.name == "division" for alias in statement.names)
        for statement in tree.body
    )
    Translator(has_true_division).visit(tree)
    return ast.fix_missing_locations(tree)


class Translator(ast.NodeTransformer):
    """Routes `/`, `/=` and calls of dictionary methods through the helpers below."""

    def __init__(self, has_true_division: bool) -> None:
        self.has_true_division = has_true_division

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        node.right = self.wrap_divisor(node.op, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        node.value = self.wrap_divisor(node.op, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in MAPPING_METHODS:
            method_name = ast.Constant(node.func.attr)
            node.func = create_call("_caniwin_get_method", node.func.value, method_name)
        return node

    def wrap_divisor(self, operator: ast.operator, operand: ast.expr) -> ast.expr:
        if isinstance(operator, ast.Div) and not self.has_true_division:
            return create_call("_caniwin_divisor", operand)
        return operand


def create_call(function_name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function_name, ast.Load()), list(arguments), [])


class ClassicDivisor:
    """A right operand of `/` or `/=` that rounds the quotient down if both operands are ints."""

    def __init__(self, divisor: Any) -> None:
        self.divisor = divisor

    def __rtruediv__(self, dividend: Any) -> Any:
        if isinstance(dividend, int) and isinstance(self.divisor, int):
            return dividend // self.divisor
        return dividend / self.divisor


def get_mapping_method(receiver: object, name: str) -> Any:
    if isinstance(receiver, Mapping):
        return functools.partial(MAPPING_METHODS[name], receiver)
    return getattr(receiver, name)


def list_keys(mapping: Mapping[Any, Any]) -> list[Any]:
    """Python 2 orders a dict by hash, which is ascending for small ints, and not by insertion."""
    has_hash_order = isinstance(mapping, dict) and not isinstance(mapping, OrderedDict)
    if has_hash_order and all(isinstance(key, int) for key in mapping):
        return sorted(mapping)
    return list(mapping)


def make_eager(function: Callable[..., Iterable[Any]]) -> Callable[..., list[Any]]:
    return lambda *arguments: list(function(*arguments))


def compare_values(left: Any, right: Any) -> int:
    return int(left > right) - int(left < right)


def round_half_away_from_zero(number: float, digits: int = 0) -> float:
    scale = 10.0**digits
    return math.copysign(math.floor(abs(number) * scale + 0.5) / scale, number)


def sort_with_cmp(
    items: Iterable[Any], cmp: Any = None, key: Any = None, reverse: bool = False
) -> list[Any]:
    if cmp is None:
        return sorted(items, key=key, reverse=reverse)
    get_key = key or (lambda item: item)
    comparison_key = functools.cmp_to_key(cmp)
    return sorted(items, key=lambda item: comparison_key(get_key(item)), reverse=reverse)
