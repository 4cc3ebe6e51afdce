"""Puts a game into an address, and finds it again in what people paste."""

import re
from urllib.parse import quote as percent_encode
from urllib.parse import unquote, urlsplit

from ...engine import Game, GameError, IllegalMove, InvalidRecord, limits, plain, quote
from ...texts import say
from .coding import BASE, DIGITS, VALUES
from .packing import pack, unpack

VERSION = 1
_LENGTH, _CHECK = 3, 5  # how many digits each takes
PRIME = 916_132_829  # the largest that the check's digits can hold
_LONGEST_SITE = 2_000
_MOST_PASTED = 10 * limits.LINK.most  # with the words around it, and percent-encoded

_MARKER = re.compile(r"#game([0-9]{1,9})-", re.IGNORECASE)
_CUT_MARKER = re.compile(r"#(g(a(m(e[0-9]*)?)?)?)?\Z")
# As the site's address has it, or the source of a web page.
_PLACE = re.compile(r"&(?:amp;)*step=([0-9]{1,9})(?:&(?:amp;)*line=([0-9a-z+/-]+))?")
_START_TAG = re.compile(r"\[\s*+(deal|position)\b[^][]*+\](?!\()", re.IGNORECASE)
_ENDS_A_LINK = re.compile(r"""[\s<>"'`()*\\{}|^]""")  # in a chat or in Markdown


def check_site(site: object) -> str:
    """An http or https address, without its old hash."""
    address = site.strip().partition("#")[0] if isinstance(site, str) else ""
    try:
        parts = urlsplit(address)
        has_host = parts.hostname and parts.port != 0 and not _ENDS_A_LINK.search(parts.netloc)
    except ValueError:
        has_host = False
    is_one_line = address.isprintable() and len(address) <= _LONGEST_SITE
    if not (has_host and is_one_line and parts.scheme in ("http", "https")):
        raise GameError(say("links.bad_site", word=quote(site)))
    return _ENDS_A_LINK.sub(lambda found: percent_encode(found[0]), address)


def write_link(game: Game, site: str) -> str:
    return f"{check_site(site)}#{seal(pack(game))}"


def seal(digits: str) -> str:
    """The length tells where a link ends, and whether all of it is there."""
    limits.LINK.check(length := len(digits) + _CHECK)
    return f"game{VERSION}-{_spell(length, _LENGTH)}{digits}{_spell(_remainder(digits), _CHECK)}"


def is_link(text: str) -> bool:
    """Is it meant as a link, whole or not? A record that quotes one is not."""
    text = text[:_MOST_PASTED]
    is_address = re.fullmatch(r"\W*+https?://\S*+\s*+", text, re.IGNORECASE)
    return bool(is_address or _MARKER.search(_bare(text))) and not _START_TAG.search(text)


def read_link(text: str) -> Game:
    if not isinstance(text, str):
        raise InvalidRecord(f"A link is text, not {quote(text)}")
    try:
        if len(text) > _MOST_PASTED:
            limits.LINK.check(len(text))
        game = unpack(_find(_bare(text)))
    except IllegalMove as error:
        raise InvalidRecord(say("links.illegal", error=error)) from None
    except GameError as error:
        raise InvalidRecord(*error.args) from None
    except ValueError:
        raise InvalidRecord(say("links.damaged")) from None
    game.is_shared = True
    if place := _PLACE.search(_unescaped(text)):
        _go_to(game, int(place[1]), (place[2] or "").split("+"))
    return game


def _go_to(game: Game, step: int, line: list[str]) -> None:
    """As far as the game has those moves. A variation becomes the current line."""
    node, steps = game.nodes[step := min(step, game.length)], []
    for word in line:
        if not (later := [it for it in node.children if it.move == word]):
            break
        steps.append((node := later[0]).step)
    game.branch(step, steps)


def _unescaped(text: str) -> str:
    return plain(unquote(unquote(text)))


def _bare(text: str) -> str:
    """Without the line breaks, quotation marks and escapes that a link picks up on its way."""
    return re.sub(r"[^#0-9A-Za-z-]+", "", _unescaped(text))


def _find(text: str) -> str:
    """A link may be there twice, and Markdown's label may show only its beginning."""
    _, *parts = _MARKER.split(text)
    found, errors = set[str](), list[GameError]()
    for version, rest in zip(parts[::2], parts[1::2], strict=True):
        try:
            found.add(_unseal(int(version), re.sub("[#-]", "", rest)))
        except GameError as error:
            errors.append(error)
    if len(found) > 1:
        raise GameError(say("links.several"))
    if found:
        return found.pop()
    if errors:
        raise errors[-1]
    raise GameError(say("links.cut_off" if _CUT_MARKER.search(text) else "links.no_game"))


def _unseal(version: int, text: str) -> str:
    if version != VERSION:
        raise GameError(say("links.newer" if version > VERSION else "links.damaged"))
    if len(text) < _LENGTH + (length := _remainder(text[:_LENGTH])):
        raise GameError(say("links.cut_off"))
    limits.LINK.check(length)
    sealed = text[_LENGTH : _LENGTH + length]
    digits, check = sealed[:-_CHECK], sealed[-_CHECK:]
    if check != _spell(_remainder(digits), _CHECK):
        raise GameError(say("links.damaged"))
    return digits


def _remainder(digits: str) -> int:
    value = 0
    for digit in digits:
        value = (value * BASE + VALUES[digit]) % PRIME
    return value


def _spell(value: int, width: int) -> str:
    return "".join(DIGITS[value // BASE**place % BASE] for place in reversed(range(width)))
