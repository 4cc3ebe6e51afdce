"""A record may name a game in a tag of its own, which changes no rule."""

from collections.abc import Mapping
from contextlib import suppress

from ..engine import GameError, Rules, find_rules, is_relative, quote
from ..texts import Phrase, say

_TAGS = ("variant", "variation", "game", "rules")


def variant_warning(tags: Mapping[str, str], rules: Rules) -> Phrase | None:
    """A warning, if the tags name another game than the one that is played."""
    for name in (tags.get(tag, "") for tag in _TAGS):
        named = None
        with suppress(GameError):
            named = find_rules(name)
        if is_relative(name) or named not in (None, rules):
            key = "records.other_rules" if named else "records.other_game"
            return say(key, word=quote(name), game=rules.title, rules=named)
    return None
