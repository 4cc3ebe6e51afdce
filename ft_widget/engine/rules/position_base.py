"""The members that a Position and a View have in common, and the Table behind them."""

import os
from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable

from .. import layers_above
from .cards import Card
from .game_rules import FORTY_THIEVES, Rules
from .moves import Move
from .table import Pile, Table, Tableau


@runtime_checkable
class Plan(Protocol):
    """A Hint, as far as the engine knows it."""

    @property
    def line(self) -> tuple[Move, ...]: ...


class PositionBase:
    __slots__ = ("_table",)
    _table: Table

    @property
    def rules(self) -> Rules:
        """Those of the game that it belongs to."""
        return self._table.rules

    @property
    def tableau(self) -> Tableau:
        """The columns, from index 0, each with its top card last."""
        return self._table.tableau

    @property
    def waste(self) -> Pile:
        """The waste, with its top card last."""
        return self._table.waste

    @property
    def foundations(self) -> dict[str, tuple[int, int]]:
        """The ranks that each suit's two foundations have reached, the higher first."""
        return self._table.foundations

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return self._table.home

    @property
    def stock_count(self) -> int:
        """How many cards are left to draw."""
        return self._table.stock_count

    def pile(self, name: str) -> Pile:
        """The cards of a column such as "1" or the waste "w", or for "f" all that are home."""
        return self._table.pile(name)

    def top(self, name: str) -> Card | None:
        """The top card of a pile, or None if it is empty."""
        pile = self.pile(name)
        return pile[-1] if pile else None

    def legal_moves(self) -> list[Move]:
        """Every legal move: by source, each with "f" first, and "draw" last."""
        return self._table.legal_moves()

    def to_svg(
        self,
        marks: str | Iterable[str] | Plan | None = "",
        *,
        caption: str = "",
        theme: str = "light",
        language: str = "en",
    ) -> str:
        """The text of an SVG file, which shows itself in a cell. `marks` may be a Hint."""
        pictures, table = layers_above.pictures, self._table
        if isinstance(marks, Plan):
            arrows = layers_above.coach.arrows_of(table, marks.line)
            scene = pictures.Scene(table, caption, plan=arrows)
        else:
            scene = pictures.Scene.marked(table, caption, "" if marks is None else marks)
        return pictures.as_svg(scene, theme, language)

    def to_png(
        self,
        path: str | os.PathLike[str],
        marks: str | Iterable[str] | Plan | None = "",
        *,
        caption: str = "",
        theme: str = "light",
        language: str = "en",
        width: int = 1600,
    ) -> None:
        """Write the same picture, `width` pixels wide. Needs the extra `pictures`."""
        layers_above.pictures.check_ending(path, ".png")
        svg = self.to_svg(marks, caption=caption, theme=theme, language=language)
        layers_above.records.save(layers_above.pictures.as_png(svg, width), path)

    def _as_dict(self, **stock: list[str]) -> dict[str, Any]:
        return {
            **({} if self.rules == FORTY_THIEVES else {"rules": str(self.rules)}),
            "tableau": [[str(card) for card in column] for column in self.tableau],
            "waste": [str(card) for card in self.waste],
            **stock,
            "foundations": {suit: list(pair) for suit, pair in self.foundations.items()},
        }

    def __getstate__(self) -> object:
        return super().__getstate__()  # pickle's oldest protocols refuse slots without this

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return layers_above.pictures.for_a_cell(self._table)

    def __str__(self) -> str:
        return layers_above.pictures.as_text(self._table)

    def __repr__(self) -> str:
        counts = f"{self.home} home, {len(self.waste)} in the waste, {self.stock_count} to draw"
        return f"<{type(self).__name__}: {counts}>"


def table_of(cards: PositionBase | Table) -> Table:
    return cards if isinstance(cards, Table) else cards._table  # noqa: SLF001 (hidden from users)
