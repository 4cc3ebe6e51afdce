"""Finding each student's files in a download, and unpacking them within limits."""

import gc
import io
import tempfile
import unicodedata
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.classroom import archives, downloads
from ft_widget.classroom.archives import Size
from ft_widget.classroom.downloads import read_download
from ft_widget.classroom.owners import CODE
from ft_widget.texts import translate
from tests.classroom.platforms import (
    PLATFORMS,
    canvas_name,
    layout,
    write_download,
    write_folder,
    zipped,
)

WORK = {
    "Åse Nord": {"my-work/a.ft": b"a", "my-work/b.ft": b"b"},
    "Bjørn Li": {"strategy.py": b"s", "helpers.py": b"h"},
    "Cato Ås": {"strategy.ipynb": b"n", "helpers.py": b"c"},
}
NFD = unicodedata.normalize("NFD", "Åse")


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / ".temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def files_of(submission):
    paths = (it for it in submission.path.rglob("*") if it.is_file() and it.suffix != ".zip")
    return {it.relative_to(submission.path).as_posix(): it.read_bytes() for it in paths}


def read(tmp_path, files, form="class.zip"):
    path = write_folder(tmp_path, {form: zipped(files)}) / form if ".zip" in form else None
    return {it.student: it for it in read_download(path or write_folder(tmp_path / form, files))}


def as_zip(files):
    return {"week 3.zip": zipped(files)}


def in_folder(files):
    return {f"week 3/{name}": content for name, content in files.items()}


@pytest.mark.parametrize("wrap", [dict, as_zip, in_folder, lambda it: as_zip(in_folder(it))])
@pytest.mark.parametrize("form", ["class", "class.zip"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_each_student_gets_their_own_files(tmp_path, platform, form, wrap):
    found = read(tmp_path, wrap(layout(platform, WORK)), form)
    assert len(found) == len(WORK)
    for student, files in WORK.items():
        submission = found[canvas_name(student) if platform == "canvas" else student]
        own = {name.removeprefix("week3/"): it for name, it in files_of(submission).items()}
        own.pop("timestamp.txt", None)
        assert (own, submission.unreadable) == (files, {})
        assert submission.from_platform == (platform != "plain")


@pytest.mark.parametrize(
    ("name", "student", "file"),
    [
        ("nordåse_LATE_7_51_my-work-12.ft", "nordåse", "my-work.ft"),
        ("nordase_late_7_51_deal-4502.ft", "nordase", "deal-4502.ft"),
        ("nordase_7_51_1_2_a-1.ft.txt", "nordase", "1_2_a.ft.txt"),
        ("nordase_7_51_a-123e4567-e89b-42d3-a456-426614174000.py", "nordase", "a.py"),
        ("nordase_7_text.html", "nordase", "text.html"),
        ("LATE_anon_x7Kq2_51_a.py", "anon_x7Kq2", "a.py"),
        ("Participant_7_assignsubmission_file_a_b.py", "Participant", "a_b.py"),
        ("Group 1_7_assignsubmission_onlinetext/onlinetext.html", "Group 1", "onlinetext.html"),
        ("Default group_assignsubmission_file/a-1.py", "Default group", "a-1.py"),
    ],
)
def test_the_platforms_other_names(tmp_path, name, student, file):
    assert files_of(read(tmp_path, {name: b""})[student]) == {file: b""}


def test_a_number_in_a_name_on_canvas_may_be_the_students_own(tmp_path):
    names = "part-1.py", "part-2.py", "weights-2.json"
    found = read(tmp_path, {f"li_7_5{at}_{it}": b"" for at, it in enumerate(names)})
    assert set(files_of(found["li"])) == {*names, "weights.json"}


def test_one_name_like_canvass_does_not_make_a_plain_folder_canvass(tmp_path):
    assert list(read(tmp_path, {"bot_2_3_last.py": b"", "li.py": b""})) == ["bot_2_3_last", "li"]


def test_namesakes_stay_apart(tmp_path):
    moodle = {f"Åse_{it}_assignsubmission_file/a.ft": b"" for it in (7, 8)}
    assert list(read(tmp_path, moodle)) == ["Åse [7]", "Åse [8]"]
    found = read(tmp_path, {"Åse/a.ft": b"1", f"{NFD}/a.ft": b"2", "li.py": b"", "li.ipynb": b""})
    assert list(found) == ["Åse", "Åse (2)", "li.ipynb", "li.py"]
    assert files_of(found["Åse"]) != files_of(found["Åse (2)"])


def test_a_plain_folder_is_left_where_it_is(tmp_path, temporary):
    files = {"Åse/a.ft": b"", "li.py": b"", "li.pdf": b"", "mo.ft": b"", ".git/a": b""}
    folder = write_folder(tmp_path / "class", files)
    found = {it.student: it.path for it in read_download(folder, CODE)}
    assert found == {"Åse": folder / "Åse", "li": folder / "li.py"}
    assert not list(temporary.iterdir())


def test_loose_files_in_a_zip_stay_beside_what_they_share(tmp_path):
    found = read(tmp_path, {"li.py": b"", "mo.py": b"", "weights.json": b"1"})
    assert list(found) == ["li", "mo"]
    assert found["li"].path.with_name("weights.json").read_bytes() == b"1"


@pytest.mark.parametrize(
    "inside", [["my-work/a.ft", "course/a.ft"], ["a.ft", "b.ft"], ["strategy.py", "helpers.py"]]
)
def test_a_class_may_have_one_student(tmp_path, inside):
    assert list(read(tmp_path, {f"Åse/{it}": b"" for it in inside}, "class")) == ["Åse"]
    assert list(read(tmp_path, {"Åse.zip": zipped({f"Åse/{it}": b"" for it in inside})})) == ["Åse"]


def test_a_download_is_found_among_the_teachers_things(tmp_path):
    canvas = layout("canvas", WORK)
    files = in_folder(canvas) | as_zip(canvas) | {"grade.ipynb": b"", "late/a.ft": b""}
    assert list(read(tmp_path, files, "a")) == ["ascato", "grade", "late", "libjorn", "nordase"]
    files = {"submissions/li/a.ft": b"", "submissions/mo/a.ft": b"", "grade.ipynb": b""}
    assert list(read(tmp_path, files, "b")) == ["grade", "li", "mo"]


def test_a_star_picks_one_of_nbgraders_assignments(tmp_path):
    files = ["submitted/s1/week2/a.py", "submitted/s1/week3/b.py", "submitted/s2/week2/a.py"]
    course = write_folder(tmp_path / "course", dict.fromkeys([*files, "source/week3/a.py"], b""))
    assert [it.student for it in read_download(course)] == ["s1", "s2"]
    (only,) = read_download(course / "submitted/*/week3")
    assert (only.student, files_of(only)) == ("s1", {"b.py": b""})


def test_a_zip_that_is_unpacked_already_adds_nothing(tmp_path):
    inner = zipped({"my-work/a.ft": b"1"})
    files = {"li/my-work.zip": inner, "li/my-work/a.ft": b"1", "mo.zip": inner}
    found = read(tmp_path, files | {"mo/my-work/a.ft": b"2"}, "class")
    assert list(found) == ["li", "mo"]
    assert files_of(found["li"]) == {"my-work/a.ft": b"1"}
    assert sorted(files_of(found["mo"]).values()) == [b"1", b"2"]


@pytest.mark.parametrize("name", ["Bjørn Å".encode("cp850"), f"Bjørn {NFD[:2]}".encode()])
def test_names_as_windows_and_macos_write_them(tmp_path, name):
    stand_in = "x" * len(name)
    litter = ["__MACOSX/li/._a.ft", "li/._a.ft", "li/.DS_Store", "li/.ipynb_checkpoints/a.py"]
    files = dict.fromkeys([f"{stand_in}\\{stand_in}.ft", "li/pack/__init__.py", *litter], b"")
    (path := tmp_path / "class.zip").write_bytes(zipped(files).replace(stand_in.encode(), name))
    assert {it.student: list(files_of(it)) for it in read_download(path)} == {
        "Bjørn Å": ["Bjørn Å.ft"],
        "li": ["pack/__init__.py"],
    }


def test_nothing_is_written_outside_the_students_folder(tmp_path, temporary):
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
        link = zipfile.ZipInfo("link")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(tmp_path))
        for name in "../../../a.ft", f"{tmp_path}/b.ft", "..\\..\\c.ft", "C:/d.ft", "link/e.ft":
            archive.writestr(name, "")
    found = read(tmp_path, {"li.zip": inner.getvalue(), "../mo/a.ft": b""})
    written = {it for it in tmp_path.rglob("*.ft") if found["mo"].path not in it.parents}
    assert {it.name for it in written} >= {"a.ft", "b.ft", "c.ft", "d.ft"}
    assert all(found["li"].path in it.parents for it in written)
    assert not any(it.is_symlink() for it in temporary.rglob("*"))


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.ft": b""})


def encrypted():
    data = bytearray(zipped({"a.ft": b"secret"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.7z", b"7z", "only ordinary zip"),
        ("a.7z.001", b"", "only ordinary zip"),
        ("a.tar.gz", b"", "only ordinary zip"),
        ("a.zip", zipped({"a.ft": b"moves"})[:-9], "damaged"),
        ("a.zip", encrypted(), "password"),
        ("a.zip", nested(4), "more than 3 zip files"),
        ("a.zip", zipped({"a/" * 2000 + "a.ft": b""}), "30 folders"),
        ("a.zip", zipped({"a" * 300 + ".ft": b""}), "the system says"),
        ("a.zip", zipped({"a.ft": bytes(2_000_000)}), "larger than 1 MB"),
        ("a.zip", zipped({f"{it}.ft": b"" for it in range(101)}), "more than 100 files"),
        ("a.ft", bytes(2_000_000), "larger than 1 MB"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_one_students_bad_archive_stops_nobody(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(archives, "STUDENT_LIMIT", Size(1, 100))
    found = read(tmp_path, layout("moodle", {"Li": {name: content}, "Mo": {"a.zip": nested(3)}}))
    (said,) = found["Li"].unreadable.values()
    assert cause in said
    assert translate(said, "nb") != said
    assert not list(found["Li"].path.rglob("*.ft"))
    assert (list(files_of(found["Mo"])), found["Mo"].unreadable) == (["a.ft"], {})


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.integers(0, 219), st.integers(0, 255), min_size=1, max_size=4))
def test_a_damaged_zip_gives_whole_files_or_none(tmp_path, damage):
    data = bytearray(zipped({"work/a.ft": b"1-2 3-4", "work/b.ft": b"1-2 3-4"}))
    for place, byte in damage.items():
        data[place] = byte
    found = read(tmp_path, layout("moodle", {"Li": {"a.zip": bytes(data)}}))
    assert set(files_of(found["Li"]).values()) <= {b"1-2 3-4", b""}


def test_a_download_past_the_limit_is_refused_and_leaves_nothing(tmp_path, temporary, monkeypatch):
    monkeypatch.setattr(downloads, "DOWNLOAD_LIMIT", Size(1, 100))
    large = {"a.ft": bytes(600_000)}
    for files in large, {"a.zip": zipped(large)}:
        with pytest.raises(
            ft.GameError, match=r"class\.zip cannot be read: it is larger than 1 MB"
        ):
            read(tmp_path, layout("moodle", {"Li": files, "Mo": files}))
    gc.collect()
    assert not list(temporary.iterdir())


def test_the_temporary_folder_goes_with_the_last_submission(tmp_path, temporary):
    last = read_download(write_download("canvas", WORK, tmp_path / "class.zip"))[-1]
    assert files_of(last)
    del last
    gc.collect()
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("name", "cause"),
    [("none", "no folder or zip"), ("a.zip", "damaged"), ("a.rar", "only ordinary")],
)
def test_a_bad_download_is_refused_by_cause(tmp_path, name, cause):
    write_folder(tmp_path, {"a.zip": b"", "a.rar": b""})
    with pytest.raises(ft.GameError, match=cause):
        read_download(tmp_path / name)
