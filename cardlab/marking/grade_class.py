"""Marking a class: from a download to its marks, a page for each student, and an index."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from cardlab.checking.assignment import Assignment
from cardlab.errors import CardlabError, InternalError
from cardlab.handin.findings import Findings, findings_of
from cardlab.handin.tasks import SECONDS, Job, TaskResult, job_for
from cardlab.marking import adjustments, feedback_zips, gradebook
from cardlab.marking.adjustments import read_adjustments, start_adjustments
from cardlab.marking.csv_files import as_text, csv_of, number
from cardlab.marking.feedback_page import Feedback
from cardlab.marking.file_choice import ChosenFile, assignment_of_class, choose, is_solution
from cardlab.marking.grade_sheets import GradeSheet
from cardlab.marking.index_page import ClassResults, index_page
from cardlab.marking.lesson_pages import write_lessons
from cardlab.marking.results_folder import MARKS, ResultsFolder, results_folder
from cardlab.marking.scheme import Marked, Scheme, scheme_for
from cardlab.marking.sheet_matching import match
from cardlab.marking.students import Student, students_in
from cardlab.marking.worker_pool import Pool, cores


def grade(
    download: Path,
    out: Path,
    assignment: Assignment | None = None,
    weights: Iterable[str] = (),
    seconds: float = SECONDS,
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    by_hand: Iterable[str] = (),
    sheet: GradeSheet | None = None,
    pool: Pool | None = None,
) -> tuple[ClassResults, ResultsFolder]:
    """Mark every student in download, and write the results in out: all of them, or none.

    A `pool` that has been started early is used, and closed.
    """
    if out.resolve() == download.resolve():
        raise CardlabError("The results need a folder of their own, apart from the submissions.")
    with ExitStack() as stack:
        students = stack.enter_context(students_in(download, partial(is_solution, assignment), out))
        names, size = [student.name for student in students], min(workers or cores(), len(students))
        pool = stack.enter_context(pool or Pool())
        pool.prepare(size, len(students))
        progress(0, len(students))
        scheme = scheme_for(assignment or assignment_of_class(students), weights, by_hand)
        folder = stack.enter_context(results_folder(out))
        adjusted = read_adjustments(out / adjustments.FILENAME, names, scheme)

        marked, pages = dict[str, Marked](), dict(zip(names, _page_names(names), strict=True))
        with feedback_zips.writing(folder.draft / feedback_zips.CANVAS_ZIP) as to_canvas:
            for student, choice, found in _judged(students, scheme.assignment, pool, size, seconds):
                name = student.name
                feedback = Feedback(student, choice, found, adjusted.get(name, []), scheme)
                folder.write(pages[name], feedback.page())
                marked[name] = feedback.marked(pages[name])
                if marked[name].complete and (answer := feedback_zips.for_canvas(feedback)):
                    to_canvas(*answer)
                progress(len(marked), len(students))
        results = _sum_up(folder, scheme, students, [marked[name] for name in names], sheet)
        start_adjustments(out / adjustments.FILENAME, names, scheme)
        folder.publish()
    return results, folder


def _judged(
    students: Sequence[Student], assignment: Assignment, pool: Pool, workers: int, seconds: float
) -> Iterator[tuple[Student, ChosenFile, Findings | InternalError]]:
    """Yield each student's findings as they finish.

    A bug of ours that one student's files bring out is yielded, and the others are still marked.
    """
    running: dict[Future[dict[str, TaskResult]], tuple[Student, ChosenFile, Job]] = {}
    for student in students:
        try:
            choice = choose(student, assignment)
            if choice.script:
                job = job_for(choice.script, choice.assignment, seconds)
                running[pool.submit(job)] = student, choice, job
            else:
                yield student, choice, Findings(choice.assignment, {})
        except Exception as error:
            yield student, ChosenFile(assignment), InternalError(error)
        # Only a few submissions are held at a time, so memory does not grow with the class.
        while len(running) > (0 if student is students[-1] else 4 * workers):
            # With no time limit, Windows would not let Ctrl-C end the wait.
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                whose, choice, job = running.pop(future)
                try:
                    yield whose, choice, findings_of(job, future.result())
                except Exception as error:
                    yield whose, choice, InternalError(error)


def _sum_up(
    folder: ResultsFolder,
    scheme: Scheme,
    students: Sequence[Student],
    everyone: Sequence[Marked],
    sheet: GradeSheet | None,
) -> ClassResults:
    """Write what is about the whole class."""
    folder.write(MARKS, _marks_csv(everyone, scheme))
    book, matches = None, None
    if sheet:
        matches = match(students, sheet)
        book = gradebook.fill(sheet, matches, everyone, scheme.total, folder.grades)
        folder.write(gradebook.FILENAME, book.data)
        for cell, given in book.given.items():
            folder.grades[cell] = list(dict.fromkeys([*folder.grades.get(cell, ()), given]))
    moodle_names, notices = feedback_zips.for_moodle(students, sheet, matches)
    with feedback_zips.writing(folder.draft / feedback_zips.MOODLE_ZIP) as to_moodle:
        for marked in everyone:
            for name in moodle_names.get(marked.name, ()) if marked.complete else ():
                to_moodle(name, (folder.draft / marked.page).read_bytes())
    extras = gradebook.FILENAME, feedback_zips.CANVAS_ZIP, feedback_zips.MOODLE_ZIP
    uploads = [name for name in extras if (folder.draft / name).exists()]
    notices += book.notices if book else ()
    results = ClassResults(scheme, everyone, book, uploads, notices)
    lessons = {mistake.lesson for marked in everyone for mistake in marked.mistakes}
    lessons |= {exercise.lesson for exercise in scheme.assignment.exercises.values()}
    folder.write("index.html", index_page(results, write_lessons(folder, lessons)))
    return results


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
