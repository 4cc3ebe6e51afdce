"""The package's shape. import-linter checks the layers and the circles, and ruff the privates."""

import ast
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import ft_widget as ft

ROOT = Path(__file__).parents[1]
MODULES = sorted(path.relative_to(ROOT) for path in ROOT.glob("ft_widget/**/*.py"))


def imports(path):
    """Each name that a file takes from ft_widget, with the module that it takes it from."""
    for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name(
                "." * node.level + (node.module or ""), ".".join(path.parent.parts)
            )
            if module.startswith("ft_widget."):
                yield from ((module, name.name) for name in node.names)


DOORS = {
    f"ft_widget.{path.parts[1]}": {name for _, name in imports(path)}
    for path in MODULES
    if path.parts[2:] == ("__init__.py",)
}


@pytest.mark.parametrize("path", MODULES, ids=str)
def test_other_packages_are_entered_by_their_doors(path):
    foreign = [
        (module, name) for module, name in imports(path) if module.split(".")[1] != path.parts[1]
    ]
    assert [(module, name) for module, name in foreign if name not in DOORS.get(module, ())] == []


def test_no_package_takes_the_place_of_a_public_function():
    assert not {door.removeprefix("ft_widget.") for door in DOORS} & set(ft.__all__)


def test_no_folder_is_crowded():
    folders = Counter(path.parent for path in (*MODULES, *ROOT.glob("js/src/**/*.ts")))
    assert {folder: count for folder, count in folders.items() if count > 20} == {}
