"""The panels beside the table. js/src/panels draws each of them, under the same name."""

from .analysis import AnalysisPanel
from .guide import GuidePanel
from .lessons import LessonsPanel
from .my_games import MyGamesPanel
from .panel import Panel
from .review import ReviewPanel
from .statistics import StatisticsPanel
from .tracker import TrackerPanel

# A plain Panel is one that the page draws with no data from Python.
PANELS: dict[str, type[Panel]] = {
    "moves": Panel,
    "record": Panel,
    "analysis": AnalysisPanel,
    "tracker": TrackerPanel,
    "review": ReviewPanel,
    "games": MyGamesPanel,
    "statistics": StatisticsPanel,
    "rules": Panel,
    "guide": GuidePanel,
    "settings": Panel,
    "lessons": LessonsPanel,
}
