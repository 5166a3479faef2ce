"""The command for marking a class."""

from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import EditionFile, Seconds, Weights, Which, chosen
from cardlab.errors import CardlabError


def grade(
    download: Annotated[
        Path, typer.Argument(metavar="FOLDER|ZIP", help="The submissions, as downloaded.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder for the results.")],
    assignment: Which = None,
    weight: Weights = None,
    timeout: Seconds = 10,
    edition: EditionFile = None,
    by_hand: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=N", help="Add a criterion that you mark in adjustments.csv. Repeatable."
        ),
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(
            metavar="EXPORT.csv", help="A Canvas, Moodle or Brightspace sheet to fill in."
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="HEADER", help="The gradebook's column, if it has several."),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help="Submissions at a time; one for each core if not given."),
    ] = None,
) -> None:
    """Mark a whole class: marks.csv, a page for each student, and index.html."""
    from cardlab.marking.worker_pool import Pool

    if column is not None and not gradebook:
        raise CardlabError("--column chooses a column of a sheet. Give the sheet with --gradebook.")
    with Pool() as pool:  # its worker gets ready while the rest is imported
        from cardlab.marking import grade_class, terminal
        from cardlab.marking.grade_sheets import read_grade_sheet

        which = chosen(assignment, edition)
        sheet = read_grade_sheet(gradebook, column) if gradebook else None
        with terminal.stopping_cleanly(out), terminal.progress() as show:
            results, folder = grade_class.grade(
                download,
                out,
                which,
                weights=weight or (),
                by_hand=by_hand or (),
                sheet=sheet,
                seconds=timeout,
                workers=workers,
                progress=show,
                pool=pool,
            )
    terminal.tell(results, folder)
