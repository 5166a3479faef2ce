"""Making a learner's folder of notebooks, and bringing it up to date without losing an edit.

web/extension/updates.js does the same in a browser, with the same stamps and record of offers.
"""

import json
import os
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from cardlab.course import record
from cardlab.course.contents import Course, notebooks_in, read_course
from cardlab.course.shipped import Notebook, as_text, digest, shipped_digests
from cardlab.errors import CardlabError

# The digests of the new versions that were put beside an edited notebook, one to a line.
_OFFERED = ".cardlab-offered.txt"
_EMPTY = digest({"cells": []})


class NotUpdated(CardlabError):
    """The folder holds a course, but it could not be brought up to date."""


@dataclass(frozen=True)
class _Copy:
    """What a notebook in the folder is. One that cannot be read has no digests."""

    now: str | None = None
    began_as: str | None = None
    of_an_edition: bool = False

    def untouched(self, shipped: Collection[str]) -> bool:
        return self.now is not None and (self.now == self.began_as or self.now in shipped)


def update(folder: Path, source: Path | None = None) -> str:
    """Give folder the newest notebooks, and return what was done, in words.

    They come from source, or else from where the folder last got them.
    """
    if folder.exists() and not folder.is_dir():
        raise CardlabError(f"{folder} is a file. Name a folder for your notebooks.")
    earlier = record.read(folder)
    if earlier and earlier.source == record.HERE or source and source.resolve() == folder.resolve():
        if source and source.resolve() != folder.resolve():
            raise CardlabError(f"{folder} is a course repository. Name another folder to copy to.")
        return f"{folder.resolve()} is the course itself, so nothing was copied."
    if earlier and not source:
        if earlier.source is None:
            return f"Your notebooks are in {folder.resolve()}, as they came from the web site."
        source = Path(earlier.source)
        try:
            course = read_course(source)
        except CardlabError as error:
            raise NotUpdated(f"The notebooks in {folder} cannot be updated: {error}") from None
    else:
        course = read_course(source)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            write_whole(folder / ".gitignore", b".ipynb_checkpoints/\n__pycache__/\n")
        said = _update_notebooks(folder, course, standard=source is None)
        if source:
            earlier = earlier or record.Record(list(shipped_digests()))
            said += _remove_notebooks(folder, set(earlier.notebooks) - set(course.notebooks))
            said += _update_files(folder, course.files, earlier.files)
            if course.record(source) != earlier.text():
                write_whole(folder / record.NAME, course.record(source).encode())
    except OSError as error:
        if notebooks_in(folder):
            raise NotUpdated(
                f"The notebooks in {folder} cannot be brought up to date: {error.strerror}."
            ) from None
        raise CardlabError(f"The notebooks cannot be put in {folder}: {error.strerror}.") from None
    return "\n".join(said)


def _update_notebooks(folder: Path, course: Course, *, standard: bool) -> list[str]:
    added, replaced, notes = 0, 0, []
    digests = shipped_digests()
    for name, notebook in course.notebooks.items():
        path, data = folder / name, as_text(notebook).encode()
        if not os.path.lexists(path):
            write_whole(path, data)
            added += 1
            continue
        copy = _read(path)
        if copy.now == digest(notebook) or copy.of_an_edition and standard:
            continue
        if copy.now == _EMPTY and not path.is_symlink():
            write_whole(path, data)
            notes.append(f"{name} was empty, so it was put back.")
        elif copy.untouched(digests.get(name, {}).values()) and not path.is_symlink():
            write_whole(path, data)
            replaced += 1
        elif copy.began_as != digest(notebook) and (beside := _offer(path, notebook)):
            why = f"You edited {name}" if copy.now else f"{name} cannot be read as a notebook"
            notes.append(f"{why}, so it is kept. Its new version is {beside.name}.")
    summary = f"{added} new; {replaced} updated; none of your edits were changed"
    return [f"Your notebooks are in {folder.resolve()} ({summary}).", *notes]


def _remove_notebooks(folder: Path, names: Collection[str]) -> Iterator[str]:
    """Delete the notebooks that have left the course, but for those that hold an edit."""
    digests = shipped_digests()
    for name in notebooks_in(folder):
        if name not in names:
            continue
        if _read(folder / name).untouched(digests.get(name, {}).values()):
            (folder / name).unlink()
            yield f"{name} is not part of this course, so it was removed."
        else:
            yield f"{name} is not part of this course. You edited it, so it is kept."


def _update_files(folder: Path, files: dict[str, bytes], given: dict[str, int]) -> Iterator[str]:
    """Write each file that is missing or is as it was given. Say which others are out of date."""
    for name, data in files.items():
        path, newest = folder / name, zlib.crc32(data)
        now = zlib.crc32(path.read_bytes()) if path.exists() else None
        if now != newest and now in (None, given.get(name)):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        elif newest not in (now, given.get(name)):
            yield f"You edited {name}, so it is kept. To get its new version, rename yours."


def _offer(edited: Path, notebook: Notebook) -> Path | None:
    """Put a new version beside an edited notebook and return where, unless that was done before."""
    offers = edited.with_name(_OFFERED)
    offered = offers.read_text("utf-8", errors="replace").split() if offers.exists() else []
    if digest(notebook) in offered:
        return None
    for number in count(1):
        path = edited.with_stem(f"{edited.stem}_new{number if number > 1 else ''}")
        copy = _read(path)
        if copy.began_as == digest(notebook):
            return None
        if not os.path.lexists(path) or copy.untouched(()):
            break
    write_whole(path, as_text(notebook).encode())
    write_whole(offers, "".join(f"{each}\n" for each in [*offered, digest(notebook)]).encode())
    return path


def _read(path: Path) -> _Copy:
    try:
        data = path.read_bytes()
        if not data.strip():
            return _Copy(_EMPTY)
        notebook = json.loads(data)
        stamp = notebook["metadata"].get("cardlab", {})
        return _Copy(digest(notebook), stamp.get("digest"), "edition" in stamp)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return _Copy()


def write_whole(path: Path, data: bytes) -> None:
    """Write a file whole or not at all: half of one would pass for the learner's own edit."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
