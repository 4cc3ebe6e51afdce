"""A cell or a file as plain Python, with its own line numbers and without IPython's magics."""

import ast
from typing import NamedTuple

_WRAPPERS = ("time", "timeit", "capture", "prun", "writefile")  # magics around ordinary code


class Cell(NamedTuple):
    label: str
    text: str

    def parse(self) -> list[ast.stmt]:
        return _parse(self.text, self.label)


def _parse(text: str, label: str) -> list[ast.stmt]:
    try:
        tree = ast.parse(text, label)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        blank = "\n" * text[: len(text) - len(text.lstrip())].count("\n")  # which it takes away
        tree = ast.parse(blank + TransformerManager().transform_cell(text), label)  # type: ignore[no-untyped-call]
    _Magics(label).visit(tree)
    return tree.body


class _Magics(ast.NodeTransformer):
    """They are calls by now, as they are in a notebook that was exported as a script."""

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
