"""From a board's state to what the open panel shows, where that takes Python."""

from itertools import islice

from ...engine import View, table_of
from ...play import AnalysisPanel, BoardState, ReviewPanel, wanted_cards
from ...texts import translate
from .encoding import arrows, page_name
from .schema import (
    AnalysisData,
    GameRow,
    GamesData,
    NoteData,
    PanelData,
    Piles,
    ReviewData,
    ReviewUnderWay,
    TrackerData,
    WeighedArrows,
)

_READING = 0.05  # seconds of a frame that may go to replaying records


def make_panel_data(state: BoardState, piles: Piles) -> PanelData:
    panels, language = state.panels, state.settings.language
    match state.settings.panel:
        case "analysis" if panels.analysis:
            return {"analysis": _analysis(panels.analysis, piles, language)}
        case "review" if panels.review:
            return {"review": _review(panels.review, language)}
        case "tracker":
            return {"tracker": _tracker(state.games.shown.position.view())}
        case "games":
            return {"games": _games(state, panels.rows)}
        case "statistics":
            return {"games": _games(state, 0)}
    return {}


def _analysis(panel: AnalysisPanel, piles: Piles, language: str) -> AnalysisData:
    table = table_of(panel.node.position)
    plans: list[WeighedArrows] = [
        {
            **arrows(piles, table, plan.line, translate(plan.reason, language)),
            "odds": [round(100 * share) for share in (plan.chance, plan.low, plan.high)],
        }
        for plan in panel.plans
    ]
    return AnalysisData(problem=translate(panel.problem, language), plans=plans)


def _games(state: BoardState, count: int) -> GamesData:
    my_games = state.games.my_games
    with my_games.listing(_READING) as listing:
        slot = my_games.slot(state.game)
        rows = [
            GameRow(
                key=row.key,
                number=row.number,
                deal=str(row.deal or ""),
                title=row.summary.title,
                outcome=row.outcome,
                length=row.summary.length,
                home=row.summary.home,
                current=row.key in (slot.key, slot.name),
            )
            for row in islice(listing.rows(), count)
        ]
    return GamesData(
        statistics=listing.statistics,
        rows=rows,
        count=len(listing),
        reading=not listing.complete,
    )


def _review(panel: ReviewPanel, language: str) -> ReviewData | ReviewUnderWay:
    if (found := panel.findings) is None:
        problem = translate(panel.problem, language)
        return ReviewUnderWay(problem=problem, progress=panel.job.progress)
    notes = [
        NoteData(
            step=note.step,
            played=translate(panel.played(note), language),
            loss=round(100 * note.loss),
            proved=note.proved,
        )
        for note in found.notes
    ]
    return ReviewData(
        curve=[(step, round(100 * chance)) for step, chance in found.curve],
        summary=[translate(sentence, language) for sentence in found.summary()],
        notes=notes,
        hindsight=found.hindsight.step if found.hindsight else None,
        outdated=not panel.covers_line,
    )


def _tracker(view: View) -> TrackerData:
    wanted = {
        str(card): [(page_name(pile), depth) for pile, depth in places]
        for card, places in wanted_cards(table_of(view)).items()
    }
    return TrackerData(unseen=list(view.unseen), wanted=wanted)
