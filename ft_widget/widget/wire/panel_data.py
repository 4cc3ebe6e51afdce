"""From a board's state to what the open panel shows, where that takes Python."""

from itertools import islice

from ...coach import headline, name_theme, themes_of
from ...engine import FORTY_THIEVES, Rules, View
from ...play import AnalysisPanel, BoardState, CourseState, ProgressPanel, ReviewPanel, wanted_cards
from ...texts import translate
from .encoding import arrows, page_name
from .schema import (
    AnalysisData,
    GameRow,
    GamesData,
    LessonRow,
    NoteData,
    PanelData,
    Piles,
    ProgressData,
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
        case "lessons" if isinstance(state, CourseState):
            return {"lessons": _lessons(state, language)}
        case "statistics" if panels.progress:
            return {"games": _games(state, 0), "progress": _progress(panels.progress, language)}
    return {}


def _analysis(panel: AnalysisPanel, piles: Piles, language: str) -> AnalysisData:
    plans = [
        WeighedArrows(
            line="+".join(guide.plan),
            arrows=[] if panel.previewed else arrows(piles, guide),
            title=translate(title, language),
            reason=translate(reason, language),
            previewed=guide.plan == panel.previewed,
            odds=[round(100 * share) for share in (odds.chance, odds.low, odds.high)],
        )
        for guide, title, reason, odds in panel.rows
    ]
    return AnalysisData(problem=translate(panel.problem, language), plans=plans)


def _progress(panel: ProgressPanel, language: str) -> ProgressData:
    digests, unreviewed = panel.standing or ([], 0)
    accuracies = [digest.accuracy for digest in digests]
    return ProgressData(
        headline=translate(headline(accuracies), language) if digests else "",
        accuracies=list(map(round, accuracies)),
        themes=[
            (translate(name_theme(name), language), notes, round(100 * loss))
            for name, notes, loss in themes_of(digests)
        ],
        unreviewed=unreviewed,
        done=panel.job.share if panel.is_reviewing else None,
        problem=translate(panel.problem, language),
    )


def _lessons(state: CourseState, language: str) -> list[LessonRow]:
    return [
        LessonRow(
            name=name,
            title=translate(lesson.title, language),
            solved=name in state.completed,
            current=lesson is state.lesson,
        )
        for name, lesson in state.syllabus.lessons.items()
    ]


def _games(state: BoardState, count: int) -> GamesData:
    my_games, rules = state.games.my_games, state.game.rules

    def title(rules: Rules) -> str:
        return translate(rules.title, state.settings.language)

    with my_games.listing(_READING) as listing:
        entry = my_games.entry(state.game)
        rows = [
            GameRow(
                key=row.key,
                number=row.number,
                game="" if row.rules == FORTY_THIEVES else title(row.rules),
                deal=str(row.deal or ""),
                title=row.summary.title,
                outcome=row.outcome,
                length=row.summary.length,
                home=row.summary.home,
                current=row.key in (entry.key, entry.name),
            )
            for row in islice(listing.rows(), count)
        ]
    return GamesData(
        statistics=listing.statistics(rules),
        others=[
            (title(it), its)
            for it, its in listing.by_rules.items()
            if it != rules and its["played"]
        ],
        rows=rows,
        count=len(listing),
        reading=not listing.complete,
    )


def _review(panel: ReviewPanel, language: str) -> ReviewData | ReviewUnderWay:
    if (found := panel.findings) is None:
        problem = translate(panel.problem, language)
        return ReviewUnderWay(problem=problem, progress=panel.job.share)
    notes = [
        NoteData(
            step=note.step,
            played=translate(panel.played(note), language),
            loss=round(100 * note.loss),
            proved=note.proved,
            theme=translate(name_theme(note.theme), language) if note.theme else "",
        )
        for note in found.notes
    ]
    return ReviewData(
        accuracy=round(found.accuracy) if found.game.moves else None,
        verdict=translate(found.verdict(), language),
        curve=[(step, round(100 * chance)) for step, chance in found.curve],
        summary=[translate(sentence, language) for sentence in found.summary()],
        notes=notes,
        hindsight=found.hindsight.step if found.hindsight else None,
        outdated=not panel.covers_line,
    )


def _tracker(view: View) -> TrackerData:
    wanted = {
        str(card): [(page_name(pile), depth) for pile, depth in places]
        for card, places in wanted_cards(view).items()
    }
    return TrackerData(unseen=list(view.unseen), wanted=wanted)
