"""Turning a file's bytes into text."""

import re
from importlib.util import decode_source
from pathlib import Path

from cardlab.errors import CardlabError

MOST_BYTES = 20_000_000  # a notebook holds its pictures too
TOO_LARGE = f"It is larger than the limit of {MOST_BYTES // 10**6} MB."
NOT_TEXT = "It is not plain text."


def read_bytes(path: Path) -> bytes:
    """Return a file's bytes, up to one more than the limit, or raise CardlabError."""
    if path.is_dir():
        raise CardlabError(f"{path} is a folder, and a file is needed.")
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CardlabError(f"{path} cannot be opened: {error.strerror}.") from None


def encoding_of(data: bytes) -> str:
    """Return the encoding that a file was saved in, or raise CardlabError."""
    import chardet  # slow to import, and most checks read no file

    # KOI8 has a letter where every Windows encoding has the no-break space of pasted code.
    found = chardet.detect(
        data,
        max_bytes=MOST_BYTES,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["koi8-r", "koi8-u"],
    )
    if not found["encoding"]:
        raise CardlabError(NOT_TEXT)
    return found["encoding"]


def decode(data: bytes) -> str:
    """Return the text of a file, with plain line ends, or raise CardlabError."""
    return re.sub("\r+\n|\r", "\n", data.decode(encoding_of(data), "replace"))


def encoding_fault(data: bytes, text: str) -> str:
    """Return why Python would not find text in these bytes, or ''."""
    try:
        if decode_source(data).split() == text.split():
            return ""
    except (SyntaxError, UnicodeError, LookupError):
        pass
    if encoding_of(data).lower().startswith(("utf-8", "ascii")):
        return "The file is UTF-8, but its coding comment says something else. Delete that comment."
    return "The file is not saved as UTF-8, so Python cannot read it. Save it again as UTF-8."
