"""The engine's one way up: a game saves itself, and a position draws itself.

Its `records` and `pictures` are those packages, imported when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .. import pictures, records
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"...{name}", __name__)


__all__ = ["pictures", "records"]
