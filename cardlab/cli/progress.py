"""The command that lists the saved answers of a learner, or of a class."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import COURSE_FOLDER, CourseSource
from cardlab.errors import CardlabError


def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(
            help="Your own folder (cardlab-course if it is here, or else this one), "
            "or a folder or zip of a class's saved answers."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.csv", help="Write a row for each student."),
    ] = None,
    source: CourseSource = None,
) -> None:
    """List which activities are done. For a class, list where most were stuck."""
    from dataclasses import asdict, replace

    from cardlab.practice.overview import progress_in

    is_class = output or source or (folder and _holds_a_class(folder))
    usual = Path(COURSE_FOLDER)
    folder = folder or (usual if usual.is_dir() else Path())
    if is_class:
        if as_json:
            raise CardlabError("--json is for one learner's folder. For a class, use -o class.csv.")
        _report_on_class(folder, output, source)
        return
    found = progress_in(folder)
    if found.notice:
        print(found.notice, file=sys.stderr)
    if as_json:
        print(json.dumps([asdict(each) for each in found.activities], indent=1))
    else:
        print(replace(found, notice=""))


def _holds_a_class(path: Path) -> bool:
    """Return whether path is a zip, or a folder of files that is not one learner's own."""
    from cardlab.practice.overview import lessons_present
    from cardlab.practice.store import FILENAME

    is_own = (path / FILENAME).exists() or lessons_present(path)
    return path.is_file() or (not is_own and any(path.glob("*")))


def _report_on_class(download: Path, output: Path | None, source: Path | None) -> None:
    from cardlab.handin.saving import save
    from cardlab.marking.class_progress import class_csv, class_summary, read_class
    from cardlab.practice.overview import lessons_in

    if output and output.suffix.lower() != ".csv":
        raise CardlabError(f"The table is a CSV file, so {output} must end in .csv.")
    if download.suffix == ".json":
        raise CardlabError(f"Name the folder that holds {download.name}, and not the file itself.")
    if source and not source.is_dir():
        raise CardlabError(f"{source} is not a folder. Name the one that holds your course.")
    found, lessons = read_class(download), lessons_in(source)
    print(class_summary(found, lessons))
    if output is None:
        print("\nFor a table with a row for each student, add: -o class.csv")
    elif backup := save(output, class_csv(found, lessons)):
        print(f"\nWrote {output}. The one before is kept as {backup}.")
    else:
        print(f"\nWrote {output}.")
