"""The engine's one way up: a game saves itself, and a position draws itself.

Its `records`, `pictures` and `coach` (for a hint's arrows) are imported when they are first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .. import coach, pictures, records
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"...{name}", __name__)


__all__ = ["coach", "pictures", "records"]
