"""Marking a class: from a download to marks.csv, a page for each student, and an index."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from cardlab.checking.assignment import Assignment
from cardlab.errors import CardlabError
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.saving import save
from cardlab.handin.tasks import SECONDS, Job, Result, job_for
from cardlab.marking import pages
from cardlab.marking.choosing import Choice, assignment_of_class, choose
from cardlab.marking.downloads import Student, students_in
from cardlab.marking.pages import Row
from cardlab.marking.processes import Pool, cores
from cardlab.marking.submission import unmarkable, weights_for


@dataclass(frozen=True)
class Graded:
    """A class's results. A row has no marks if its student was not reached."""

    assignment: Assignment
    rows: list[Row]
    backup: Path | None  # of an earlier marks.csv


def grade(
    download: Path,
    out: Path,
    assignment: Assignment | None = None,
    weights: Iterable[str] = (),
    seconds: float = SECONDS,
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Graded:
    """Mark every student in download, and write the results in out. Ctrl-C ends it early."""
    if out.resolve() == download.resolve():
        raise CardlabError("The results need a folder of their own, apart from the submissions.")
    if out.exists() and not out.is_dir():
        raise CardlabError(f"{out} is a file. Name a folder for the results.")
    with students_in(download, skip=out) as students:
        size = min(workers or cores(), len(students))
        with Pool(size, warm=len(students) > 2 * size) as pool:
            progress(0, len(students))
            assignment = assignment or assignment_of_class(students)
            highest = weights_for(assignment, weights)
            (out / "feedback").mkdir(parents=True, exist_ok=True)
            rows = [Row(student.name) for student in students]
            names = list(_page_names(student.name for student in students))
            results = _results(students, assignment, pool, 2 * size, seconds)
            try:
                for done, (at, choice, found) in enumerate(results, 1):
                    name = students[at].name
                    if isinstance(found, Exception):
                        rows[at] = Row(name, flags=(f"Not marked: {found!r}",))
                    else:
                        page = pages.feedback(name, choice, found, highest)
                        (out / names[at]).write_text(page, "utf-8", "replace")
                        rows[at] = pages.row(name, names[at], choice, found, highest)
                    progress(done, len(students))
            except KeyboardInterrupt:
                pass
            finally:
                backup = save(out / "marks.csv", _marks_csv(rows, highest))
    pages.write_index(out, assignment, rows, highest)
    return Graded(assignment, rows, backup)


def _results(
    students: Sequence[Student], assignment: Assignment, pool: Pool, ahead: int, seconds: float
) -> Iterator[tuple[int, Choice, Findings | Exception]]:
    """Yield each student's place and findings as they finish.

    If the marking itself fails on one student, that is yielded, and the others are still marked.
    """
    running: dict[Future[dict[str, Result]], tuple[int, Choice, Job]] = {}
    for at, student in enumerate(students):
        try:
            choice = choose(student, assignment)
            if choice.script is None:
                yield at, choice, unmarkable(assignment, choice.flags[0])
            else:
                job = job_for(choice.script, assignment, seconds)
                running[pool.submit(job)] = at, choice, job
        except Exception as error:
            yield at, Choice("", None), error
        # Only a few submissions are held at a time, so memory does not grow with the class.
        while len(running) > (ahead if at + 1 < len(students) else 0):
            # On Windows, a wait with no time limit does not notice Ctrl-C.
            for future in wait(running, 0.5, FIRST_COMPLETED).done:
                place, choice, job = running.pop(future)
                try:
                    yield place, choice, findings_of(job, future.result())
                except Exception as error:
                    yield place, choice, error


def _page_names(students: Iterable[str]) -> Iterator[str]:
    """Yield a file name for each student that is safe and distinct on every system."""
    taken = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
    for student in students:
        stem = re.sub(r"[^\w-]+", "_", student).strip("_-")[:60] or "student"
        tries = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(name for name in tries if name.casefold() not in taken)
        taken.add(name.casefold())
        yield f"feedback/{name}.html"


def _marks_csv(rows: Sequence[Row], weights: Mapping[str, float]) -> bytes:
    """Return the marks in the form that MarkUs takes as an upload."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["Group name", *weights])
    table.writerow(["", *map(pages.number, weights.values())])
    for row in rows:
        # A spreadsheet would run a name such as =1+1 as a formula.
        name = f"'{row.name}" if re.match(r"\s*[=+\-@]", row.name) else row.name
        table.writerow([name, *(pages.number(row.marks[f]) if row.marks else "" for f in weights)])
    return text.getvalue().encode()
