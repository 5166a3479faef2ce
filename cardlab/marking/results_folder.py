"""The results folder. It holds one whole run, and the instructor writes in it too.

A run writes its files in a hidden draft folder, and they move into place together at the end. A
record holds the digest of each. Only a file that still has its digest is ever replaced or removed.
Any other that is in the way, or out of date, moves to kept/.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from cardlab.errors import CardlabError

KEPT, MARKS = "kept", "marks.csv"
_RECORD, _LOCK, _DRAFT = ".cardlab-record.jsonl", ".cardlab-lock", ".cardlab-draft"
_MOVES = f"{_DRAFT}/moves.json"  # it is there only while files are being moved
_FOLDERS = ("feedback", "lessons")
# Every page of cardlab's has this. Version 0.1 kept no record, so its pages may have been edited.
_PAGE_SIGN = b"""content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"""


class ResultsFolder:
    """One run's files. Nothing outside `draft` changes until they are published."""

    def __init__(self, path: Path) -> None:
        self.path, self.draft = path, path / _DRAFT / "new"
        self.kept: list[Path] = []  # where this run moved a person's files to
        self.backup: Path | None = None  # of a marks.csv that changed
        self.grades: dict[str, list[str]] = {}  # every grade that was put in a gradebook's cell
        self._digests: dict[str, list[str]] = {}
        with suppress(FileNotFoundError):
            for line in (path / _RECORD).read_text("utf-8", "replace").splitlines():
                with suppress(ValueError, TypeError, KeyError):  # its file then counts as edited
                    kind, name, value = json.loads(line)
                    known = {"file": self._digests, "grade": self.grades}[kind]
                    known.setdefault(str(name), []).append(str(value))

    def write(self, name: str, data: bytes) -> None:
        (self.draft / name).write_bytes(data)

    def publish(self) -> None:
        """Put the draft in the place of the earlier results."""
        new = {name: _digest(self.draft / name) for name in _names_in(self.draft)}
        lines = [["file", name, digest] for name, digest in new.items() if name != MARKS]
        lines += [["grade", cell, each] for cell, given in self.grades.items() for each in given]
        self.write(_RECORD, "".join(json.dumps(line) + "\n" for line in lines).encode())
        new[_RECORD] = _digest(self.draft / _RECORD)
        leaving, coming = list[tuple[str, str]](), list[tuple[str, str]]()
        # What is uploaded leaves first and comes last, so it is never beside another run's pages.
        for name in sorted({*new, *_names_in(self.path)}, key=lambda name: ("/" in name, name)):
            old = _digest(self.path / name)
            # With nothing new to say, a page keeps the comments that a person has added to it.
            is_same = name.startswith("feedback/") and self._digests.get(name) == [new.get(name)]
            if old == new.get(name) or (old and is_same):
                continue
            if os.path.lexists(self.path / name) and (
                place := self._place_for(name, old, name in new)
            ):
                leaving.append((name, place.relative_to(self.path).as_posix()))
            if name in new:
                coming.insert(0, (f"{_DRAFT}/new/{name}", name))
        for folder in {(self.path / to).parent for _, to in leaving + coming}:
            folder.mkdir(parents=True, exist_ok=True)
        (self.path / _MOVES).write_text(json.dumps(leaving + coming), encoding="utf-8")
        for name, to in leaving + coming:
            (self.path / name).rename(self.path / to)
        (self.path / _MOVES).unlink()

    def _place_for(self, name: str, digest: str, is_in_the_way: bool) -> Path | None:
        """Return where a file of the folder goes, or None if it stays."""
        path = self.path / name
        if name == _RECORD or digest in self._digests.get(name, ()):
            return self.path / _DRAFT / "old" / name
        if name == MARKS:
            self.backup = _first_free(path.with_stem(f"marks.backup-{n}") for n in count(1))
            return self.backup
        if is_in_the_way or name in self._digests or (not self._digests and _is_page(name, path)):
            home = self.path / KEPT / name
            places = (home.with_stem(f"{home.stem}.{n}") if n > 1 else home for n in count(1))
            self.kept.append(_first_free(places))
            return self.kept[-1]
        return None


@contextmanager
def results_folder(path: Path) -> Iterator[ResultsFolder]:
    """Yield the folder for this run alone. Unless it is published, the earlier results stay."""
    for place in path, *(path / name for name in (*_FOLDERS, KEPT)):
        if place.exists() and not place.is_dir():
            raise CardlabError(f"{place} is a file, and the results need a folder there.")
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / _LOCK).acquire(timeout=0)
    except Timeout:
        raise CardlabError(
            f"Another cardlab grade is writing to {path}. Wait for it, or give another folder."
        ) from None
    with lock:
        _discard_draft(path)  # of a run that was killed
        try:
            results = ResultsFolder(path)
            for name in _FOLDERS:
                (results.draft / name).mkdir(parents=True)
            yield results
        finally:
            _discard_draft(path)


def _discard_draft(path: Path) -> None:
    """Remove the draft. If its files were being moved into place, first undo those moves."""
    with suppress(FileNotFoundError, json.JSONDecodeError):
        for name, to in reversed(json.loads((path / _MOVES).read_bytes())):
            if os.path.lexists(path / to) and not os.path.lexists(path / name):
                (path / to).rename(path / name)
        (path / _MOVES).unlink()
    with suppress(FileNotFoundError):
        shutil.rmtree(path / _DRAFT)


def _names_in(folder: Path) -> list[str]:
    """Return the files in the places where a run writes."""
    paths = [*folder.iterdir(), *(p for name in _FOLDERS for p in (folder / name).glob("*.html"))]
    files = (path for path in paths if path.is_file() and path.name != _LOCK)
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _first_free(places: Iterator[Path]) -> Path:
    return next(place for place in places if not os.path.lexists(place))


def _digest(path: Path) -> str:
    """Return the digest of an ordinary file, and '' for anything else."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_page(name: str, path: Path) -> bool:
    with path.open("rb") as file:
        return "/" in name and _PAGE_SIGN in file.read(1000)
