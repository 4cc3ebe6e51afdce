"""How a result in a cell leads to its principle's page of the guide."""

from collections.abc import Iterable
from html import escape

from ..texts import say, translate
from .charts import folded


def folded_principle(name: str | None, language: str, then: str = "") -> str:
    """HTML to put under a reason: the principle's title, which unfolds to its words and `then`."""
    if name is None:
        return ""
    title = say("guide.from_guide", title=say(f"principles.{name}_title"))
    text, detail, exception, unless, see = (
        escape(translate(phrase, language))
        for phrase in (
            *(say(f"principles.{name}_{part}") for part in ("text", "detail", "exception")),
            say("guide.exception"),
            say("guide.see", code="{}"),
        )
    )
    code = f"<code>{escape(call_of('guide', name, language))}</code>"
    page = f"<p><b>{text}</b> {detail}</p><p><i>{unless}</i> {exception}</p>"
    html = f"{page}<p>{see.format(code)}</p>{then}"
    return folded(translate(title, language), html, "margin:4px 0;max-width:40em")


def folded_principles(names: Iterable[str | None], language: str) -> str:
    """Each of them once, to put under a table of reasons."""
    return "".join(folded_principle(name, language) for name in dict.fromkeys(names))


def principle_line(name: str, language: str) -> str:
    """The same way to the guide, for plain text."""
    return translate(say("guide.from_guide", title=call_of("guide", name, language)), language)


def call_of(function: str, name: str, language: str) -> str:
    """The code that a reader types, as in `ft.guide("spaces", language="nb")`."""
    keyword = "" if language == "en" else f', language="{language}"'
    return f'ft.{function}("{name}"{keyword})'
