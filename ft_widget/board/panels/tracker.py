"""The card tracker: what is left in the stock, and where the cards lie that can go home next."""

from typing import TypedDict

from ..encoding import FaceUp, page_name
from .panel import Panel


class TrackerData(TypedDict):
    unseen: list[str]
    wanted: dict[str, list[tuple[FaceUp, int]]]  # the pile and the depth of each twin in sight


class TrackerPanel(Panel):
    def data(self) -> TrackerData:
        view = self.games.shown.position.view()
        wanted = {
            str(card): [
                (page_name(name), depth)
                for name, pile in view.sources.items()
                for depth, other in enumerate(reversed(pile))
                if other == card
            ]
            for card in view.wanted()
        }
        return TrackerData(unseen=list(view.unseen), wanted=wanted)
