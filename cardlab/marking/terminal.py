"""What the grade command says, while it marks and when it has finished."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.marking.index_page import ClassResults
from cardlab.marking.results_folder import KEPT, MARKS, ResultsFolder

_NAMES_SHOWN = 20


@contextmanager
def stopping_cleanly(out: Path) -> Iterator[None]:
    """Turn the first Ctrl-C into a message. Further ones cannot break off the clearing up."""
    kinds = signal.SIGINT, signal.SIGTERM

    def stop(*_: object) -> None:
        for kind in kinds:
            signal.signal(kind, signal.SIG_IGN)
        raise KeyboardInterrupt

    for kind in kinds:
        signal.signal(kind, stop)
    try:
        yield
    except KeyboardInterrupt:
        kept = f"{out} still holds the last run that finished."
        raise CardlabError(
            f"Stopped. {kept if (out / MARKS).exists() else 'No marks were saved.'}"
        ) from None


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


def tell(results: ClassResults, folder: ResultsFolder) -> None:
    """Print how it went. Raise CardlabError if somebody was not marked."""
    out, done, everyone = folder.path, len(results.done), len(results.everyone)
    title, flagged = results.scheme.assignment.title, len(results.flagged)
    print(f"{title}: marked {done} of {everyone}. Needing a decision: {flagged}.")
    if skim := [f"{topic} ({sum(map(len, of.values()))})" for topic, of in results.notes.items()]:
        print(f"To skim in the index:{_listed(skim)}")
    if book := results.gradebook:
        print(f"{book.sheet.platform}: filled in {len(book.given)} under {book.sheet.heading}.")
        for reason, who in book.left_out.items():
            print(f"{reason} ({len(who)}):{_listed(who)}")
    if folder.backup:
        print(f"The earlier marks are kept as {folder.backup}.")
    if moved := [path.relative_to(out).as_posix() for path in folder.kept]:
        print(f"Moved to {out / KEPT}, since they may hold your own changes:{_listed(moved)}")
    print(f"Open {out / 'index.html'}. The marks are in {out / MARKS}.")
    if results.uploads:
        print(f"To upload: {', '.join(str(out / name) for name in results.uploads)}.")
    for notice in results.notices:
        print(notice)
    if done < everyone:
        raise CardlabError(
            f"{everyone - done} not marked, through a fault in cardlab. Their cells are empty, "
            "and the index names them."
        )


def _listed(texts: Sequence[str]) -> str:
    more = [f"and {len(texts) - _NAMES_SHOWN} more"] if len(texts) > _NAMES_SHOWN else []
    # A name from a sheet must not steer the terminal.
    shown = ("".join(filter(str.isprintable, text)) for text in [*texts[:_NAMES_SHOWN], *more])
    return "".join(f"\n  {text}" for text in shown)
