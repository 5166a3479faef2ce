"""Reading the files of a download, which is a folder or a zip.

Nothing is ever extracted: a file is read as bytes, so its name cannot lead anywhere.
"""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from cardlab.errors import CardlabError
from cardlab.marking.platform_names import Origin, origin_of
from cardlab.reading.text import MOST_BYTES, TOO_LARGE, read_bytes

MOST_ENTRIES = 100_000  # in a download
MOST_FILES = 100  # that may hold code, for each student
MOST_UNPACKED = 100_000_000  # bytes, for each student
DEEPEST = 3  # zips inside zips, for each student

_CLUTTER = re.compile(
    r"\..*|~\$.*|Icon[\r\ufffd\uf00d?_]|__MACOSX|__pycache__|venv|site-packages|Thumbs\.db"
    r"|desktop\.ini|replaced-work|.*\.backup-\d+\.\w+"
)
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class FileKind(Enum):
    """What a file's extension says of it."""

    CODE = auto()  # or a zip, or anything unknown: it has to be read
    PICTURE = auto()
    DOCUMENT = auto()
    ARCHIVE = auto()  # of a sort that cannot be opened


_EXTENSIONS = {
    FileKind.PICTURE: "png jpg jpeg gif webp bmp svg",
    FileKind.DOCUMENT: "pdf doc docx odt rtf pages ppt pptx xls xlsx csv htm html md dot drawio "
    "vsdx heic tif tiff pyc exe mp4 mov toml",
    FileKind.ARCHIVE: "rar 7z gz tgz tar bz2 xz",
}
_KINDS = {f".{ending}": kind for kind, endings in _EXTENSIONS.items() for ending in endings.split()}


@dataclass(frozen=True, slots=True)
class File:
    """A file in a download. `read` returns up to MOST_BYTES + 1 of it, or raises CardlabError."""

    parts: tuple[str, ...]  # a folder is listed too, and its last part is ''
    read: Callable[[], bytes]
    origin: Origin | None = None  # what a platform's name for it, or for its folder, says
    added: bool = False  # put in after the download: taken to be the student's latest work
    saved: tuple[int, ...] = ()  # its date and time, if it is in a zip

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def own_name(self) -> str:
        """The name that the student gave to it."""
        if self.origin and self.origin.text == self.parts[-1]:
            return self.origin.own_name
        return self.parts[-1]

    @property
    def kind(self) -> FileKind:
        return _KINDS.get(PurePosixPath(self.parts[-1]).suffix.lower(), FileKind.CODE)


@contextmanager
def files_in(path: Path, skip: Path | None = None) -> Iterator[list[File]]:
    """Yield the files of a folder or zip, in order. The folder `skip` is not looked at."""
    if path.is_dir():
        yield _limited(path, _in_folder(path, skip))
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
        yield _limited(path, _in_zip(archive))


def contents(files: Iterable[File]) -> Iterator[tuple[File, bytes | str]]:
    """Yield one student's files, also from zips, each with its bytes or else why it was not read.

    Raises CardlabError when the files pass a limit.
    """
    waiting, count, size = [(file, 0) for file in files][::-1], 0, 0
    while waiting:
        file, depth = waiting.pop()
        if not file.parts[-1]:
            continue
        try:
            if file.kind is not FileKind.CODE:
                raise CardlabError("It is not a .py, .ipynb or .zip file.")
            data = file.read()
            count, size = count + 1, size + len(data)
            if data.startswith((b"PK\3\4", b"PK\5\6")):
                waiting += [(inner, depth + 1) for inner in reversed(_unzipped(file, data, depth))]
            else:
                yield file, data
        except CardlabError as error:
            yield file, str(error)
        if count > MOST_FILES:
            raise CardlabError(f"There are more than the limit of {MOST_FILES} files.")
        if size > MOST_UNPACKED:
            raise CardlabError(f"The files pass the limit of {MOST_UNPACKED // 10**6} MB in all.")


def _unzipped(file: File, data: bytes, depth: int) -> list[File]:
    if len(data) > MOST_BYTES:
        raise CardlabError(TOO_LARGE)
    if depth == DEEPEST:
        raise CardlabError(f"It passes the limit of {DEEPEST} zips inside each other.")
    if data.count(b"PK\1\2") > MOST_ENTRIES // 10:
        raise CardlabError(f"It holds more than the limit of {MOST_ENTRIES // 10:,} entries.")
    try:
        inside = filter(_wanted, _in_zip(zipfile.ZipFile(io.BytesIO(data))))
        return [
            replace(file, parts=file.parts + f.parts, read=f.read, saved=f.saved) for f in inside
        ]
    except _DAMAGED:
        raise CardlabError("It is a damaged zip.") from None


def _limited(path: Path, files: Iterator[File]) -> list[File]:
    found = list(islice(files, MOST_ENTRIES + 1))
    if len(found) > MOST_ENTRIES:
        raise CardlabError(f"{path} holds more than the limit of {MOST_ENTRIES:,} entries.")
    return sorted(filter(_wanted, found), key=lambda file: file.parts)


def _wanted(file: File) -> bool:
    return file.parts != ("",) and not any(map(_is_clutter, file.parts))


def _is_clutter(name: str) -> bool:
    # A person's name may begin with a dot. One that begins with ._ is macOS's note on a file.
    return bool(_CLUTTER.fullmatch(name)) and (name.startswith("._") or not origin_of(name))


def _in_folder(root: Path, skip: Path | None) -> Iterator[File]:
    """Yield the files under root, and each folder as a name that ends in an empty part."""
    skip = skip and skip.resolve()
    for folder, folders, names in os.walk(root):
        here = Path(folder)
        folders[:] = [f for f in folders if not _is_clutter(f) and (here / f).resolve() != skip]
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
        yield File(parts, partial(_read_entry, archive, entry), saved=entry.date_time)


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
