"""From a game to its record."""

from __future__ import annotations

from collections.abc import Iterator

from ..game import Game
from ..history import History, Node, walk
from . import escapes
from .layout import write_position

FORMAT = 1
_DEEPEST_INDENT = 8  # so that the size of a record does not grow with the square of its nesting


def write(game: Game) -> str:
    history = game._history
    tags = [("Format", f"ft {FORMAT}")]
    tags += [("Deal", str(game.deal)) if game.deal else ("Position", write_position(game.start))]
    if game.step < len(history.moves):
        tags += [("Step", str(game.step))]
    head = "".join(escapes.tag(*tag) + "\n" for tag in (*tags, *game.tags.items()))
    moves = _write_moves(history)
    return f"{head}{moves}\n" if moves else head


def _write_moves(history: History) -> str:
    """Only what has changed is written anew, since autosave asks after every move."""
    written, start = history.written, history.line[0]
    if not written:
        written.append("\n" + escapes.comment(start.comment) if start.comment else "")
    while len(written) > 1 and not written[-1]:
        written.pop()  # back to where an action starts
    written.extend(_pieces(history.line[len(written) - 1]))
    return "".join(written)


def _pieces(start: Node) -> Iterator[str]:
    """Text for each later node of the line: an action's last node has it all, variations too."""
    parts: list[str] = []
    depth, opened = 0, False
    for item in walk(start):
        if isinstance(item, str):
            opened = item == "("
            depth += 1 if opened else -1
            parts.append(f"{_new_line(depth - 1)}( " if opened else " )")
            continue
        if parts and not depth:
            yield "" if item.joined else "".join(parts)
            parts = parts if item.joined else []
        parts.append(("+" if item.joined else "" if opened else _new_line(depth)) + item.move)
        opened = False
        if item.comment:
            parts.append(" " + escapes.comment(item.comment))
    if parts:
        yield "".join(parts)


def _new_line(depth: int) -> str:
    return "\n" + "  " * min(depth, _DEEPEST_INDENT)
