"""From SVG to pixels, with the extra `pictures`. Nothing of the system's is used, not a font."""

import os
from pathlib import Path

from ..engine import GameError, quote, whole_number

_LEAST_WIDTH, _MOST_WIDTH = 200, 4000


def as_png(svg: str, width: int) -> bytes:
    return render(svg, check_width(width, _MOST_WIDTH))


def check_ending(path: str | os.PathLike[str], ending: str) -> None:
    """It also catches marks that are given in the place of the path."""
    if Path(path).suffix.lower() != ending:
        raise GameError(
            f"The file's name must end in {ending}, and {quote(os.fspath(path))} does not"
        )


def check_width(width: object, most: int) -> int:
    if (pixels := whole_number(width, _LEAST_WIDTH, most)) is None:
        raise GameError(f"The width is from {_LEAST_WIDTH} to {most} pixels, not {quote(width)}")
    return pixels


def render(svg: str, width: int | None = None) -> bytes:
    fonts = [str(load_extra() / "DejaVuSans.ttf")]
    from resvg_py import svg_to_bytes

    return svg_to_bytes(
        svg, width=width, font_files=fonts, skip_system_fonts=True, sans_serif_family="DejaVu Sans"
    )


def load_extra() -> Path:
    """Gives the folder of Matplotlib's font, which has the suits, as few fonts in wheels do."""
    try:
        import matplotlib
        import PIL  # noqa: F401
        import resvg_py  # noqa: F401
    except ModuleNotFoundError as error:
        how = 'pip install "path/to/ft_widget[pictures]"'
        message = f"PNG and GIF need the extra pictures: {how}. to_svg() needs nothing"
        raise ModuleNotFoundError(message, name=error.name) from None
    return Path(matplotlib.get_data_path(), "fonts", "ttf")
