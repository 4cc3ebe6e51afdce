"""Which of a hand-in's statements its strategy needs, judged by the names that they use."""

import ast
import math
import re
from collections.abc import Sequence

from .cells import Cell
from .changes import Changes
from .statements import IMPORTS, NAME, Statement, statements_of


def for_strategy(cells: Sequence[Cell]) -> list[Statement]:
    """Of a notebook, only what the strategy needs: its other cells may hold anything."""
    statements: list[Statement] = []
    for cell in cells:
        try:
            statements += statements_of(cell)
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
    statements = statements_of(cell)
    needed, kept, of_trials = set(_needed(statements)), [], {NAME}
    for it in statements:
        is_trial = it not in needed and bool(of_trials & (it.reads | it.reads_later))
        if is_trial or (isinstance(it.node, IMPORTS) and "ft_widget" in ast.unparse(it.node)):
            of_trials |= it.sets
        kept += [] if is_trial else [it]
    return kept


def _needed(statements: Sequence[Statement]) -> list[Statement]:
    changes = list(map(Changes(statements).of, statements))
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


def _is_for_all(node: ast.stmt) -> bool:
    """No name tells what these are for."""
    return isinstance(node, ast.ImportFrom) and (
        node.module == "__future__" or node.names[0].name == "*"
    )
