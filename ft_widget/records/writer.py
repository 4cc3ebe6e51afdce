"""Writes a game as a record."""

from collections.abc import Iterator, Mapping
from functools import partial
from weakref import WeakKeyDictionary

from ..engine import FORTY_THIEVES, Game, Node, Tree, spell_deal
from .escapes import write_comment, write_tag
from .tables import write_position_tag

NEWEST_FORMAT = 3
_DEEPEST_INDENT = 8  # so that the size of a record does not grow with the square of its nesting

# A cache of the text for each node of a tree's current line. A change cuts it off at that step.
_cache: WeakKeyDictionary[Tree, list[str]] = WeakKeyDictionary()


def write_record(game: Game, tags: Mapping[str, str] | None = None) -> str:
    """The game's record. If `tags` are given, they are written in place of the game's own."""
    with game.lock:
        head = {"Format": f"ft {_format_of(game)}"}
        if game.deal:
            head["Deal"] = spell_deal(game.deal, game.rules)
        else:
            head["Position"] = write_position_tag(game.start, game.start.stock)
        if game.step < game.length:
            head["Step"] = str(game.step)
        text = write_tags({**head, **(game.tags if tags is None else tags)})
        moves = _write_moves(game.tree)
    return f"{text}{moves}\n" if moves else text


def _format_of(game: Game) -> int:
    """A loaded game keeps its format while that can hold it, so that saving changes no byte."""
    tree = game.tree
    needed = 3 if tree.has_authors else 2 if game.rules != FORTY_THIEVES or tree.has_marks else 1
    return max(game.record_format or NEWEST_FORMAT, needed)


def write_tags(tags: Mapping[str, str]) -> str:
    return "".join(write_tag(name, value) + "\n" for name, value in tags.items())


def _write_moves(tree: Tree) -> str:
    """Autosave asks after every move, so only the part that has changed is written again."""
    if tree not in _cache:
        tree.watchers.append(partial(_cut_cache, new := list[str]()))
        _cache[tree] = new
    written, start = _cache[tree], tree.nodes[0]
    if not written:
        written.append("\n" + _write_notes(start) if start.has_notes else "")
    while len(written) > 1 and not written[-1]:
        written.pop()  # go back to the start of an action
    written.extend(_node_texts(tree.nodes[len(written) - 1]))
    return "".join(written)


def _cut_cache(written: list[str], step: int) -> None:
    del written[step:]


def _node_texts(start: Node) -> Iterator[str]:
    """One text for each later node of the line.

    The last node of an action gets the whole action with its variations, and the others get "".
    """
    parts: list[str] = []
    depth, opened = 0, False
    for item in start.walk():
        if isinstance(item, str):
            opened = item == "("
            depth += 1 if opened else -1
            parts.append(f"{_new_line(depth - 1)}( " if opened else " )")
            continue
        if parts and not depth:
            yield "" if item.joined else "".join(parts)
            parts = parts if item.joined else []
        gap = "+" if item.joined else "" if opened else _new_line(depth)
        takes_over = item.parent and item.parent.by != item.by
        parts.append(f"{gap}@{item.by} {item.move}" if takes_over else gap + item.move)
        opened = False
        if item.has_notes:
            parts.append(" " + _write_notes(item))
    if parts:
        yield "".join(parts)


def _write_notes(node: Node) -> str:
    notes = node.marks and f"<{node.marks}>", node.comment and write_comment(node.comment)
    return " ".join(filter(None, notes))


def _new_line(depth: int) -> str:
    return "\n" + "  " * min(depth, _DEEPEST_INDENT)
