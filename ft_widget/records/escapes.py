"""Escapes, which let a comment or a tag hold any text and survive being saved by an editor."""

import re

_NO_BREAK = r"\xa0\u2007\u202f"  # word processors and web pages put these in for plain spaces
# Characters that editors drop or change, or that UTF-8 cannot hold.
_UNSAFE = rf"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff{_NO_BREAK}"
# In a comment, also space at either end or before a new line, which a reader takes for layout.
_IN_COMMENT = re.compile(rf"[\\{{}}{_UNSAFE}]|\A\s|\s\Z|[^\S\n](?=\n)")
_IN_TAG = re.compile(rf'[\\"\n{_UNSAFE}]')
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(n|\W))")  # any other \ stands for itself


def write_comment(text: str) -> str:
    return "{" + _IN_COMMENT.sub(_escape, text) + "}"


def write_tag(name: str, value: str) -> str:
    return f'[{name} "{_IN_TAG.sub(_escape, value)}"]'


def normalize_line_ends(text: str) -> str:
    """The text with LF for every kind of line end."""
    text = text.lstrip("\ufeff").rstrip("\x1a")  # a byte order mark, and DOS's end of file
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unescape(text: str) -> str:
    return _ESCAPE.sub(_unescape, re.sub(f"[{_NO_BREAK}]", " ", text))


def read_comment(text: str) -> str:
    """Space around a comment and at the ends of its lines is dropped, unless it is escaped."""
    return unescape("\n".join(line.rstrip() for line in text.strip().split("\n")))


def _escape(found: re.Match[str]) -> str:
    character = found[0]
    if character in '\\{}"':
        return "\\" + character
    return r"\n" if character == "\n" else rf"\u{ord(character):04x}"


def _unescape(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else found[2].replace("n", "\n")
