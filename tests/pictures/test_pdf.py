"""The PDF that goes with a picture in a cell. tests/browser gives it to nbconvert."""

import base64
import re
import zlib

import ft_widget as ft


def test_it_is_whole_and_has_the_cards_the_marks_and_the_caption():
    picture = ft.Position.from_deal(27).to_svg("5-2 3", caption="Blå (5♠) \\ 🎉")
    pdf = base64.b64decode(picture._repr_pdf_())
    table = pdf[int(pdf.split()[-2]) :]
    for number, place in enumerate(re.findall(rb"(\d{10}) 00000 n", table), 1):
        assert pdf[int(place) :].startswith(b"%d 0 obj" % number)
    drawing = zlib.decompress(re.search(rb"(?s)stream\n(.*)\nendstream", pdf)[1]).decode()
    words = [bytes.fromhex(it).decode("cp1252") for it in re.findall(r"<(\w*)>", drawing)]
    assert words[-3:] == ["Blå (5", "\xab", ") \\ "]
    assert drawing.count("/Bold") == 40
    assert "0.71 0.14 0.85 RG" in drawing
    assert drawing.split().count("q") == drawing.split().count("Q")
    assert len(pdf) < 3000
