"""Traits that hold no value of their own, so that they never disagree with the game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import All, HasTraits, TraitError, TraitType

from ..engine import GameError

T = TypeVar("T")

if TYPE_CHECKING:
    _Trait = TraitType[T, T]
else:

    class _Trait(TraitType, Generic[T]):
        """Colab's traitlets take no type arguments."""


class InvalidSetting(GameError, TraitError):
    """A value that a trait refuses. Code written for either base can catch it."""


class Derived(_Trait[T]):
    """A trait that is read from its owner, and written by `write` if there is one."""

    def __init__(
        self, read: Callable[[Any], T], write: Callable[[Any, T], None] | None = None
    ) -> None:
        super().__init__(read_only=write is None)
        self._read, self._write = read, write

    def get(self, obj: HasTraits, cls: type[Any] | None = None) -> T:
        return self._read(obj)

    def set(self, obj: HasTraits, value: T) -> None:
        # After holding notifications, traitlets writes each value back, read-only ones too.
        if self._write and not (value is None and self._read(obj) is None):
            try:
                self._write(obj, value)
            except GameError as error:
                raise InvalidSetting(*error.args) from None


class HasDerivedTraits(HasTraits):
    """Tells observers when Derived traits change. One that nobody observes is not worked out."""

    _announcing = True  # until the subclass is ready to be read

    def setup_instance(self, /, *args: Any, **kwargs: Any) -> None:
        self._observed: set[str] = set()
        self._told: dict[str, Any] = {}
        super().setup_instance(*args, **kwargs)

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        names = [names] if names is All or isinstance(names, str) else names
        derived = {name for name, trait in self.traits().items() if isinstance(trait, Derived)}
        self._observed |= derived if All in names else derived & set(names)
        if not self._announcing:
            self._remember()

    def _remember(self) -> None:
        self._told |= {name: getattr(self, name) for name in self._observed - self._told.keys()}

    def _order(self) -> list[str]:
        """The Derived traits, in the order that observers hear of them."""
        raise NotImplementedError

    def _announce(self) -> None:
        """Notify until all is told, since observers may play on. Their first error comes last."""
        if self._announcing:
            return
        self._announcing, errors = True, []
        try:
            while name := self._first_untold():
                old, self._told[name] = self._told[name], getattr(self, name)
                try:
                    self._notify_trait(name, old, self._told[name])
                except Exception as error:
                    errors.append(error)
        finally:
            self._announcing = False
        if errors:
            raise errors[0]

    def _first_untold(self) -> str | None:
        self._remember()
        told, names = self._told, self._order()
        return next((n for n in names if n in told and told[n] != getattr(self, n)), None)
