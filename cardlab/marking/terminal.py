"""What the grade command says, while it marks and when it has finished."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.marking.grade_class import Graded
from cardlab.marking.pages import awaiting_a_person
from cardlab.marking.results_folder import KEPT

_NAMES_SHOWN = 20


def interruptions() -> Callable[[], bool]:
    """Return a way to ask whether Ctrl-C has been pressed. From now on it breaks nothing off."""
    received: list[int] = []
    for kind in signal.SIGINT, signal.SIGTERM:
        signal.signal(kind, lambda kind, frame: received.append(kind))
    return lambda: bool(received)


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Yield a way to show progress: a bar on a terminal, and a line for each tenth in a log."""
    if not sys.stderr.isatty():
        yield _log
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Marking", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _log(done: int, total: int) -> None:
    if done and 10 * done // total > 10 * (done - 1) // total:
        print(f"Marked {done} of {total}", file=sys.stderr, flush=True)


def tell(graded: Graded, out: Path) -> None:
    """Print how it went. Raise CardlabError if somebody was not marked."""
    everyone, title = graded.everyone, graded.scheme.assignment.title
    done, flagged = sum(bool(m.marks) for m in everyone), sum(bool(m.flags) for m in everyone)
    print(f"{title}: marked {done} of {len(everyone)}. Needing a person's eye: {flagged}.")
    for criterion, students in awaiting_a_person(graded.scheme, everyone).items():
        print(
            f"Still to mark in {out / 'adjustments.csv'}: {criterion}, "
            f"for {students} of the class. "
            "Until then it counts as 0 in their totals."
        )
    if book := graded.gradebook:
        heading = book.export.sheet.header[book.export.column]
        print(f"{book.export.platform}: filled in {len(book.given)} under {heading}.")
        for reason, who in book.left_out.items():
            print(f"{reason} ({len(who)}):{_listed(who)}")
    if graded.backup:
        print(f"The earlier marks are kept as {graded.backup}.")
    if graded.kept:
        moved = _listed([path.relative_to(out).as_posix() for path in graded.kept])
        print(f"Moved to {out / KEPT}, since they may hold your own changes:{moved}")
    print(f"Open {out / 'index.html'}. The marks are in {out / 'marks.csv'}.")
    if graded.uploads:
        print(f"To upload: {', '.join(str(out / name) for name in graded.uploads)}.")
    if done < len(everyone):
        raise CardlabError(f"Unfinished: {len(everyone) - done} not marked. Their cells are empty.")


def _listed(texts: Sequence[str]) -> str:
    more = [f"and {len(texts) - _NAMES_SHOWN} more"] if len(texts) > _NAMES_SHOWN else []
    # A name from a sheet must not steer the terminal.
    shown = ("".join(filter(str.isprintable, text)) for text in [*texts[:_NAMES_SHOWN], *more])
    return "".join(f"\n  {text}" for text in shown)
