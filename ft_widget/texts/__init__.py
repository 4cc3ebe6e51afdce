"""What players read. A language is one file in languages/, which the page reads too."""

from .console import spell_out_signs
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
    number,
    percent,
    reworded,
    say,
    template,
    translate,
    uncapitalised,
)
