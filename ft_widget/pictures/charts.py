"""HTML and SVG for results that show themselves in a cell, in the page's own text colour."""

from collections.abc import Sequence
from html import escape

from ..texts import encodable

# Each of these is readable on both white and black.
BLUE, RED, GREEN, AMBER = "#3b86d6", "#d6402b", "#23945a", "#bd7a00"

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ max-width: 1600px; margin: 0 auto; padding: 8px; font-family: system-ui, sans-serif }}
h1 {{ margin: 4px 0 8px; font-size: 1.25rem; overflow-wrap: anywhere }}
{style}</style>
<main>
<h1>{title}</h1>
{body}
</main>
</html>
"""


def page(title: str, body: str, language: str, style: str) -> str:
    """A whole HTML page that needs no other file. `body` is HTML, and `title` is plain text."""
    return _PAGE.format(language=language, title=escape(encodable(title)), style=style, body=body)


def mime_bundle(text: Sequence[str], html: Sequence[str]) -> dict[str, str]:
    """What a cell shows, by MIME type. The parts may hold users' text that UTF-8 cannot encode."""
    return {"text/plain": encodable("\n".join(text)), "text/html": encodable("".join(html))}


def svg(width: int, height: int, title: str, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
        f' aria-label="{escape(title)}" width="{width}" font-size="12" fill="currentColor"'
        f' style="display:block;max-width:100%;height:auto;margin:8px 0">{"".join(parts)}</svg>'
    )


def label(x: float, y: float, text: str, anchor: str = "middle", fill: str = "currentColor") -> str:
    """Text whose middle is at height `y`."""
    place = f'x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{escape(text)}</text>'


def stroke(path: str, colour: str = "currentColor", width: float = 1, opacity: float = 1) -> str:
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"'
    return f'<path d="{path}" fill="none" stroke-linejoin="round" {pen}/>'


def paragraph(text: str) -> str:
    # The classes keep MathJax from reading dollar signs in a user's text as a formula.
    return f'<p class="tex2jax_ignore mathjax_ignore">{escape(text)}</p>'


def details(summary: str, text: str) -> str:
    """A summary that shows the whole text when it is clicked."""
    box = "max-height:20em;overflow:auto;margin:4px 0 4px 1em"
    return folded(summary, f'<pre style="{box}">{escape(text)}</pre>')


def folded(summary: str, html: str, style: str = "margin:0 0 1em") -> str:
    return (
        f'<details class="tex2jax_ignore mathjax_ignore" style="{style}">'
        f'<summary style="cursor:pointer">{escape(summary)}</summary>{html}</details>'
    )


def html_table(rows: Sequence[Sequence[str]], align: str, colours: Sequence[str] = ()) -> str:
    """The first row is the head. `align` has "<" or ">" for each column.

    Each of the other rows may have a colour, for a bar at its side.
    """

    def cells(row: Sequence[str], tag: str) -> str:
        sides = ("left" if side == "<" else "right" for side in align)
        return "".join(
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
            for cell, side in zip(row, sides, strict=True)
        )

    bars = (f' style="border-left:4px solid {it}"' if it else "" for it in colours)
    body = "".join(f"<tr{next(bars, '')}>{cells(row, 'td')}</tr>" for row in rows[1:])
    return (
        '<table class="tex2jax_ignore mathjax_ignore" style="margin-left:0;table-layout:auto">'
        f"<thead><tr>{cells(rows[0], 'th')}</tr></thead><tbody>{body}</tbody></table>"
    )


def text_table(rows: Sequence[Sequence[str]], align: str) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    forms = [f"{side}{width}" for side, width in zip(align, widths, strict=True)]
    return "\n".join("  ".join(map(format, row, forms)).rstrip() for row in rows)
