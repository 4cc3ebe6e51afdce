"""The rules in a table's text: `rules: lucas`, or just their name before all else."""

import re

from ...engine import GameError, InvalidPosition, Rules, check_rules, find_rules, is_relative
from .spoken import words_for

_LABELLED = re.compile(
    rf"(?:^|(?<=/))[^\S\n]*+(?:{'|'.join(words_for('rules'))})\b[^\S\n]*+(:?)([^/\n]*+)",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST = re.compile(r"\A\s*+()([^/\n:]{1,60}?)(?=[^\S\n]*+(?:[/\n]|\b\w++:))")


def split_rules(text: str) -> tuple[Rules | None, str]:
    """The rules that it names, if any, and the rest of it on the same lines."""
    try:
        for found in (*_LABELLED.finditer(text), *_FIRST.finditer(text)):
            colon, name = found[1], found[2].strip()
            if colon or find_rules(name) or (found.re is _LABELLED and is_relative(name)):
                return check_rules(name), text.replace(found[0].strip(), "", 1)
    except GameError as error:
        raise InvalidPosition(*error.args) from None
    return None, text
