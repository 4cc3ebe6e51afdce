"""Traits that hold no value of their own, so that they never disagree with the board's state."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from traitlets import All, HasTraits, TraitError, TraitType

from ..engine import GameError, errors_in
from .locking import locked
from .settings import SETTINGS, Settings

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
        self._read, self._write = read, locked(write) if write else None

    def get(self, obj: HasTraits, cls: type[Any] | None = None) -> T:
        return self._read(obj)

    def set(self, obj: Any, value: T) -> None:
        # After holding notifications, traitlets writes each value back, read-only ones too.
        if self._write and not (value is None and self._read(obj) is None):
            try:
                with errors_in(obj.language):
                    self._write(obj, value)
            except GameError as error:
                raise InvalidSetting(*error.args) from None


class HasDerivedTraits(HasTraits):
    """Tells observers when Derived traits change. One that nobody observes is not worked out."""

    _announcing = True  # until the subclass is ready to be read

    def setup_instance(self, /, *args: Any, **kwargs: Any) -> None:
        self._observed = set(SETTINGS) | {"panel"}  # the page observes these
        self._announced: dict[str, Any] = {}  # the value that observers last heard of
        super().setup_instance(*args, **kwargs)

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        names = [names] if names is All or isinstance(names, str) else names
        derived = {name for name, trait in self.traits().items() if isinstance(trait, Derived)}
        self._observed |= derived if All in names else derived & set(names)
        if not self._announcing:
            self._start_watching()

    def _start_watching(self) -> None:
        new = self._observed - self._announced.keys()
        self._announced |= {name: getattr(self, name) for name in new}

    def _notification_order(self) -> list[str]:
        """The Derived traits, in the order that observers hear of them."""
        raise NotImplementedError

    def _announce(self) -> None:
        """Notify observers until nothing is new, since they may play on. Then raise any error."""
        if not self._take_turn():
            return  # whoever is announcing will come to this change too
        errors = []
        try:
            while change := self._next_change():
                try:
                    self._notify_trait(*change)
                except Exception as error:
                    errors.append(error)
        except BaseException:
            self._announcing = False
            raise
        if errors:
            raise errors[0]

    @locked
    def _take_turn(self) -> bool:
        was_free, self._announcing = not self._announcing, True
        return was_free

    @locked
    def _next_change(self) -> tuple[str, Any, Any] | None:
        """A name with its old and its new value. When there is none, the turn is over."""
        self._start_watching()
        for name in self._notification_order():
            if name in self._announced and self._announced[name] != (new := getattr(self, name)):
                old, self._announced[name] = self._announced[name], new
                return name, old, new
        self._announcing = False
        return None


def _setting_trait(name: str) -> Derived[Any]:
    return Derived(
        lambda board: getattr(board._state.settings, name),
        lambda board, value: board._state.change_setting(name, value),
    ).tag(sync=True)


if TYPE_CHECKING:
    HasSettings = Settings  # so that users' type checkers know each setting's type
else:
    HasSettings = type("HasSettings", (HasTraits,), {it: _setting_trait(it) for it in SETTINGS})
