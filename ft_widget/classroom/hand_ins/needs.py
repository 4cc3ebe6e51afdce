"""Which of a hand-in's statements its strategy needs, judged by the names that they use."""

import ast
import dis
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType

from .cells import Cell

NAME = "strategy"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(eq=False)
class Statement:
    cell: Cell
    node: ast.stmt
    sets: set[str]
    reads: set[str] = field(default_factory=set)  # as it runs
    reads_later: set[str] = field(default_factory=set)  # in the functions that it defines
    sets_later: set[str] = field(default_factory=set)
    fault: SyntaxError | None = None  # it stands for a whole cell that cannot be read


def for_strategy(cells: Sequence[Cell]) -> list[Statement]:
    """Of a notebook, only what the strategy needs: its other cells may hold anything."""
    statements: list[Statement] = []
    for cell in cells:
        try:
            statements += _statements(cell)
        except SyntaxError as fault:
            names = re.findall(r"^(?:def +|class +|(?=\w+ *=))(\w+)", cell.text, re.MULTILINE)
            statements.append(Statement(cell, ast.Pass(), set(names), fault=fault))
    for at, it in enumerate(statements):
        if it.fault:  # a draft that a later cell replaces does no harm
            it.sets.difference_update(*(later.sets for later in statements[at + 1 :]))
    needed = _needed(statements)
    if faults := [it.fault for it in needed if it.fault]:
        raise faults[0]
    return needed


def without_trials(cell: Cell) -> list[Statement]:
    """Of a script, all that an import would run, but for what tries the strategy or the package."""
    statements = _statements(cell)
    needed, kept, of_trials = set(_needed(statements)), [], {NAME}
    for it in statements:
        is_trial = it not in needed and bool(of_trials & (it.reads | it.reads_later))
        if is_trial or (isinstance(it.node, _IMPORTS) and "ft_widget" in ast.unparse(it.node)):
            of_trials |= it.sets
        kept += [] if is_trial else [it]
    return kept


def _statements(cell: Cell) -> list[Statement]:
    found = []
    for node in cell.parse():
        top, *inner = _within(compile(ast.Module([node], []), cell.label, "exec"))
        sets, reads = _names("STORE", top), _names("LOAD", top)
        later = _names("LOAD", *inner), _names("STORE_GLOBAL", *inner)
        found.append(Statement(cell, node, sets, reads, *later))
    return found


def _needed(statements: Sequence[Statement]) -> list[Statement]:
    changes = list(map(_Changes(statements).of, statements))
    places = {at for at, it in enumerate(statements) if _is_for_all(it.node)}
    wanted, seen = [(NAME, math.inf)], dict[str, float]()  # names, each as it is before a place
    while wanted:
        name, before = wanted.pop()
        if before > seen.get(name, -1):
            seen[name] = before
            setters = {at for at, its in enumerate(changes) if at < before and name in its}
            for at in setters - places:
                places.add(at)
                wanted += [(it, at) for it in statements[at].reads]
                wanted += [(it, math.inf) for it in statements[at].reads_later]
    return [statements[at] for at in sorted(places)]


class _Changes:
    """The names that a statement sets, or whose values it seems to change."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._functions = {
            name: it for it in statements if isinstance(it.node, _DEFINITIONS) for name in it.sets
        }
        self._modules = {
            name for it in statements if isinstance(it.node, _IMPORTS) for name in it.sets
        }

    def of(self, statement: Statement) -> set[str]:
        if isinstance(statement.node, _DEFINITIONS):
            return statement.sets
        return statement.sets | set(self._in(statement.node, {NAME}, NAME not in statement.reads))

    def _in(self, tree: ast.AST, seen: set[str], by_calls: bool = True) -> Iterator[str]:
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(ctx=ast.Store() | ast.Del()):
                    yield _root(node)
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    yield _root(node)
                case ast.Call(ast.Attribute(owner, "fit" | "seed")):
                    yield _root(owner)
                case ast.Expr(ast.Call(ast.Attribute(attr="shuffle"), [first, *_])):
                    yield _root(first)
                case ast.Expr(ast.Call(ast.Attribute(owner))) if by_calls:
                    yield from {_root(owner)} - (self._modules - {"sys"})
                case ast.Call(ast.Name(name), arguments) if by_calls and name not in seen:
                    if function := self._functions.get(name):
                        inner = set(self._in(function.node, seen | {name}))
                        yield from function.sets_later | (inner & function.reads_later)
                        if inner - function.reads_later:  # perhaps it changes a parameter
                            yield from map(_root, arguments)


def _is_for_all(node: ast.stmt) -> bool:
    """No name tells what these are for."""
    return isinstance(node, ast.ImportFrom) and (
        node.module == "__future__" or node.names[0].name == "*"
    )


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _within(constant)


def _names(action: str, *codes: CodeType) -> set[str]:
    """The global names of some instructions. The compiler knows best which are local."""
    return {
        it.argval
        for code in codes
        for it in dis.get_instructions(code)
        if it.opname.startswith(action) and it.opname.endswith(("NAME", "GLOBAL", "GLOBALS"))
    }
