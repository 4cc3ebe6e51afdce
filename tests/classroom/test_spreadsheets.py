"""Excel files, as another library reads them, and the order of names."""

import sys

import openpyxl
import pytest

import ft_widget as ft
from ft_widget.classroom.names import name_key
from ft_widget.classroom.spreadsheets import write_excel


def test_text_stays_text_and_numbers_stay_whole(tmp_path):
    texts = ["=1+1", "{=A1}", "https://school.example", "007", "<r>&</r>", "Åse"]
    numbers = [10**15 - 1, 0.5, True, None]
    write_excel({"Games": [texts, numbers, [10**15 + 1]]}, path := tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(path)["Games"]
    assert [(it.value, it.data_type, it.hyperlink) for it in sheet[1]] == [
        (it, "s", None) for it in texts
    ]
    assert [it.value for it in sheet[2][:4]] == numbers
    assert (sheet["A2"].number_format, sheet["A3"].value) == ("0", "1000000000000001")
    assert sheet.column_dimensions["A"].width > 15


def test_what_is_lacking_is_named(tmp_path, monkeypatch):
    with pytest.raises(ft.GameError, match=r"must end in \.xlsx"):
        write_excel({}, tmp_path / "a.csv")
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    with pytest.raises(ImportError, match=r"ft_widget\[excel\]"):
        write_excel({}, tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("nb", "Ada bo Émile Eva s2 s10 Sy Sæ Zoe Ærle Örjan Øystein A\u030age Åse"),
        ("en", "Ada Ærle A\u030age Åse bo Émile Eva Örjan Øystein s2 s10 Sæ Sy Zoe"),
    ],
)
def test_names_are_sorted_as_the_language_sorts_them(language, names):
    assert sorted(set(names.split()), key=lambda it: name_key(it, language)) == names.split()
