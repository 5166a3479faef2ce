"""Finding each student's files in a course platform's download, or in a plain folder.

Nothing is ever extracted: a file is read as bytes, so its name cannot lead anywhere.
"""

import dataclasses
import io
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.errors import CardlabError
from cardlab.reading.script import MOST_BYTES, TOO_LARGE, read_bytes

MOST_ENTRIES = 100_000  # in a download
MOST_FILES = 100  # that may hold code, for each student
MOST_UNPACKED = 100_000_000  # bytes, for each student
DEEPEST = 3  # zips inside zips, for each student

_CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|site-packages|Thumbs\.db|desktop\.ini|.*\.backup-\d+\.\w+"
)
_NOT_A_STUDENT = re.compile(r"index\.html?|readme(\..*)?|.*\.(csv|xlsx?|ods)", re.IGNORECASE)
_NOT_CODE = re.compile(
    r".*\.(png|jpe?g|gif|heic|svg|pdf|docx?|odt|rtf|pages|pptx?|xlsx?|csv|html?|md|dot|drawio"
    r"|pyc|exe|mp4|mov|rar|7z|gz|tar)",
    re.IGNORECASE,
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+.*")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<month>\w{3})\w*\.? (?P<day>\d+), (?P<year>\d{4}) "
    r"(?P<time>\d{3,4}) (?P<half>[AP])M.*"
)
_HANDOUT_NAMES = {assignment.filename for assignment in ASSIGNMENTS.values()}
_CANVAS = re.compile(
    r"(?:LATE_)?(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+|(?<=anon_)[^_]+)_(?P<file>\d+)_.+"
)
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class File:
    """A file in a download. `read` returns up to MOST_BYTES + 1 of it, or raises CardlabError."""

    parts: tuple[str, ...]
    read: Callable[[], bytes]
    submitted: datetime = datetime.min
    serial: int = 0  # Canvas numbers files as they come

    @property
    def name(self) -> str:
        return "/".join(self.parts)


@dataclass(frozen=True)
class Student:
    name: str
    files: tuple[File, ...]


@contextmanager
def students_in(path: Path, skip: Path | None = None) -> Iterator[list[Student]]:
    """Yield the students in a folder or zip, by name. The folder `skip` is not looked at."""
    if path.is_dir():
        yield _students(path, _limited(path, _in_folder(path, skip)))
        return
    if not path.exists():
        raise CardlabError(f"There is no folder or zip called {path}.")
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGED:
        raise CardlabError(
            f"{path} is neither a folder nor a zip that can be read. For one file, use check."
        ) from None
    with archive:
        yield _students(path, _limited(path, _in_zip(archive)))


def contents(student: Student) -> Iterator[tuple[File, bytes | str]]:
    """Yield each file that may hold code, also from zips, with its bytes or else a problem.

    Raises CardlabError when the student's files pass a limit.
    """
    waiting, count, size = [(file, 0) for file in reversed(student.files)], 0, 0
    while waiting:
        file, depth = waiting.pop()
        if file.name.endswith("/"):
            continue
        if _NOT_CODE.fullmatch(file.parts[-1]):
            yield file, "It is not a .py, .ipynb or .zip file."
            continue
        try:
            data = file.read()
        except CardlabError as error:
            yield file, str(error)
            continue
        count, size = count + 1, size + len(data)
        if count > MOST_FILES:
            raise CardlabError(f"There are more than the limit of {MOST_FILES} files.")
        if size > MOST_UNPACKED:
            raise CardlabError(f"The files pass the limit of {MOST_UNPACKED // 10**6} MB in all.")
        if not data.startswith(b"PK") or data[2:4] not in (b"\3\4", b"\5\6"):
            yield file, data
        elif len(data) > MOST_BYTES:
            yield file, TOO_LARGE
        elif depth == DEEPEST:
            yield file, f"It passes the limit of {DEEPEST} zips inside each other."
        elif data.count(b"PK\1\2") > MOST_ENTRIES // 10:
            yield file, f"It holds more than the limit of {MOST_ENTRIES // 10:,} entries."
        else:
            try:
                inside = [f for f in _in_zip(zipfile.ZipFile(io.BytesIO(data))) if _wanted(f)]
            except _DAMAGED:
                yield file, "It is a damaged zip."
                continue
            for inner in reversed(inside):
                moved = dataclasses.replace(file, parts=file.parts + inner.parts, read=inner.read)
                waiting.append((moved, depth + 1))


def _limited(path: Path, files: Iterator[File]) -> list[File]:
    found = []
    for count, file in enumerate(files, 1):
        if count > MOST_ENTRIES:
            raise CardlabError(f"{path} holds more than the limit of {MOST_ENTRIES:,} entries.")
        if _wanted(file):
            found.append(file)
    return sorted(found, key=lambda file: file.parts)


def _wanted(file: File) -> bool:
    return file.parts != ("",) and not any(map(_CLUTTER.fullmatch, file.parts))


def _in_folder(root: Path, skip: Path | None) -> Iterator[File]:
    """Yield the files under root, and each folder as a name that ends in an empty part."""
    skip = skip and skip.resolve()
    for folder, folders, names in os.walk(root):
        here = Path(folder)
        folders[:] = [
            f for f in folders if not _CLUTTER.fullmatch(f) and (here / f).resolve() != skip
        ]
        above = tuple(map(_readable, here.relative_to(root).parts))
        for name in folders:
            yield File((*above, _readable(name), ""), bytes)
        for name in names:
            yield File((*above, _readable(name)), partial(_read_file, here / name))


def _readable(name: str) -> str:
    return re.sub("[\0-\x1f\ud800-\udfff]", "\ufffd", name)


def _read_file(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise CardlabError("It is a link or a device, not an ordinary file.")
    return read_bytes(path)


def _in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & 0x800 and not name.isascii():
            with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so
                name = name.encode("cp437").decode("utf-8")
        *folders, last = re.split(r"[/\\]", _readable(name))
        parts = (*(part for part in folders if part not in ("", ".", "..")), last)
        yield File(parts, partial(_read_entry, archive, entry))


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise CardlabError("It is locked with a password.")
    if entry.file_size > MOST_BYTES:
        raise CardlabError(TOO_LARGE)
    # zipfile unpacks the other methods with no bound on memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CardlabError("It is packed by an unusual method. Zip it again in the ordinary way.")
    try:
        with archive.open(entry) as file:
            return file.read(MOST_BYTES + 1)
    except _DAMAGED:
        raise CardlabError("It is damaged inside its zip.") from None


def _students(path: Path, files: list[File]) -> list[Student]:
    level = 0
    while _is_wrapped(files := _at(files, level), level):
        level += 1
    loose = [file.parts[level] for file in files if len(file.parts) == level + 1]
    numbers = [match["file"] for name in loose if (match := _CANVAS.fullmatch(name))]
    # Students' own names, such as lab_1_2_x.py, can look like Canvas's, whose numbers are unique.
    canvas = len(set(numbers)) > len(loose) / 2 and len(set(numbers)) == len(numbers)
    groups: dict[tuple[str, str], list[File]] = {}
    for file in files:
        name, number, file = _owner(file, level, canvas)
        groups.setdefault((name, number), []).append(file)
    if not groups:
        raise CardlabError(f"{path} holds no submissions.")
    namesakes = Counter(name for name, _ in groups)
    students = [
        Student(f"{name}_{id}" if id and (namesakes[name] > 1 or name == "anon") else name, (*own,))
        for (name, id), own in groups.items()
    ]
    return sorted(students, key=lambda student: (student.name.casefold(), student.name))


def _at(files: list[File], level: int) -> list[File]:
    """Return the files that can be a student's, if students are named at this level."""
    return [
        file
        for file in files
        if len(file.parts) > level + 1
        or (file.parts[level] and not _NOT_A_STUDENT.fullmatch(file.parts[level]))
    ]


def _is_wrapped(files: list[File], level: int) -> bool:
    """Return whether all is inside one folder, which is not that of a class of one."""
    tops = {file.parts[level] for file in files}
    if len(tops) != 1 or any(len(file.parts) == level + 1 for file in files):
        return False
    top, inside = tops.pop(), _at(files, level + 1)
    folders = {file.parts[level + 1] for file in inside if len(file.parts) > level + 2}
    code = [f for f in inside if len(f.parts) == level + 2 and not _NOT_CODE.fullmatch(f.name)]
    is_student = _MOODLE.fullmatch(top) or _BRIGHTSPACE.fullmatch(top)
    # Among files that are each named after a student, none has the handout's name.
    if not folders and any(file.parts[-1] in _HANDOUT_NAMES for file in code):
        return False
    return not is_student and (len(code) + len(folders) > 1 or bool(folders and not code))


def _owner(file: File, level: int, canvas: bool) -> tuple[str, str, File]:
    """Return the student's name and number, and the file with what its name says of its age."""
    top, is_loose = file.parts[level], len(file.parts) == level + 1
    if match := _MOODLE.fullmatch(top):
        return match["name"], match["id"], file
    if match := _BRIGHTSPACE.fullmatch(top):
        hour, minute = divmod(int(match["time"]), 100)
        day = int(match["year"]), _MONTHS.find(match["month"]) // 3 + 1, int(match["day"])
        try:
            when = datetime(*day, hour % 12 + 12 * (match["half"] == "P"), minute)
        except ValueError:
            when = datetime.min
        return match["name"], match["id"], dataclasses.replace(file, submitted=when)
    if canvas and is_loose and (match := _CANVAS.fullmatch(top)):
        return match["name"], match["id"], dataclasses.replace(file, serial=int(match["file"]))
    known = _NOT_CODE.fullmatch(top) or re.search(r"(?i)\.(pyw?|ipynb|zip|txt)$", top)
    return PurePosixPath(top).stem.removesuffix(".py") if is_loose and known else top, "", file
