"""A review in a cell: a chart of the odds with the findings below it, or plain text."""

from ...pictures import charts
from ...texts import Phrase, join, number, percent, say, translate
from ..words.reasons import name_theme
from .findings import Findings, Note

_WIDTH, _HEIGHT = 640, 226
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 624, 36, 186
_BLOCKS = "▁▂▃▄▅▆▇█"
_MOST_BLOCKS = 60


def show(review: Findings, language: str) -> dict[str, str]:
    title = translate(say("review.chart"), language)
    accuracy = (
        [say("review.accuracy", accuracy=number(review.accuracy))] if review.game.moves else []
    )
    notes = [_note(place, note) for place, note in enumerate(review.notes, 1)]
    head = join([*accuracy, review.verdict()])
    lines = [translate(line, language) for line in (head, *notes, *review.summary())]
    return charts.shown(
        [f"{title}: {_blocks(review)}", *lines],
        [_chart(review, title, language), *map(charts.paragraph, lines)],
    )


def _note(place: int, note: Note) -> Phrase:
    values = {"number": place, "move": note.step + 1, "reason": note.reason}
    if note.theme is None:
        return say("review.note", **values)
    return say("review.note_themed", **values, theme=name_theme(note.theme), lesson=note.lesson)


def _blocks(review: Findings) -> str:
    stride = len(review.curve) // _MOST_BLOCKS + 1
    return "".join(_BLOCKS[round(7 * chance)] for _, chance in review.curve[::stride])


def _chart(review: Findings, title: str, language: str) -> str:
    """The odds by step. Mistakes are numbered dots, and lucky and unlucky cards are named."""
    last = max(len(review.curve) - 1, 1)
    top = 1.0 if max(chance for _, chance in review.curve) > 0.4 else 0.4

    def x(step: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * step / last, 1)

    def y(chance: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * chance / top, 1)

    def worded(x: float, y: float, text: Phrase, anchor: str) -> str:
        return charts.label(x, y, translate(text, language), anchor)

    parts = [charts.label(_LEFT, 8, title, "start")]
    for chance in (top * quarter / 4 for quarter in range(5)):
        parts.append(charts.stroke(f"M{_LEFT} {y(chance)}H{_RIGHT}", opacity=0.15))
        parts.append(worded(_LEFT - 8, y(chance), percent(chance), "end"))
    stride = next(n * 10**e for e in range(6) for n in (1, 2, 5) if last <= 10 * n * 10**e)
    parts += [charts.label(x(step), _BOTTOM + 14, str(step)) for step in range(0, last + 1, stride)]
    parts.append(worded((_LEFT + _RIGHT) / 2, _BOTTOM + 31, say("review.move"), "middle"))

    points = [f"{x(step)} {y(chance)}" for step, chance in review.curve]
    parts.append(charts.stroke(f"M{'L'.join(points)}", charts.BLUE, 2))
    for step, card, change in review.luck:
        colour = charts.GREEN if change > 0 else charts.AMBER
        parts.append(charts.stroke(f"M{points[step]}L{points[step + 1]}", colour, 4))
        # The name goes on the side of the slope where the curve is not.
        middle = y(review.curve[step][1] + 0.6 * max(change, 0))
        across, anchor = (x(step) - 2, "end") if change > 0 else (x(step + 1) + 3, "start")
        parts.append(charts.label(across, middle, card.label, anchor, colour))
    for place, note in enumerate(review.notes, 1):
        across, up = x(note.step), y(review.curve[note.step][1])
        parts.append(f'<circle cx="{across}" cy="{up}" r="8" fill="{charts.RED}"/>')
        parts.append(charts.label(across, up, str(place), fill="#fff"))
    return charts.svg(_WIDTH, _HEIGHT, title, parts)
