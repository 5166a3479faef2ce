"""A class's saved answers: a row for each student, and the activities on which most were stuck."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from cardlab.errors import CardlabError
from cardlab.marking.csv_files import as_text, csv_of
from cardlab.marking.download_files import File, contents
from cardlab.marking.students import Student, students_in
from cardlab.practice.activities import Activity
from cardlab.practice.challenges import CHALLENGES
from cardlab.practice.store import FILENAME, Damaged, Entry, Newer, entries_in

Lessons = Mapping[str, Sequence[Activity]]

_WRONG_TRIES_WHEN_STUCK = 3
_MOST_LISTED = 10
_LONGEST_ANSWER = 600


@dataclass(frozen=True)
class Answers:
    """One student's saved answers. `entries` is None if none could be read."""

    student: str
    entries: Mapping[str, Entry] | None
    note: str = ""


def read_class(download: Path) -> list[Answers]:
    """Return the answers of each student in a folder or zip, or raise CardlabError."""
    with students_in(download, is_work=_is_json) as students:
        found = list(map(_answers_of, students))
    if all(each.entries is None for each in found):
        raise CardlabError(
            f"{download} holds no saved answers. {found[0].student}: {found[0].note}"
        )
    return found


def class_csv(found: Sequence[Answers], lessons: Lessons) -> bytes:
    """Return how many activities of each lesson each student has done."""
    columns = {f"{name} (of {len(part)})": [a.name for a in part] for name, part in lessons.items()}
    every = [name for names in columns.values() for name in names]
    columns[f"Done (of {len(every)})"] = every
    columns["Challenges done"] = [each.name for each in CHALLENGES.values()]
    rows = [["Student", *columns, "Done after an answer was shown", "Wrong tries", "Note"]]
    for each in found:
        counts = [""] * (len(columns) + 2)
        if each.entries is not None:
            done = {name for name, entry in each.entries.items() if entry.done}
            own = [entry for name, entry in each.entries.items() if name in every]
            counts = [str(len(done.intersection(names))) for names in columns.values()]
            counts += [
                str(sum(e.done and e.shown for e in own)),
                str(sum(e.wrong_tries for e in own)),
            ]
        rows.append([as_text(each.student), *counts, as_text(each.note)])
    return csv_of(rows, encoding="utf-8-sig")


def class_summary(found: Sequence[Answers], lessons: Lessons) -> str:
    """Return who could not be read, and the activities on which most were stuck."""
    read = [each.entries for each in found if each.entries is not None]
    lines = [f"Read the saved answers of {len(read)} of {len(found)} students."]
    lines += [f"  {each.student}: {each.note}" for each in found if each.note]
    hard = []
    for lesson, activities in lessons.items():
        for name in (activity.name for activity in activities):
            tried = [e for entries in read if (e := entries.get(name)) and (e.tries or e.shown)]
            if stuck := sum(map(_is_stuck, tried)):
                said = f"{name} ({lesson}): {stuck} stuck, of {len(tried)} who tried"
                hard.append((stuck, said + _commonest_first_wrong(tried)))
    if not hard:
        return "\n".join([*lines, "Nobody was stuck on any activity."])
    lines.append(
        "\nWhere most were stuck (not done, done after an answer was shown, "
        f"or {_WRONG_TRIES_WHEN_STUCK} or more wrong tries):"
    )
    hard.sort(key=lambda each: -each[0])
    return "\n".join(lines + [said for _, said in hard[:_MOST_LISTED]])


def _is_json(file: File) -> bool:
    return file.name.lower().endswith(".json")


def _answers_of(student: Student) -> Answers:
    """Return the answers in a student's file, or in the one with most done if there are several."""
    files, note = [], f"There is no {FILENAME}."
    try:
        for file, data in contents(student.files):
            try:
                if _is_json(file) and isinstance(data, bytes):
                    files.append(entries_in(data))
                elif _is_json(file):
                    note = f"{file.own_name}: {data!s}"
            except Damaged:
                note = f"{file.own_name} is damaged, or is not a file of saved answers."
            except Newer:
                note = f"{file.own_name} was written by a newer cardlab."
    except CardlabError as error:
        note = str(error)
    if not files:
        return Answers(student.name, None, note)
    best = max(files, key=lambda entries: sum(entry.done for entry in entries.values()))
    several = f"Of {len(files)} files of answers, the one with most done was read."
    return Answers(student.name, best, several if len(files) > 1 else "")


def _is_stuck(entry: Entry) -> bool:
    return not entry.done or entry.shown or entry.wrong_tries >= _WRONG_TRIES_WHEN_STUCK


def _commonest_first_wrong(tried: Sequence[Entry]) -> str:
    wrong = Counter(entry.first.strip() for entry in tried if entry.wrong_tries and entry.first)
    for answer, students in wrong.most_common(1):
        # A student's text must not be able to steer the terminal.
        text = "".join(c if c.isprintable() or c == "\n" else "?" for c in answer[:_LONGEST_ANSWER])
        return f"\n  The commonest first wrong answer, from {students}:\n{indent(text, '    ')}"
    return ""
