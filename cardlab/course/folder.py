"""Making a learner's folder of notebooks, and bringing it up to date without losing an edit.

web/extension/updates.js does the same in a browser, with the same stamps and record of offers.
"""

import json
import os
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from cardlab.course.shipped import (
    FIRST_LESSON,
    Notebook,
    as_text,
    digest,
    fresh_copies,
    shipped_digests,
)
from cardlab.errors import CardlabError

# The digests of the new versions that were put beside an edited notebook, one to a line.
_OFFERED = ".cardlab-offered.txt"


class NotUpdated(CardlabError):
    """The folder holds the course, but could not be written to."""


@dataclass(frozen=True)
class _Copy:
    """What a notebook in the folder is. One that cannot be read has no digests."""

    now: str | None = None
    began_as: str | None = None
    of_an_edition: bool = False

    def untouched(self, shipped: Collection[str]) -> bool:
        return self.now is not None and (self.now == self.began_as or self.now in shipped)


def update(folder: Path) -> str:
    """Give folder the newest notebooks, and return what was done, in words."""
    newest = fresh_copies()
    if folder.exists() and not folder.is_dir():
        raise CardlabError(f"{folder} is a file. Name a folder for your notebooks.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # A folder that already holds something else may be a project that git should see.
        if not any(folder.iterdir()):
            _write(folder / ".gitignore", "*\n")
        return _updated(folder, newest)
    except OSError as error:
        if os.path.isfile(folder / FIRST_LESSON):
            raise NotUpdated(
                f"The notebooks in {folder} cannot be brought up to date: {error.strerror}."
            ) from None
        raise CardlabError(f"The notebooks cannot be put in {folder}: {error.strerror}.") from None


def _updated(folder: Path, newest: dict[str, Notebook]) -> str:
    added, replaced, notes = 0, 0, []
    digests = shipped_digests()
    for name, notebook in newest.items():
        path, shipped = folder / name, digests.get(name, {}).values()
        if not os.path.lexists(path):
            _write(path, as_text(notebook))
            added += 1
            continue
        copy = _read(path)
        if copy.of_an_edition or copy.now == digest(notebook):
            continue
        if copy.untouched(shipped) and not path.is_symlink():
            _write(path, as_text(notebook))
            replaced += 1
        elif copy.began_as != digest(notebook) and (beside := _offer(path, notebook)):
            notes.append(f"You edited {name}, so it is kept. Its new version is {beside.name}.")
    summary = f"{added} new; {replaced} updated; no edit of yours was touched"
    return "\n".join([f"Your notebooks are in {folder.resolve()} ({summary}).", *notes])


def _offer(edited: Path, notebook: Notebook) -> Path | None:
    """Put a new version beside an edited notebook and return where, unless that was done before."""
    record = edited.with_name(_OFFERED)
    offered = record.read_text("utf-8", errors="replace").split() if record.exists() else []
    if digest(notebook) in offered:
        return None
    for number in count(1):
        path = edited.with_stem(f"{edited.stem}_new{number if number > 1 else ''}")
        copy = _read(path)
        if copy.began_as == digest(notebook):
            return None
        if not os.path.lexists(path) or copy.untouched(()):
            break
    _write(path, as_text(notebook))
    _write(record, "".join(f"{each}\n" for each in [*offered, digest(notebook)]))
    return path


def _read(path: Path) -> _Copy:
    try:
        notebook = json.loads(path.read_text(encoding="utf-8-sig"))
        stamp = notebook["metadata"].get("cardlab", {})
        return _Copy(digest(notebook), stamp.get("digest"), "edition" in stamp)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return _Copy()


def _write(path: Path, text: str) -> None:
    """Write a file whole or not at all: half of one would pass for the learner's own edit."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
