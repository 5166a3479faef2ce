"""What a course consists of: the standard one, or an instructor's own."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from cardlab.course.record import Record
from cardlab.course.shipped import Notebook, cleared, fresh_copies, stamped
from cardlab.errors import CardlabError

FILES = "files"  # the folder of a course for the data, pictures and modules of its notebooks


@dataclass(frozen=True)
class Course:
    """All that a learner is given, by the names that it has in their folder."""

    notebooks: dict[str, Notebook]
    files: dict[str, bytes]

    @property
    def first(self) -> str:
        """The name of the notebook to open first."""
        return min(self.notebooks)

    def record(self, source: Path | None = None) -> str:
        """Return the text by which a learner's folder remembers this course."""
        checksums = {name: zlib.crc32(data) for name, data in self.files.items()}
        place = str(source.resolve()) if source else None
        return Record(list(self.notebooks), checksums, place).text()


def notebooks_in(folder: Path) -> list[str]:
    """Return the names of the notebooks at the top of a folder, in order."""
    return sorted(path.name for path in folder.glob("[!.]*.ipynb") if path.is_file())


def read_course(source: Path | None) -> Course:
    """Return the course in an instructor's folder, or with no folder the standard course."""
    if source is None:
        return Course(fresh_copies(), {})
    if not source.is_dir():
        raise CardlabError(f"{source} is not a folder. Name one that cardlab new made.")
    names = notebooks_in(source)
    if not names:
        raise CardlabError(f"{source} has no notebooks. Name a folder that cardlab new made.")
    notebooks = {name: stamped(json.loads(cleared(source / name))) for name in names}
    return Course(notebooks, files_of(source))


def files_of(source: Path) -> dict[str, bytes]:
    """Return what is in a course's folder of files, but for hidden files and Python's caches."""
    paths = (path.relative_to(source) for path in sorted((source / FILES).rglob("*")))
    return {
        path.as_posix(): (source / path).read_bytes()
        for path in paths
        if (source / path).is_file()
        and not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }
