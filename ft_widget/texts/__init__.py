"""What players read. A language is one file in languages/, which the page reads too."""

from .numbers import number, percent
from .phrases import (
    LANGUAGES,
    Phrase,
    capitalised,
    check_language,
    encodable,
    fitted,
    in_every_language,
    in_language,
    join,
    reworded,
    say,
    template,
    translate,
    uncapitalised,
)
