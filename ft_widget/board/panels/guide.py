"""The Guide panel. The book travels only while it is open, so the bundle has none of it."""

from ...pictures import folded_principle
from ...strategies import PRINCIPLES
from .panel import Panel


class GuidePanel(Panel):
    def data(self) -> str:
        return "".join(folded_principle(name, self.settings.language) for name in PRINCIPLES)
