"""Marking a class: from a download to its marks, a page for each student, and an index."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path

from cardlab.checking.assignment import Assignment
from cardlab.checking.report import Report
from cardlab.errors import CardlabError
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.saving import save
from cardlab.handin.tasks import SECONDS, Job, TaskResult, job_for
from cardlab.marking import adjustments, feedback_zips, gradebook, pages
from cardlab.marking.adjustments import Adjustment, read_adjustments, start_adjustments
from cardlab.marking.csv_files import as_text, csv_of, number
from cardlab.marking.file_choice import ChosenFile, assignment_of_class, choose
from cardlab.marking.flags import flags_for, mistake_in
from cardlab.marking.grade_sheets import Export
from cardlab.marking.gradebook import Gradebook
from cardlab.marking.lesson_pages import write_lessons
from cardlab.marking.results_folder import ResultsFolder
from cardlab.marking.scheme import Marked, Scheme, scheme_for
from cardlab.marking.sheet_matching import match
from cardlab.marking.students import Student, students_in
from cardlab.marking.worker_pool import Pool, cores


@dataclass(frozen=True)
class Graded:
    """A class's results."""

    scheme: Scheme
    everyone: Sequence[Marked]
    gradebook: Gradebook | None
    uploads: Sequence[str]  # the files in the results that a platform takes
    backup: Path | None  # of an earlier marks.csv
    kept: Sequence[Path]  # the files that were moved out of the way


def grade(
    download: Path,
    out: Path,
    assignment: Assignment | None = None,
    weights: Iterable[str] = (),
    seconds: float = SECONDS,
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    by_hand: Iterable[str] = (),
    export: Export | None = None,
    stopped: Callable[[], bool] = lambda: False,
    pool: Pool | None = None,
) -> Graded:
    """Mark every student in download, and write the results in out.

    Once `stopped`, it writes what is finished. Whatever is refused is refused before anything is
    marked or written. A `pool` that has been started early is used, and closed.
    """
    if out.resolve() == download.resolve():
        raise CardlabError("The results need a folder of their own, apart from the submissions.")
    results = ResultsFolder(out)
    with ExitStack() as stack:
        students = stack.enter_context(students_in(download, skip=out))
        names, size = [student.name for student in students], min(workers or cores(), len(students))
        pool = stack.enter_context(pool or Pool())
        pool.prepare(size, len(students))
        progress(0, len(students))
        scheme = scheme_for(assignment or assignment_of_class(students), weights, by_hand)
        adjusted = read_adjustments(out / adjustments.FILENAME, names, scheme)
        if stopped():
            raise CardlabError("Stopped before the marking began. Nothing was changed.")

        (out / "feedback").mkdir(parents=True, exist_ok=True)
        start_adjustments(out / adjustments.FILENAME, names, scheme)
        everyone, page_names = [Marked(name) for name in names], list(_page_names(names))
        judged = _judged(students, scheme.assignment, pool, 2 * size, seconds, stopped)
        first = list(islice(judged, 1))  # the workers are now busy, and need not wait for this
        lessons = write_lessons(results, scheme.assignment)
        with _zip(results, feedback_zips.CANVAS_ZIP) as to_canvas:
            for done, (at, choice, found) in enumerate(chain(first, judged), 1):
                student = students[at]
                if isinstance(found, Exception):
                    everyone[at] = Marked(student.name, flags=(f"Not marked: {found!r}",))
                else:
                    said = adjusted.get(student.name, [])
                    feedback = _feedback(student, page_names[at], choice, found, said, scheme)
                    results.write(page_names[at], feedback.page())
                    if answer := feedback_zips.for_canvas(student, feedback):
                        to_canvas(*answer)
                    everyone[at] = feedback.marked
                progress(done, len(students))
    return _summed_up(results, scheme, students, everyone, export, lessons)


def _judged(
    students: Sequence[Student],
    assignment: Assignment,
    pool: Pool,
    ahead: int,
    seconds: float,
    stopped: Callable[[], bool],
) -> Iterator[tuple[int, ChosenFile, Findings | Exception]]:
    """Yield each student's place and findings as they finish, until stopped.

    If the marking itself fails on one student, that is yielded, and the others are still marked.
    """
    running: dict[Future[dict[str, TaskResult]], tuple[int, ChosenFile, Job]] = {}
    for at, student in enumerate(students):
        if stopped():
            return
        try:
            choice = choose(student, assignment)
            if choice.script:
                job = job_for(choice.script, choice.assignment, seconds)
                running[pool.submit(job)] = at, choice, job
            else:
                yield at, choice, _nothing_found(choice)
        except Exception as error:
            yield at, ChosenFile(assignment), error
        # Only a few submissions are held at a time, so memory does not grow with the class.
        while len(running) > (ahead if at + 1 < len(students) else 0) and not stopped():
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                place, choice, job = running.pop(future)
                try:
                    yield place, choice, findings_of(job, future.result())
                except Exception as error:
                    yield place, choice, error


def _nothing_found(choice: ChosenFile) -> Findings:
    reports = {
        name: Report.unrunnable(exercise, "not_attempted", "There was nothing to mark.")
        for name, exercise in choice.assignment.exercises.items()
    }
    return Findings(choice.assignment, reports, choice.flags)


def _feedback(
    student: Student,
    page: str,
    choice: ChosenFile,
    found: Findings,
    said: Sequence[Adjustment],
    scheme: Scheme,
) -> pages.Feedback:
    criteria = pages.criteria_of(found, said, scheme)
    flags, mistakes = [*student.flags, *choice.flags, *found.flags], []
    if choice.script:
        flags += flags_for(choice.script, found)
        for criterion, name in scheme.functions_in(found).items():
            exercise = found.assignment.exercises[name]
            if mistake := mistake_in(found.reports[name], exercise, choice.script):
                mistakes.append((criterion, mistake))
    adjusted = tuple(each.criterion for each in said if each.mark is not None)
    marked = Marked(
        student.name,
        page,
        choice.filename,
        {name: each.mark for name, each in criteria.items() if each.mark is not None},
        adjusted,
        tuple(mistakes),
        tuple(dict.fromkeys(flags)),
        handed_in=bool(adjusted) or any(file.parts[-1] for file in student.files),
    )
    comments = [each.comment for each in said if not each.criterion]
    return pages.Feedback(marked, choice, found, list(criteria.values()), comments, scheme.total)


def _summed_up(
    results: ResultsFolder,
    scheme: Scheme,
    students: Sequence[Student],
    everyone: Sequence[Marked],
    export: Export | None,
    lessons: Mapping[str, tuple[str, str]],
) -> Graded:
    """Write what is about the whole class, and clear away what is out of date."""
    backup = save(results.path / "marks.csv", _marks_csv(everyone, scheme))
    filled, matches = None, None
    if export:
        matches = match(students, export)
        filled = gradebook.fill(export, matches, everyone, scheme.total, results.grades)
        results.write(gradebook.FILENAME, filled.data)
        results.remember(filled.given)
    with _zip(results, feedback_zips.MOODLE_ZIP) as to_moodle:
        for name, page in feedback_zips.for_moodle(students, everyone, export, matches):
            to_moodle(name, (results.path / page).read_bytes())
    extras = gradebook.FILENAME, feedback_zips.CANVAS_ZIP, feedback_zips.MOODLE_ZIP
    uploads = [name for name in extras if name in results.written]
    results.write("index.html", pages.index(scheme, everyone, lessons, filled, uploads))
    results.finish()
    return Graded(scheme, everyone, filled, uploads, backup, results.kept)


@contextmanager
def _zip(results: ResultsFolder, name: str) -> Iterator[Callable[[str, bytes], None]]:
    """Yield a way to add a file to a zip in the results, which is made only if one is added."""
    archives: list[zipfile.ZipFile] = []
    with ExitStack() as stack:

        def add(filename: str, data: bytes) -> None:
            if not archives:
                file = stack.enter_context(results.writing(name))
                archives.append(stack.enter_context(zipfile.ZipFile(file, "w")))
            feedback_zips.add(archives[0], filename, data)

        yield add


def _page_names(students: Iterable[str]) -> Iterator[str]:
    """Yield a file name for each student that is safe and distinct on every system."""
    taken = {"con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10))}
    for student in students:
        stem = re.sub(r"[^\w-]+", "_", student).strip("_-")[:60] or "student"
        tries = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        name = next(name for name in tries if name.casefold() not in taken)
        taken.add(name.casefold())
        yield f"feedback/{name}.html"


def _marks_csv(everyone: Sequence[Marked], scheme: Scheme) -> bytes:
    """Return the marks in the form that MarkUs takes as an upload."""
    highest = scheme.highest
    rows = [["Group name", *highest], ["", *map(number, highest.values())]]
    for marked in everyone:
        marks = [number(marked.marks[name]) if name in marked.marks else "" for name in highest]
        rows.append([as_text(marked.name), *marks])
    return csv_of(rows)
