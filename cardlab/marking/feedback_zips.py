"""The zips of feedback that Canvas and Moodle take."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence

from cardlab.marking.grade_sheets import Export
from cardlab.marking.pages import Feedback
from cardlab.marking.platform_names import GROUP_WORD, Platform, name_words
from cardlab.marking.scheme import Marked
from cardlab.marking.sheet_matching import Matches
from cardlab.marking.students import Student

CANVAS_ZIP = "feedback-canvas.zip"
MOODLE_ZIP = "feedback-moodle.zip"


def add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    """Add a file with no date of its own, so that the same feedback makes the same zip."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def for_canvas(student: Student, feedback: Feedback) -> tuple[str, bytes] | None:
    """Return the name and contents of a student's file, if they uploaded one to answer.

    Canvas shows it under the name of the student's own file, so it has to be of that kind.
    """
    files = [feedback.choice.file, *student.files]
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
            add(archive, "feedback.html", feedback.page())
        return f"{stem}.zip", packed.getvalue()
    script, code = feedback.choice.script, ""
    if script and script.cells and not script.is_notebook:
        code = f"\n# Your code follows. Its line 1 is the next line.\n{script.cells[0].text}"
    return f"{stem}.txt", (comments + code).encode("utf-8", "replace")


def for_moodle(
    students: Sequence[Student],
    everyone: Sequence[Marked],
    export: Export | None,
    matches: Matches | None,
) -> Iterator[tuple[str, str]]:
    """Yield the name in the zip, and the page, of each participant whose number is known."""
    for student, marked in zip(students, everyone, strict=True):
        origin = student.origin
        if export and matches and export.platform is Platform.MOODLE:
            participants = [(p.name, p.id) for p in matches.certain.get(student.name, ())]
        elif origin and origin.platform is Platform.MOODLE and origin.id:
            # A group's number may be that of a participant, who would get the group's feedback.
            participants = (
                [] if GROUP_WORD.search(origin.student) else [(origin.student, origin.id)]
            )
        else:
            continue
        for name, id in participants if marked.page else ():
            # Moodle cuts the name at each _, and skips what begins with . or ~
            plain = re.sub(r'[_/\\:*?"<>|\0-\x1f]', " ", name).strip(" .~") or "Participant"
            yield f"{plain}_{id}_assignsubmission_file_/feedback.html", marked.page
