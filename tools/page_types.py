"""Write what the page must know of Python, as TypeScript: python tools/page_types.py FOLDER

`make bundle` writes it to js/src/generated, and `make lint` fails if that is stale.
"""

import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from ft_widget.board import encoding
from ft_widget.board.commands import HANDLERS
from ft_widget.board.dealing import COACH_WINS, DealKind
from ft_widget.board.frames import Frame
from ft_widget.board.panels import PANELS
from ft_widget.board.settings import EXPORTED_SETTINGS, SETTINGS, Language
from ft_widget.engine import AUTHORS, COLUMNS, FOUNDATIONS, GAMES, RANKS, SUITS, limits
from ft_widget.pictures import PACE
from ft_widget.records.links import address, coding, packing
from ft_widget.texts import LANGUAGES

HEAD = "// Made by tools/page_types.py from {}. Do not edit.\n\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
CONSTANTS = {
    "SUITS": SUITS,
    "RANKS": RANKS,
    "COLUMNS": COLUMNS,
    "FOUNDATIONS": FOUNDATIONS,
    "LANGUAGES": LANGUAGES,
    "COACH_WINS": COACH_WINS,
    "SETTINGS": list(SETTINGS),
    "SWITCHES": [name for name, kind in SETTINGS.items() if kind is bool],
    "EXPORTED_SETTINGS": EXPORTED_SETTINGS,
    **{name: getattr(encoding, name) for name in ("FACE_UP", "PILES", "OPEN", "CLOSE", "UNSEEN")},
    **PACE,
    "AUTHORS": AUTHORS,
    "GAMES": {name: astuple(rules) for name, rules in GAMES.items()},
    "LINK": {
        "version": address.VERSION,
        "digits": coding.DIGITS,
        "prime": address.PRIME,
        "texts": packing.USUAL_TEXTS,
        "letters": limits.LINK.most,
        "moves": limits.LINK_MOVES.most,
        "text": limits.LINK_TEXT.most,
        "nesting": limits.NESTING.most,
        "endings": packing.ENDINGS,
    },
}
PanelName = Annotated[str, tuple(PANELS)]
ALIASES = {
    "DealKind": DealKind,
    "FaceUp": encoding.FaceUp,
    "Language": Language,
    "Mark": encoding.PageMark,
    "Panel": PanelName,
    "Pile": encoding.PagePile,
    "Piles": encoding.Piles,
    "Status": encoding.Status,
}

# The TypedDicts to write. `refer` adds each one that it meets.
interfaces: list[Any] = [Frame, encoding.GameData, encoding.Arrows]


def refer(hint: Any) -> str:
    """A type's name in TypeScript, or else its definition."""
    if is_typeddict(hint):
        if hint not in interfaces:
            interfaces.append(hint)
        return str(hint.__name__)
    return next((name for name, it in ALIASES.items() if it == hint), None) or spell(hint)


def spell(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated or origin is Literal:
        return " | ".join(map(json.dumps, parts[1] if origin is Annotated else parts))
    if origin in (Union, UnionType):
        return " | ".join(map(refer, parts))
    if origin is list or parts[1:] == (...,):
        return f"Array<{refer(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(refer, parts))}]"
    if origin is dict:
        return f"Record<{', '.join(map(refer, parts))}>"
    return PLAIN[hint]


def interface(name: str, fields: Mapping[str, Any]) -> str:
    lines = "".join(f"  {field}: {refer(hint)};\n" for field, hint in fields.items())
    return f"\nexport interface {name} {{\n{lines}}}\n"


def wire() -> Iterator[str]:
    yield HEAD.format("ft_widget/board, which has the comments")
    for name, value in CONSTANTS.items():
        yield f"export const {name} = {json.dumps(value)} as const;\n"
    for name, hint in ALIASES.items():
        yield f"\nexport type {name} = {spell(hint)};\n"
    yield "\nexport type Command ="
    for name, handler in sorted(HANDLERS.items()):
        fields = "".join(f"; {field}: {refer(hint)}" for field, hint in handler.fields.items())
        yield f"\n  | {{ do: {json.dumps(name)}{fields} }}"
    yield ";\n"
    yield interface("SettingTraits", {**SETTINGS, "panel": PanelName | None})
    data = {f"{name}?": get_type_hints(kind.data)["return"] for name, kind in PANELS.items()}
    yield interface("PanelData", {name: hint for name, hint in data.items() if hint is not Any})
    for kind in interfaces:  # the list grows meanwhile
        yield interface(kind.__name__, get_type_hints(kind, include_extras=True))


def languages() -> Iterator[str]:
    """Only the topics that the page shows are imported, so that the others stay out of it."""
    yield HEAD.format("ft_widget/texts/languages")
    for code in LANGUAGES:
        yield f'import * as {code} from "../../../ft_widget/texts/languages/{code}.json";\n'
    yield "\nexport const TEXTS = {\n"
    for code in LANGUAGES:
        topics = ", ".join(f"{topic}: {code}.{topic}" for topic in ("language", "board", "cards"))
        yield f"  {code}: {{ {topics} }},\n"
    yield "};\n"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, parts in ("wire", wire()), ("languages", languages()):
        (folder / f"{name}.ts").write_text("".join(parts), encoding="utf-8", newline="\n")
