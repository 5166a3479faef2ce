"""The file in the course folder that keeps a learner's answers."""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

FILENAME = "cardlab-progress.json"
FORMAT = 2  # an entry of format 1 has only the first four fields

_PAUSE = 0.01
_PAUSES_FOR_A_LOCK = 300  # a save takes milliseconds, so a lock that outlasts these is abandoned
_TRIES_TO_REPLACE = 20


@dataclass(frozen=True)
class Entry:
    """What is kept for one activity."""

    answer: Any = None  # anything that JSON can hold
    checked: bool = False  # whether this very answer was judged
    done: bool = False  # whether any answer was ever right
    hints: int = 0  # how many were asked for
    tries: int = 0  # answers judged, up to and with the first right one
    first: str = ""  # the first of those, as text
    accepted: Any = None  # the last right answer
    shown: bool = False  # whether an answer was shown before it was done
    time: float = field(default=0, compare=False)  # of the last save, for merging two files

    @property
    def wrong_tries(self) -> int:
        return max(self.tries - self.done, 0)

    def tried(self, answer: Any, right: bool, as_text: str) -> "Entry":
        """Return the entry after an answer is judged. The same answer again is no new try."""
        counts = not self.done and not (self.checked and answer == self.answer)
        return replace(
            self,
            answer=answer,
            checked=True,
            done=self.done or right,
            tries=self.tries + counts,
            first=as_text if counts and not self.tries else self.first,
            accepted=answer if right else self.accepted,
        )

    def after_showing(self) -> "Entry":
        """Return the entry after the learner is shown a right answer."""
        return self if self.done else replace(self, shown=True)


class Damaged(Exception):
    """The file is not one of saved answers."""


class Newer(Exception):
    """The file was written by a newer cardlab."""


def entries_in(data: bytes) -> dict[str, Entry]:
    """Return the entries of a file, or raise Damaged or Newer."""
    try:
        saved = json.loads(data)
        if saved["format"] > FORMAT:
            raise Newer
        return {name: _entry(fields) for name, fields in saved["entries"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Damaged from None


class Store:
    """The entries of one folder, which other kernels may be saving to as well.

    No method raises. What cannot be saved is kept in memory, and `notices` says why.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILENAME
        self._unsaved: dict[str, Entry] = {}
        self._notices: list[str] = []

    def entries(self) -> dict[str, Entry]:
        """Return every entry, by its name."""
        saved = {}
        with self._explaining("read"):
            try:
                saved = self._read()
            except Damaged:
                with _locked(self.path):
                    saved = self._read_or_set_aside()
        return _merged(saved, self._unsaved)

    def entry(self, name: str) -> Entry:
        return self.entries().get(name, Entry())

    def save(self, name: str, entry: Entry) -> None:
        """Change one entry, and leave the others as the file has them now. Done stays done."""
        self._unsaved = _merged(self._unsaved, {name: replace(entry, time=time.time())})
        with self._explaining("saved"), _locked(self.path):
            entries = _merged(self._read_or_set_aside(), self._unsaved)
            data = {"format": FORMAT, "entries": {k: asdict(v) for k, v in entries.items()}}
            _write(self.path, json.dumps(data, indent=1) + "\n")
            self._unsaved = {}

    def notices(self) -> str:
        """Return what the learner should be told about the file, once."""
        notices, self._notices = self._notices, []
        return " ".join(dict.fromkeys(notices))

    def _read(self) -> dict[str, Entry]:
        try:
            return entries_in(self.path.read_bytes())
        except FileNotFoundError:
            return {}

    def _read_or_set_aside(self) -> dict[str, Entry]:
        try:
            return self._read()
        except Damaged:
            names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
            aside = next(name for name in names if not os.path.lexists(name))
            self.path.rename(aside)
            self._notices.append(
                f"{FILENAME} was damaged, so it was renamed to {aside.name}. "
                "Your progress starts again from zero. Your notebooks have not changed."
            )
            return {}

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        meanwhile = "You can continue, but new answers last only until the kernel restarts."
        try:
            yield
        except Newer:
            self._notices.append(
                f"{FILENAME} was written by a newer cardlab, so it is left as it is. "
                f"Update cardlab to use it. {meanwhile}"
            )
        except OSError as error:
            self._notices.append(f"{FILENAME} cannot be {verb} ({error.strerror}). {meanwhile}")


def course_store() -> Store:
    """Return the store of the folder that the notebook is in."""
    try:
        return _store_in(Path.cwd())
    except OSError:  # the folder has been deleted
        return _store_in(Path())


_store_in = cache(Store)


def _entry(fields: dict[str, Any]) -> Entry:
    entry = Entry(**fields)
    for name in ("checked", "done", "hints", "tries", "first", "shown"):
        if type(getattr(entry, name)) is not type(getattr(Entry, name)):
            raise Damaged
    if entry.checked and "tries" not in fields:  # format 1 tells only of the last try
        return replace(entry, tries=1, accepted=entry.answer if entry.done else None)
    return entry


def _merged(old: dict[str, Entry], new: dict[str, Entry]) -> dict[str, Entry]:
    done = {name for name, entry in old.items() if entry.done}
    return old | {name: replace(e, done=e.done or name in done) for name, e in new.items()}


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keep other kernels from saving. Making a folder is the one lock that every system has."""
    lock, holder, waited = path.with_suffix(".lock"), 0, 0
    while True:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            with suppress(FileNotFoundError):
                made = lock.lstat().st_mtime_ns
                holder, waited = made, waited + 1 if made == holder else 0
                if waited > _PAUSES_FOR_A_LOCK:
                    lock.rmdir()
            time.sleep(_PAUSE)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()


def _write(path: Path, text: str) -> None:
    """Write a file whole, or not at all."""
    if sys.platform == "emscripten":  # a browser stores a file in one piece, as it is closed
        path.write_text(text, encoding="utf-8")
        return
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        for _ in range(_TRIES_TO_REPLACE):
            with suppress(PermissionError):  # Windows refuses while another kernel is reading
                draft.replace(path)
                return
            time.sleep(_PAUSE)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
