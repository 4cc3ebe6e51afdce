"""What a statement seems to change. Only running it would tell for sure."""

import ast
from collections.abc import Iterator, Sequence

from .statements import DEFINITIONS, IMPORTS, NAME, Statement, held_by

_IN_PLACE = ("shuffle", "heap", "insort", "setattr")  # functions that change their first argument


class Changes:
    """The names that a statement sets, and those whose values it changes."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._functions = {
            name: it for it in statements if isinstance(it.node, DEFINITIONS) for name in it.sets
        }
        self._modules = {
            name for it in statements if isinstance(it.node, IMPORTS) for name in it.sets
        }
        self._same: dict[str, set[str]] = {}  # names that may hold the same value, or part of it
        for it in statements:
            for names in () if isinstance(it.node, DEFINITIONS) else _aliases(it.node):
                group = names - self._modules - {NAME}
                group = group.union(*(self._same.get(name, ()) for name in group))
                self._same |= dict.fromkeys(group, group)

    def of(self, statement: Statement) -> set[str]:
        if isinstance(statement.node, DEFINITIONS):
            return statement.sets
        changed = self._in(statement.node, {NAME}, NAME not in statement.reads)
        return statement.sets.union(*(self._same.get(name, {name}) for name in changed))

    def _in(self, tree: ast.AST, seen: set[str], by_calls: bool = True) -> Iterator[str]:
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(ctx=ast.Store() | ast.Del()):
                    yield _root(node)
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    yield _root(node)
                case ast.Call(ast.Attribute(owner, "fit" | "seed")):
                    yield _root(owner)
                case ast.Expr(ast.Call(ast.Attribute(attr=name) | ast.Name(name), [first, *_])) if (
                    name.startswith(_IN_PLACE)
                ):
                    yield _root(first)
                case ast.keyword("out", value):
                    yield _root(value)
                case ast.Expr(ast.Call(ast.Attribute(owner))) if by_calls:
                    yield from {_root(owner)} - (self._modules - {"sys"})
                case ast.Call(ast.Name(name), arguments) if by_calls and name not in seen:
                    if function := self._functions.get(name):
                        inner = set(self._in(function.node, seen | {name}))
                        yield from function.sets_later | (inner & function.reads_later)
                        if inner - function.reads_later:  # perhaps it changes a parameter
                            yield from map(_root, arguments)


def _aliases(tree: ast.stmt) -> Iterator[set[str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and (held := set(held_by(node.value))):
            yield held.union(*map(held_by, node.targets))
        elif isinstance(node, ast.For) and (held := set(held_by(node.iter))):
            yield held.union(held_by(node.target))


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
