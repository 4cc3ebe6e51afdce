"""The book's pages, as HTML that needs no script, and as plain text."""

import textwrap
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path

from ..coach import Principle, check_principle, principle, wrong_tips
from ..engine import errors_in
from ..pictures import CardArt, Diagram, as_text, call_of, charts
from ..strategies import COUNT, PRINCIPLES
from ..texts import Phrase, number, say, translate
from .examples import Slide, slides_of

_STYLE = Path(__file__).with_name("book.css").read_text("utf-8")
_LINE = 79  # letters in a line of plain text


@dataclass(frozen=True, repr=False)
class Guide:
    """The whole book, or one principle's page of it."""

    principles: tuple[Principle, ...]
    language: str

    @property
    def rows(self) -> list[dict[str, object]]:
        names = ("name", "title", "text", "lesson", "worth", "low", "high")
        return [{name: getattr(it, name) for name in names} for it in self.principles]

    def html(self, to_lesson: Callable[[Principle], str], *, four_color: bool = False) -> str:
        """`to_lesson` gives the HTML that leads to a lesson, which depends on where the book is."""
        slides = {it.name: slides_of(it.name) for it in self.principles}
        # The same ids on a page must mean the same shapes, whichever book they come from.
        shown = ascii((self.principles, self.language, four_color, [*slides.values()]))
        art = CardArt(f"g{zlib.crc32(shown.encode()) >> 8:06x}", four_color=four_color)
        # A link must lead to its own book's page, even with the board's book on the same screen.
        links = {it.name: to_lesson(it) for it in self.principles}
        book = f"p{zlib.crc32(ascii((shown, [*links.values()])).encode()) >> 8:06x}"
        parts = []
        if self._is_whole:
            advice, *method = self._opening
            parts += [
                self._tag("h1", say("principles.title")),
                self._tag("p", advice, "ft-book-rule"),
            ]
            parts += [*(self._tag("p", it) for it in method), self._contents(book)]
        for heading, principles in self._chapters:
            if self._is_whole:
                parts.append(self._tag("h2", heading))
            parts += [
                self._page(it, book, self._example(slides[it.name], art), links[it.name])
                for it in principles
            ]
        if tips := self._tips:
            items = "".join(self._tag("li", it) for it in tips)
            parts += [self._tag("h2", say("principles.tips_title")), f"<ul>{items}</ul>"]
        return (
            f'<div class="ft-book tex2jax_ignore mathjax_ignore" lang="{self.language}">'
            f"<style>{_STYLE}</style>{''.join(parts)}"
            f'<div style="display:none"><svg>{art.defs}</svg></div></div>'
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        def to_lesson(it: Principle) -> str:
            return f"{self._tag('span', say('guide.practise'))} <code>{self._call(it)}</code>"

        return charts.mime_bundle([repr(self)], [self.html(to_lesson)])

    def __repr__(self) -> str:
        return "\n\n".join(self._paragraphs())

    # What the book holds

    @property
    def _is_whole(self) -> bool:
        return len(self.principles) == len(PRINCIPLES)

    @property
    def _opening(self) -> list[str]:
        return translate(say("principles.opening"), self.language).split("\n\n")

    @property
    def _summary(self) -> list[list[str]]:
        """The contents, under a row of headings: each title, with its points and its worth."""
        rows: list[list[str]] = [
            [say(f"guide.{it}_label") for it in ("principle", "count", "worth")]
        ]
        for it in self.principles:
            points = say(f"principles.{it.name}_points") if it.name in COUNT else ""
            rows.append([it.title, points, number(it.worth, 1)])
        return [[translate(it, self.language) for it in row] for row in rows]

    @property
    def _chapters(self) -> Iterator[tuple[Phrase, Iterator[Principle]]]:
        for is_counted, principles in groupby(self.principles, lambda it: it.name in COUNT):
            yield say(f"principles.{'count' if is_counted else 'patterns'}_title"), principles

    @property
    def _tips(self) -> list[str]:
        return wrong_tips(self.language) if self._is_whole else []

    def _call(self, it: Principle) -> str:
        return call_of("lesson", it.lesson, self.language)

    # As HTML

    def _contents(self, book: str) -> str:
        head, *rows = ([escape(it) for it in row] for row in self._summary)
        for it, row in zip(self.principles, rows, strict=True):
            row[0] = f'<a href="#{book}-{it.name}" data-page="{it.name}">{row[0]}</a>'
        lines = ["".join(f"<th>{it}</th>" for it in head)]
        lines += ["".join(f"<td>{it}</td>" for it in row) for row in rows]
        return f"<table>{''.join(f'<tr>{it}</tr>' for it in lines)}</table>"

    def _page(self, it: Principle, book: str, example: str, to_lesson: str) -> str:
        unless = self._tag("b", say("guide.exception"))
        return (
            f'<section id="{book}-{it.name}" data-principle="{it.name}">'
            f"<div>{self._tag('h3', it.title)}{self._tag('p', it.text, 'ft-book-rule')}"
            f"{self._tag('p', it.detail)}</div>"
            f"{example}"
            f'<div><p class="ft-book-exception">{unless} {escape(it.exception)}</p>'
            f"{self._tag('p', _worth(it), 'ft-book-worth')}<p>{to_lesson}</p></div></section>"
        )

    def _example(self, slides: Sequence[Slide], art: CardArt) -> str:
        """A radio button for each slide. The form makes them a group, and book.css shows one."""
        diagram, parts = Diagram([it.still for it in slides], art, self.language), []
        for at, slide in enumerate(slides):
            caption = escape(translate(slide.caption, self.language))
            table = "" if at else as_text(slide.still.table, language=self.language)
            parts.append(
                # Jupyter would take the arrow keys, if it were not for the last attribute.
                f'<label><input type="radio" name="step" aria-label="{slide.mark} {caption}"'
                f"{'' if at else ' checked'} data-lm-suppress-shortcuts>{slide.mark}</label><div>"
                # A notebook that is not trusted drops the style and the shapes, but not their text.
                f'<div style="display:none">{diagram.svg(slide.still, table)}</div>'
                f"<p>{caption} {self._tag('small', slide.change)}</p></div>"
            )
        # book.css hides this, so it shows only where the style and the pictures are dropped.
        plain = self._tag("pre", as_text(slides[0].still.table, language=self.language))
        return f'<form method="dialog">{plain}{"".join(parts)}</form>'  # so Enter sends nothing

    def _tag(self, tag: str, text: str, style: str = "") -> str:
        opening = f'{tag} class="{style}"' if style else tag
        return f"<{opening}>{escape(translate(text, self.language))}</{tag}>"

    # As plain text

    def _paragraphs(self) -> Iterator[str]:
        def wrap(*texts: str, indent: str = "") -> str:
            words = " ".join(translate(it, self.language) for it in texts)
            return textwrap.fill(words, _LINE, subsequent_indent=indent)

        def underline(heading: str, sign: str) -> str:
            return f"{wrap(heading)}\n{sign * len(wrap(heading))}"

        if self._is_whole:
            yield underline(say("principles.title"), "=")
            yield from map(wrap, self._opening)
            yield charts.text_table(self._summary, "<<>")
        for heading, principles in self._chapters:
            if self._is_whole:
                yield underline(heading, "=")
            for it in principles:
                slides = slides_of(it.name)
                yield from (underline(it.title, "-"), wrap(it.text, it.detail))
                yield as_text(slides[0].still.table, language=self.language)
                yield "\n".join(wrap(s.mark, s.caption, s.change, indent="  ") for s in slides)
                yield wrap(say("guide.exception"), it.exception)
                yield f"{wrap(_worth(it))}\n{wrap(say('guide.practise'), self._call(it))}"
        if tips := self._tips:
            yield underline(say("principles.tips_title"), "=")
            yield "\n".join(wrap("-", it, indent="  ") for it in tips)


def guide(name: str | None = None, *, language: str = "en") -> Guide:
    """How to play well: a short illustrated book, or one principle's page, by its name or title."""
    with errors_in(language):
        names = PRINCIPLES if name is None else [check_principle(name)]
    return Guide(tuple(principle(it, language) for it in names), language)


def _worth(it: Principle) -> Phrase:
    return say(
        "guide.worth", worth=number(it.worth, 1), low=number(it.low, 1), high=number(it.high, 1)
    )
