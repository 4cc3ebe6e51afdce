"""What players read. A language is one file in languages/, which the page reads too."""

from .numbers import number, percent
from .phrases import (
    LANGUAGES,
    Phrase,
    check_language,
    encodable,
    in_every_language,
    join,
    reworded,
    say,
    template,
    translate,
)
