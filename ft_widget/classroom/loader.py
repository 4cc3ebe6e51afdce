"""Compiles a student's file, with only the statements that its strategy seems to need.

Nothing of the file runs until `Script.run` is called, in a worker process.
"""

import ast
import dis
import json
import linecache
import marshal
import math
import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from ..engine import GameError
from ..records import decode_text
from ..strategies import Player

STRATEGY = "strategy"  # what a hand-in must call its function

_MAX_BYTES = 50 * 2**20  # a notebook's pictures count too
_MAX_CODE = 200_000  # characters
_WRAPPERS = ("time", "timeit", "capture", "prun", "writefile")  # magics around ordinary code
_IN_PLACE = ("shuffle", "heap", "insort", "setattr")  # functions that change their first argument
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


class CodeCell(NamedTuple):
    label: str
    text: str

    def parse(self) -> list[ast.stmt]:
        return _parse(self.text, self.label)


class Script(NamedTuple):
    path: Path
    cells: list[CodeCell]
    code: bytes  # marshalled, since a pickle would lose its file names

    def run(self) -> Player:
        """Run the code and return its strategy. This changes the process's folder and path."""
        os.chdir(self.path.parent)
        sys.path.append(str(self.path.parent))  # last, since a student's file may be random.py
        sys.dont_write_bytecode = True
        for label, text in self.cells:
            linecache.cache[label] = len(text), None, text.splitlines(keepends=True), label
        module = sys.modules["hand_in"] = ModuleType("hand_in")
        names = vars(module)
        names.update(__file__=str(self.path), display=print)
        for code in marshal.loads(self.code):
            exec(code, names)
        if not callable(strategy := names.get(STRATEGY)):
            raise GameError(
                f"It has no function named {STRATEGY}. End with {STRATEGY} = your_function"
            )
        return strategy  # type: ignore[no-any-return]


def read_script(path: Path) -> Script:
    if path.stat().st_size > _MAX_BYTES:
        raise GameError(f"A hand-in may have at most {_MAX_BYTES >> 20} MB")
    text, is_notebook = decode_text(path.read_bytes()), path.suffix.lower() == ".ipynb"
    cells = _code_cells(text, path.name) if is_notebook else [CodeCell(path.name, text)]
    if sum(len(cell.text) for cell in cells) > _MAX_CODE:
        raise GameError(f"A hand-in may have at most {_MAX_CODE:,} characters of code")
    with warnings.catch_warnings(action="ignore"):  # a student's warnings are not for the teacher
        kept = _needed_in_notebook(cells) if is_notebook else _needed_in_script(cells[0])
        bodies = ([it.node for it in kept if it.cell is cell] for cell in cells)
        code = [
            compile(ast.Module(body, []), cell.label, "exec", dont_inherit=True)
            for cell, body in zip(cells, bodies, strict=True)
        ]
    return Script(path, cells, marshal.dumps(code))


def _code_cells(text: str, file: str) -> list[CodeCell]:
    try:
        return [
            CodeCell(f"{file}, cell {number}", "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError) as error:
        cause = error if isinstance(error, ValueError) else "it has no list of cells"
        raise GameError(f"It is not a whole notebook: {cause}") from None


# Parsing a cell


def _parse(text: str, label: str) -> list[ast.stmt]:
    """Plain Python, with the cell's own line numbers and without IPython's magics."""
    try:
        tree = ast.parse(text, label)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        # IPython drops leading blank lines, which would shift the line numbers.
        blank = "\n" * text[: len(text) - len(text.lstrip())].count("\n")
        tree = ast.parse(blank + TransformerManager().transform_cell(text), label)  # type: ignore[no-untyped-call]
    _MagicRemover(label).visit(tree)
    return tree.body


class _MagicRemover(ast.NodeTransformer):
    """Removes the `get_ipython()` calls that magics have become, but keeps the code they wrap."""

    def __init__(self, label: str) -> None:
        self._label = label

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        nothing = ast.copy_location(ast.Pass(), node)
        match node.value:
            case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython"))), arguments):
                match [it.value for it in arguments if isinstance(it, ast.Constant)]:
                    case [name, _, str(body)] if name in _WRAPPERS:
                        return _parse("\n" * node.lineno + body, self._label) or nothing
                    case ["time", str(line)]:
                        return _parse("\n" * (node.lineno - 1) + line, self._label) or nothing
                return nothing
        return node


# The names that each statement sets and reads


@dataclass(eq=False)
class _Statement:
    cell: CodeCell
    node: ast.stmt
    sets: set[str]
    reads: set[str] = field(default_factory=set)  # as it runs
    reads_later: set[str] = field(default_factory=set)  # in the functions that it defines
    sets_later: set[str] = field(default_factory=set)
    error: SyntaxError | None = None  # set if this stands for a cell that cannot be parsed


def _statements_of(cell: CodeCell) -> list[_Statement]:
    found = []
    for node in chain.from_iterable(map(_split_import, cell.parse())):
        top, *inner = _nested_code(compile(ast.Module([node], []), cell.label, "exec"))
        sets, reads = _global_names("STORE", top), _global_names("LOAD", top)
        # A loop over several strategies tries them out, and defines none.
        if isinstance(node, ast.For) and STRATEGY in _held_by(node.target):
            sets, reads = sets - {STRATEGY}, reads | {STRATEGY}
        later = _global_names("LOAD", *inner), _global_names("STORE_GLOBAL", *inner)
        found.append(_Statement(cell, node, sets, reads, *later))
    return found


def _split_import(node: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b`, since one of the modules may be missing and not needed."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([it]), node) for it in node.names]
    return [node]


def _held_by(node: ast.expr) -> Iterator[str]:
    """The names whose values an expression holds, whole or in part."""
    match node:
        case ast.Name(name):
            yield name
        case ast.Attribute(owner) | ast.Subscript(owner):
            yield from _held_by(owner)
        case ast.Call(ast.Attribute(owner, "get" | "items" | "values")):
            yield from _held_by(owner)
        case ast.List(parts) | ast.Tuple(parts) | ast.Dict(values=parts):
            yield from chain.from_iterable(map(_held_by, parts))


def _nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested_code(constant)


def _global_names(action: str, *codes: CodeType) -> set[str]:
    """The global names of some instructions. The compiler knows best which are local."""
    return {
        it.argval
        for code in codes
        for it in dis.get_instructions(code)
        if it.opname.startswith(action) and it.opname.endswith(("NAME", "GLOBAL", "GLOBALS"))
    }


# The statements that the strategy needs


def _needed_in_notebook(cells: Sequence[CodeCell]) -> list[_Statement]:
    """Only the statements that the strategy needs. The other cells may hold anything."""
    statements: list[_Statement] = []
    for cell in cells:
        try:
            statements += _statements_of(cell)
        except SyntaxError as error:
            names = re.findall(r"^(?:def +|class +|(?=\w+ *=))(\w+)", cell.text, re.MULTILINE)
            statements.append(_Statement(cell, ast.Pass(), set(names), error=error))
    for at, it in enumerate(statements):
        if it.error:  # a draft that a later cell replaces does no harm
            it.sets.difference_update(*(later.sets for later in statements[at + 1 :]))
    needed = _needed(statements)
    if errors := [it.error for it in needed if it.error]:
        raise errors[0]
    return needed


def _needed_in_script(cell: CodeCell) -> list[_Statement]:
    """All that an import would run, except lines that only try out the strategy or ft_widget."""
    statements = _statements_of(cell)
    needed, kept, trial_names = set(_needed(statements)), [], {STRATEGY}
    for it in statements:
        is_trial = it not in needed and bool(trial_names & (it.reads | it.reads_later))
        if is_trial or (isinstance(it.node, _IMPORTS) and "ft_widget" in ast.unparse(it.node)):
            trial_names |= it.sets
        kept += [] if is_trial else [it]
    return kept


def _needed(statements: Sequence[_Statement]) -> list[_Statement]:
    changes = list(map(_Changes(statements).of, statements))
    needed = {at for at, it in enumerate(statements) if _is_always_needed(it.node)}
    # Each wanted name comes with the index of the statement that reads it.
    wanted, seen = [(STRATEGY, math.inf)], dict[str, float]()
    while wanted:
        name, before = wanted.pop()
        if before > seen.get(name, -1):
            seen[name] = before
            setters = {at for at, its in enumerate(changes) if at < before and name in its}
            for at in setters - needed:
                needed.add(at)
                wanted += [(it, at) for it in statements[at].reads]
                wanted += [(it, math.inf) for it in statements[at].reads_later]
    return [statements[at] for at in sorted(needed)]


def _is_always_needed(node: ast.stmt) -> bool:
    """Future imports and star imports have effects that no name reveals."""
    return isinstance(node, ast.ImportFrom) and (
        node.module == "__future__" or node.names[0].name == "*"
    )


class _Changes:
    """Guesses which names a statement sets or changes. Only running it would tell for sure."""

    def __init__(self, statements: Sequence[_Statement]) -> None:
        self._functions = {
            name: it for it in statements if isinstance(it.node, _DEFINITIONS) for name in it.sets
        }
        self._modules = {
            name for it in statements if isinstance(it.node, _IMPORTS) for name in it.sets
        }
        self._same: dict[str, set[str]] = {}  # names that may hold the same value, or part of it
        for it in statements:
            for names in () if isinstance(it.node, _DEFINITIONS) else _aliases(it.node):
                group = names - self._modules - {STRATEGY}
                group = group.union(*(self._same.get(name, ()) for name in group))
                self._same |= dict.fromkeys(group, group)

    def of(self, statement: _Statement) -> set[str]:
        if isinstance(statement.node, _DEFINITIONS):
            return statement.sets
        changed = self._changed_in(statement.node, {STRATEGY}, STRATEGY not in statement.reads)
        return statement.sets.union(*(self._same.get(name, {name}) for name in changed))

    def _changed_in(self, tree: ast.AST, seen: set[str], by_calls: bool = True) -> Iterator[str]:
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(ctx=ast.Store() | ast.Del()):
                    yield _root_name(node)
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    yield _root_name(node)
                case ast.Call(ast.Attribute(owner, "fit" | "seed")):
                    yield _root_name(owner)
                case ast.Expr(ast.Call(ast.Attribute(attr=name) | ast.Name(name), [first, *_])) if (
                    name.startswith(_IN_PLACE)
                ):
                    yield _root_name(first)
                case ast.keyword("out", value):
                    yield _root_name(value)
                case ast.Expr(ast.Call(ast.Attribute(owner))) if by_calls:
                    yield from {_root_name(owner)} - (self._modules - {"sys"})
                case ast.Call(ast.Name(name), arguments) if by_calls and name not in seen:
                    if function := self._functions.get(name):
                        inner = set(self._changed_in(function.node, seen | {name}))
                        yield from function.sets_later | (inner & function.reads_later)
                        if inner - function.reads_later:  # perhaps it changes a parameter
                            yield from map(_root_name, arguments)


def _aliases(tree: ast.stmt) -> Iterator[set[str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and (held := set(_held_by(node.value))):
            yield held.union(*map(_held_by, node.targets))
        elif isinstance(node, ast.For) and (held := set(_held_by(node.iter))):
            yield held.union(_held_by(node.target))


def _root_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
