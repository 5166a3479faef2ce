"""The results folder, which the instructor writes in too.

A record there holds a digest of each file that cardlab wrote. Only a file that still has its
digest is ever replaced or removed. Any other that is in the way, or out of date, moves to kept/.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from cardlab.errors import CardlabError

KEPT = "kept"
_RECORD = ".cardlab-record.jsonl"
_SWEPT = '["swept"]'
_FOLDERS = ("feedback", "lessons")
# Every page of cardlab's has this. One that is not in the record may have been edited, or not.
_PAGE_SIGN = b"""content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">"""


class ResultsFolder:
    """One run's writing to a results folder. Nothing is written until `writing` is used."""

    def __init__(self, folder: Path) -> None:
        self.path = folder
        self.kept: list[Path] = []  # where this run moved files to
        self.grades: dict[str, list[str]] = {}  # every grade that was put in a gradebook's cell
        self._digests: dict[str, list[str]] = {}  # the newest last
        self.written: dict[str, str] = {}  # by this run, with their digests
        for place in folder, *(folder / name for name in (*_FOLDERS, KEPT)):
            if place.exists() and not place.is_dir():
                raise CardlabError(f"{place} is a file, and the results need a folder there.")
        self._swept = False  # whether pages from before the record have been cleared away
        with suppress(FileNotFoundError):
            for line in (folder / _RECORD).read_text("utf-8", "replace").splitlines():
                self._swept |= line == _SWEPT
                with suppress(ValueError, TypeError, KeyError):  # its file then counts as edited
                    kind, name, value = json.loads(line)
                    known = {"file": self._digests, "grade": self.grades}[kind]
                    known.setdefault(str(name), []).append(str(value))

    def write(self, name: str, data: bytes) -> None:
        with self.writing(name) as file:
            file.write(data)

    @contextmanager
    def writing(self, name: str) -> Iterator[BinaryIO]:
        """Yield a file to fill, which then takes its name, whole or not at all."""
        path = self.path / name
        draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
            new, old = _digest(draft), _digest(path)
            earlier = self._digests.get(name, [])
            # With nothing new to say, a page keeps the comments that a person has added to it.
            if old != new and not (old and new in earlier[-1:] and name.startswith("feedback/")):
                if old not in earlier:
                    self._keep(path)
                # Recorded first, so that a run which is killed leaves no file unaccounted for.
                with (self.path / _RECORD).open("a", encoding="utf-8") as record:
                    record.write(json.dumps(["file", name, new]) + "\n")
                draft.replace(path)
            self.written[name] = new
        except OSError as error:
            raise CardlabError(f"{path} cannot be written: {error.strerror}.") from None
        finally:
            draft.unlink(missing_ok=True)

    def remember(self, grades: Mapping[str, str]) -> None:
        """Note the grades put in a gradebook, so that a later run can tell them from a person's."""
        for cell, grade in grades.items():
            self.grades[cell] = list(dict.fromkeys([*self.grades.get(cell, ()), grade]))

    def finish(self) -> None:
        """Clear away what an earlier run wrote and this one did not, and shorten the record."""
        pages = (path for name in _FOLDERS for path in (self.path / name).glob("*.html"))
        for path in [*self.path.iterdir(), *pages]:
            name = path.relative_to(self.path).as_posix()
            if name in self.written or not path.is_file():
                continue
            if name in self._digests and _digest(path) in self._digests[name]:
                path.unlink()
            elif name in self._digests or (not self._swept and _is_unrecorded_page(name, path)):
                self._keep(path)
        lines = [["file", name, digest] for name, digest in sorted(self.written.items())]
        lines += [["grade", cell, each] for cell, given in self.grades.items() for each in given]
        text = "\n".join([_SWEPT, *map(json.dumps, lines), ""])
        (self.path / _RECORD).write_text(text, encoding="utf-8")

    def _keep(self, path: Path) -> None:
        if os.path.lexists(path):
            home = self.path / KEPT / path.relative_to(self.path)
            names = (home.with_stem(f"{home.stem}.{n}") if n > 1 else home for n in count(1))
            self.kept.append(next(name for name in names if not os.path.lexists(name)))
            home.parent.mkdir(parents=True, exist_ok=True)
            path.rename(self.kept[-1])


def _digest(path: Path) -> str:
    """Return the digest of an ordinary file, and '' for anything else."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_unrecorded_page(name: str, path: Path) -> bool:
    with path.open("rb") as file:
        return name.partition("/")[0] in _FOLDERS and _PAGE_SIGN in file.read(1000)
