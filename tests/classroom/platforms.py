"""Writes a class's work as each platform's download."""

import io
import re
import unicodedata
import zipfile
from pathlib import Path

PLATFORMS = ("moodle", "moodle-old", "moodle-flat", "canvas", "nbgrader", "plain")

Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write_folder(folder: Path, files: Files) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def canvas_name(student: str) -> str:
    """Åse Nord is nordase."""
    *first, last = student.lower().replace("ø", "o").replace("æ", "ae").split()
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", last + "".join(first)))


def layout(platform: str, work: dict[str, Files]) -> Files:
    """The download's files. On Moodle and Canvas, a student with folders uploads a zip."""
    download = {}
    for place, (student, files) in enumerate(work.items()):
        number = 1001 + place
        uploads = {"my-work.zip": zipped(files)} if any("/" in it for it in files) else files
        if platform == "canvas":
            late, again = "LATE_" * (place % 5 == 4), "-1" * (place % 2 == 0)
            for index, (name, content) in enumerate(uploads.items()):
                stem, dot, ending = name.partition(".")
                prefix = f"{canvas_name(student)}_{late}{number}_{5001 + 100 * place + index}"
                download[f"{prefix}_{stem}{again}{dot}{ending}"] = content
            continue
        prefix = {
            "moodle": f"{student}_{number}_assignsubmission_file/",
            "moodle-old": f"{student}_{number}_assignsubmission_file_/",
            "moodle-flat": f"{student}_{number}_assignsubmission_file_",
            "nbgrader": f"submitted/{student}/week3/",
            "plain": f"{student}/",
        }[platform]
        if platform == "nbgrader":
            files = files | {"timestamp.txt": b"2026-03-02 10:15:00.000000 UTC"}
        own = uploads if platform.startswith("moodle") else files
        download |= {prefix + name: content for name, content in own.items()}
    return download


def write_download(platform: str, work: dict[str, Files], path: Path) -> Path:
    """Write `work`, which has each student's files by name. A path ending in .zip gets a zip."""
    if path.suffix != ".zip":
        return write_folder(path, layout(platform, work))
    path.write_bytes(zipped(layout(platform, work)))
    return path
