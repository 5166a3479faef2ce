"""The zips of feedback that Canvas and Moodle take."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardlab.marking.feedback_page import Feedback
from cardlab.marking.grade_sheets import GradeSheet
from cardlab.marking.platform_names import GROUP_WORD, Platform, name_words
from cardlab.marking.sheet_matching import Matches
from cardlab.marking.students import Student

CANVAS_ZIP = "feedback-canvas.zip"
MOODLE_ZIP = "feedback-moodle.zip"


@contextmanager
def writing(path: Path) -> Iterator[Callable[[str, bytes], None]]:
    """Yield a way to add a file to a new zip, which is kept only if one is added."""
    with zipfile.ZipFile(path, "w") as archive:
        yield lambda name, data: _add(archive, name, data)
    if not archive.namelist():
        path.unlink()


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    """Add a file with no date of its own, so that the same feedback makes the same zip."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def for_canvas(feedback: Feedback) -> tuple[str, bytes] | None:
    """Return the name and contents of a student's file, if they uploaded one to answer.

    Canvas shows it under the name of the student's own file, so it has to be of that kind.
    """
    files = [feedback.choice.file, *feedback.student.files]
    origin = next((f.origin for f in files if f and f.origin and f.origin.file_id), None)
    if origin is None:
        return None
    # Canvas takes the first two numbers between underscores for the ids, so a name must have none.
    who = "".join(name_words(origin.student))
    who = who if who.strip("0123456789") else f"group{who}"
    stem, own = f"{who}_{origin.id}_{origin.file_id}_feedback", origin.own_name.lower()
    lines = re.sub(r"[\0-\x08\x0b-\x1f]", " ", feedback.text()).splitlines()
    comments = "".join(f"# {line}".rstrip() + "\n" for line in lines)
    if own.endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": comments}
        book = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return f"{stem}.ipynb", json.dumps(book, ensure_ascii=False, indent=1).encode()
    if own.endswith(".zip"):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            _add(archive, "feedback.html", feedback.page())
        return f"{stem}.zip", packed.getvalue()
    script, code = feedback.choice.script, ""
    if script and script.cells and not script.is_notebook:
        code = f"\n# Your code follows. Its line 1 is the next line.\n{script.cells[-1].text}"
    return f"{stem}.txt", (comments + code).encode("utf-8", "replace")


def for_moodle(
    students: Sequence[Student], sheet: GradeSheet | None, matches: Matches | None
) -> tuple[dict[str, list[str]], list[str]]:
    """Return the names that each student's page takes in the zip, and what to tell the instructor.

    Moodle gives a page to the participant with its number, and a group's number may be the same.
    """
    if sheet and matches and sheet.platform is Platform.MOODLE:
        rows = matches.certain.items()
        return {name: [_moodle_name(p.name, p.id) for p in people] for name, people in rows}, []
    folders = {s.name: o for s in students if (o := s.origin) and o.platform is Platform.MOODLE}
    if not folders:
        return {}, []
    advice = "Give Moodle's grading worksheet with --gradebook, which says who is in each group."
    if any(_may_be_a_group(origin.student) or not origin.id for origin in folders.values()):
        return {}, [f"There is no {MOODLE_ZIP}, since the folders may be those of groups. {advice}"]
    warning = f"If students handed in as groups, do not upload this {MOODLE_ZIP}. {advice}"
    return {name: [_moodle_name(o.student, o.id)] for name, o in folders.items()}, [warning]


def _may_be_a_group(name: str) -> bool:
    return " " not in name or bool(re.search(r"\d", name) or GROUP_WORD.search(name))


def _moodle_name(name: str, id: str) -> str:
    # Moodle cuts the name at each _, and skips what begins with . or ~
    plain = re.sub(r'[_/\\:*?"<>|\0-\x1f]', " ", name).strip(" .~") or "Participant"
    return f"{plain}_{id}_assignsubmission_file_/feedback.html"
