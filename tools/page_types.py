"""Write what the page must know of Python, as TypeScript: python tools/page_types.py FOLDER

`make bundle` writes it to js/src/generated, and `make lint` fails if that is stale.
"""

import json
import sys
from collections.abc import Iterator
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

from ft_widget.engine import RANKS, SUITS
from ft_widget.pictures import PACE
from ft_widget.play import COACH_WINS
from ft_widget.texts import LANGUAGES
from ft_widget.widget.wire import schema

HEAD = "// Made by tools/page_types.py from {}. Do not edit.\n\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
NAMED = {name: it for name, it in vars(schema).items() if name[0].isupper()}
SHARED = {"SUITS": SUITS, "RANKS": RANKS, "COACH_WINS": COACH_WINS} | PACE | NAMED
CONSTANTS = {name: it for name, it in SHARED.items() if name.isupper()}
TYPES = {name: it for name, it in NAMED.items() if is_typeddict(it) or get_origin(it)}


def refer(hint: Any) -> str:
    return next((name for name, it in TYPES.items() if it == hint), None) or spell(hint)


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


def fields(kind: Any) -> Iterator[str]:
    for name, hint in get_type_hints(kind, include_extras=True).items():
        yield f"  {name}{'?' if name in kind.__optional_keys__ else ''}: {refer(hint)};\n"


def wire() -> Iterator[str]:
    yield HEAD.format("ft_widget/widget/wire/schema.py, which has the comments")
    for name, value in CONSTANTS.items():
        yield f"export const {name} = {json.dumps(value)} as const;\n"
    for name, kind in TYPES.items():
        if is_typeddict(kind):
            yield f"\nexport interface {name} {{\n{''.join(fields(kind))}}}\n"
        else:
            yield f"\nexport type {name} = {spell(kind)};\n"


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
