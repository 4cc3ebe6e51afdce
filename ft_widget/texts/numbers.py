"""Numbers as each language writes them."""

from .phrases import Phrase, in_every_language, say, template


def number(value: float, digits: int = 0, sign: str = "") -> Phrase:
    english = f"{value:{sign},.{digits}f}"

    def write(language: str) -> str:
        marks = {",": "language.thousands", ".": "language.decimal"}
        own = {ord(mark): template(key, language) for mark, key in marks.items()}
        return english.translate(own).replace("-", "−")

    return in_every_language(write)


def percent(share: float, digits: int = 0) -> Phrase:
    return say("charts.percent", number=number(100 * share, digits))
