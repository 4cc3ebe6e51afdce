"""Class lists as spreadsheets and platforms save them, and whose work is whose."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.classroom.class_list import Aliases, ClassList, take_roll
from ft_widget.classroom.names import numbered
from tests.classroom.platforms import PLATFORMS, write_download, write_folder, zipped

NAMES = ["Åse Nord", "Bjørn Olav Sæther"]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (77)
    Points Possible,,,,,8
"Nord, Åse",7,,ase@school.example,3A,
"Nord, Åse",8,,ase2@school.example,3A,
"Student, Test",9,,0a1b,3A,
"""


def saved(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    return path


def roll_of(tmp_path, files, students):
    """Each file holds its own name."""
    (path := tmp_path / "class.zip").write_bytes(zipped({it: it.encode() for it in files}))
    return take_roll(path, students)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Åse Nord\nBjørn Olav Sæther",
        "Navn\r\n Åse  Nord \r\n\r\nBjørn Olav Sæther\r\n",
        "Klasse 3A;;\n;;\nNr;Etternavn;Fornavn\n1;Nord;Åse\n2;Sæther;Bjørn Olav\n;;\n",
        "sep=;\nElev;Klasse\nÅse Nord;3A\nBjørn Olav Sæther;3A",
        "# 3A\nÅse Nord,\nBjørn Olav Sæther,\n-,\nTotal,",
        "Åse\tNord\nBjørn Olav\tSæther",
        "1;Åse Nord;Bergen\n2;Bjørn Olav Sæther;Voss",
        "Åse Nord, ase@school.example\nBjørn Olav Sæther, bos@school.example",
        '"First name",Surname,"ID number"\nÅse,Nord,\n"Bjørn Olav",Sæther,',
        'Identifier,"Full name"\n"Participant 7","Åse Nord"\n"Participant 8","Bjørn Olav Sæther"',
        "assignment,student_id,last_name,first_name\n"
        "week2,s1,Nord,Åse\nweek3,s1,Nord,Åse\nweek2,s2,Sæther,Bjørn Olav",
    ],
)
def test_a_list_is_read_however_it_was_saved(tmp_path, text, encoding):
    assert ClassList(saved(tmp_path, text, encoding)).names == NAMES


@pytest.mark.parametrize("header", ["", "Navn\n"])
@pytest.mark.parametrize("form", ["{}\n", '"{}"\n', "{};3A\n"])
def test_a_surname_may_come_first(tmp_path, header, form):
    names = ["Nord, Åse", "Sæther, Bjørn Olav"]
    assert ClassList(saved(tmp_path, header + "".join(map(form.format, names)))).names == names


@pytest.mark.parametrize("listed", [NAMES, ["NORD, A\u030ase", "Sæther Bjørn-Olav"]])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_work_gets_the_listed_names(tmp_path, platform, listed):
    work = {name: {"a.ft": name.encode()} for name in [*NAMES, "guest"]}
    path = write_download(platform, work, tmp_path / "class.zip")
    roll, names = take_roll(path, [*listed, "Ida Li"]), ClassList(listed).names
    found = {
        name: next(it.path.rglob("a.ft")).read_bytes() for name, it in roll.submissions.items()
    }
    assert [found[name].decode() for name in names] == NAMES
    assert (roll.missing, roll.unmatched, roll.unsure) == (["Ida Li"], ["guest"], {})
    # The names agree, whichever of the grades and the tournament had the list.
    unlisted = take_roll(path)
    for name, submission in roll.submissions.items():
        assert Aliases(roll).student_of(submission.student) == name
        assert Aliases(unlisted).student_of(name) == submission.student
    assert Aliases(roll).student_of("cautious") is None


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["nordase_7_1_a.ft"], ["Åse Nord", "Ase Nord"]),
        (["nordase_7_1_a.ft", "nordase_8_2_a.ft"], ["Åse Nord"]),
        (["Åse Nord_7_assignsubmission_file/a.ft"], ["Åse Nord", "Åse Nord"]),
    ],
)
def test_an_uncertain_match_is_never_guessed(tmp_path, files, students):
    roll = roll_of(tmp_path, files, students)
    assert roll.unmatched == list(roll.submissions)
    assert roll.unsure == dict.fromkeys(ClassList(students).names, roll.unmatched)
    assert not roll.missing
    assert not set(roll.unsure) & set(roll.unmatched)


def test_accents_tell_names_apart_where_canvas_keeps_them(tmp_path):
    roll = roll_of(tmp_path, ["nordase_7_1_a.ft", "nordåse_8_2_a.ft"], ["Åse Nord", "Ase Nord"])
    assert {name: it.id for name, it in roll.submissions.items()} == {
        "Ase Nord": "7",
        "Åse Nord": "8",
    }
    assert Aliases(roll).student_of("åsenord") is None


def test_canvass_numbers_tell_namesakes_apart(tmp_path):
    roll = roll_of(tmp_path, ["nordase_8_1_a.ft"], saved(tmp_path, CANVAS))
    assert (list(roll.submissions), roll.missing) == (["Nord, Åse (2)"], ["Nord, Åse"])


def test_a_teachers_own_numbers_are_not_the_platforms(tmp_path):
    students = saved(tmp_path, "ID,Name\n7,Ida Li\n8,Åse Nord")
    assert list(roll_of(tmp_path, ["nordase_7_1_a.ft"], students).submissions) == ["Åse Nord"]


def test_nbgraders_folders_are_found_by_login(tmp_path):
    students = saved(tmp_path, "Name,Username,Email\nÅse Nord,S1,\nIda Li,,ida@school.example")
    roll = roll_of(tmp_path, ["submitted/s1/week3/a.ft", "submitted/ida/week3/a.ft"], students)
    assert list(roll.submissions) == ["Ida Li", "Åse Nord"]


def test_any_file_with_a_students_name_is_something_handed_in(tmp_path):
    files = dict.fromkeys(["li.pdf", "mo.pdf", "mo/a.ft", "marks.csv"], b"")
    roll = take_roll(folder := write_folder(tmp_path, files), ["Li", "Mo"])
    paths = {name: it.path for name, it in roll.submissions.items()}
    assert (paths, roll.unmatched) == ({"Li": folder / "li.pdf", "Mo": folder / "mo"}, [])


@given(st.lists(st.sampled_from(["a", "b", "a (2)", "a (3)", "a (2) (2)"])))
def test_numbered_names_are_distinct(names):
    assert len(set(given := numbered(names))) == len(names)
    assert set(names) <= set(given)


def test_a_bad_list_is_refused_by_cause(tmp_path):
    write_folder(tmp_path, {"a.xlsx": zipped({"a": b""}), "a.csv": b"Name\n", "b.csv": bytes(6**9)})
    for students, cause in [
        ("Åse Nord", "There is no file"),
        (tmp_path / "a.xlsx", "Save the class list as CSV"),
        (tmp_path / "a.csv", "no names"),
        (tmp_path / "b.csv", "larger than 5 MB"),
        ([], "no names"),
        (["Åse", None], "must be text"),
        (30, "a list of names"),
    ]:
        with pytest.raises(ft.GameError, match=cause):
            ClassList(students)


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Åse Nord", "Bjørn Vik", "Kåre Li"])
def test_a_list_in_an_old_encoding_is_refused_and_not_garbled(tmp_path, encoding, name):
    (tmp_path / "a.csv").write_text(f"Navn\n{name}\n", encoding)
    with pytest.raises(ft.GameError, match="Save the class list as CSV UTF-8"):
        ClassList(tmp_path / "a.csv")


@pytest.mark.parametrize("form", ["100{}.0", '"1,00{}"', "1\xa000{}"])
def test_namesakes_are_told_apart_by_numbers_that_a_spreadsheet_has_formatted(tmp_path, form):
    rows = (f'"Nord, Åse",{form.format(it)},s{it}\n' for it in (7, 8))
    students = saved(tmp_path, "Student,ID,SIS User ID\n" + "".join(rows))
    roll = roll_of(tmp_path, ["nordase_1008_1_a.py"], students)
    assert (list(roll.submissions), roll.missing) == (["Nord, Åse (2)"], ["Nord, Åse"])
