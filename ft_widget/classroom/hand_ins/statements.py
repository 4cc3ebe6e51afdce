"""A hand-in's statements, each with the names that it sets and reads."""

import ast
import dis
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from types import CodeType

from .cells import Cell

NAME = "strategy"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(eq=False)
class Statement:
    cell: Cell
    node: ast.stmt
    sets: set[str]
    reads: set[str] = field(default_factory=set)  # as it runs
    reads_later: set[str] = field(default_factory=set)  # in the functions that it defines
    sets_later: set[str] = field(default_factory=set)
    fault: SyntaxError | None = None  # it stands for a whole cell that cannot be read


def statements_of(cell: Cell) -> list[Statement]:
    found = []
    for node in chain.from_iterable(map(_singly, cell.parse())):
        top, *inner = _within(compile(ast.Module([node], []), cell.label, "exec"))
        sets, reads = _names("STORE", top), _names("LOAD", top)
        if isinstance(node, ast.For) and NAME in held_by(node.target):  # it tries several
            sets, reads = sets - {NAME}, reads | {NAME}
        later = _names("LOAD", *inner), _names("STORE_GLOBAL", *inner)
        found.append(Statement(cell, node, sets, reads, *later))
    return found


def _singly(node: ast.stmt) -> list[ast.stmt]:
    """An import of several modules, of which one may be missing and not needed."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([it]), node) for it in node.names]
    return [node]


def held_by(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Name(name):
            yield name
        case ast.Attribute(owner) | ast.Subscript(owner):
            yield from held_by(owner)
        case ast.Call(ast.Attribute(owner, "get" | "items" | "values")):
            yield from held_by(owner)
        case ast.List(parts) | ast.Tuple(parts) | ast.Dict(values=parts):
            yield from chain.from_iterable(map(held_by, parts))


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
