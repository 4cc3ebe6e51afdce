"""Printing where the output has no suit signs, as redirected output on Windows has not."""

import codecs
import io
import sys

_HANDLER = "ft_widget.letters"
_LETTERS = dict(zip("♣♠♥♦−–→✓✗▁▂▃▄▅▆▇█", "CSHD-->+x12345678", strict=True))


def spell_out_signs() -> None:
    """Have `print` write 5S for 5♠, but only where it would raise."""
    output = sys.stdout
    if isinstance(output, io.TextIOWrapper) and output.errors in ("strict", "surrogateescape"):
        try:
            "♠".encode(output.encoding)
        except UnicodeEncodeError:
            codecs.register_error(_HANDLER, _spelt)
            output.reconfigure(errors=_HANDLER)


def _spelt(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    if "\udc80" <= sign <= "\udcff":  # a byte that came from the system goes back as it was
        return sign.encode("ascii", "surrogateescape"), error.start + 1
    return _LETTERS.get(sign) or ascii(sign)[1:-1], error.start + 1
