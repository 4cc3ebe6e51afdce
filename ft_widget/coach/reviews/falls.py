"""The great falls in a game's odds, each shared out between play and luck."""

from collections.abc import Iterator, Mapping, Sequence

from .findings import Fall, Note

_GREAT = 20  # points


def falls(curve: Sequence[float], notes: Sequence[Note], slips: Mapping[int, float]) -> list[Fall]:
    """`slips` are the changes from play that has no note, by step. The rest is the cards' doing."""
    points, found = [round(100 * chance) for chance in curve], []
    for first, last in _slopes(points):
        fall = points[first] - points[last]
        noted = round(100 * sum(note.loss for note in notes if first <= note.step < last))
        small = -round(100 * sum(gain for step, gain in slips.items() if first <= step <= last))
        drew = any(first <= step < last for step in slips)
        small = max(small, 0) if drew else fall - noted
        found.append(Fall(first, last, noted / 100, small / 100, (fall - noted - small) / 100))
    return found


def _slopes(points: Sequence[int]) -> Iterator[tuple[int, int]]:
    """From each peak to the trough after it. Only a great rise ends a fall."""
    peak = trough = 0
    for step, height in enumerate(points):
        has_fallen = points[peak] - points[trough] >= _GREAT
        if has_fallen and height - points[trough] >= _GREAT:
            yield peak, trough
            peak = trough = step
        elif height >= points[peak]:
            peak = trough = step
        elif height < points[trough]:
            trough = step
    if points[peak] - points[trough] >= _GREAT:
        yield peak, trough
