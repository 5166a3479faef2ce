"""Who is in a download: one student for each person or group, with all of their files."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.marking.download_files import File, FileKind, files_in
from cardlab.marking.download_layout import Listing, says_late, solutions_in, submissions_in
from cardlab.marking.platform_names import Origin, name_words, spellings

# What follows a student's name in the name of another file of theirs.
_SECOND_FILE = re.compile(
    r"(?i)(.+?)[ _.-]+(\(\d+\)|copy( \d+)?|v\d+|final|late|resub\w*|helpers?|(flow[ _-]?)?chart)"
)


@dataclass(eq=False, slots=True)
class Student:
    """A person, or a group that handed in as one."""

    name: str  # as in marks.csv: no other student has it
    place: tuple[str, ...]  # the folders above, without those for late work
    origin: Origin | None  # if a platform named them
    files: list[File] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # doubts about whose the files are
    late: str = ""  # what says that the work came late


@contextmanager
def students_in(
    path: Path, is_work: Callable[[File], bool], skip: Path | None = None
) -> Iterator[list[Student]]:
    """Yield the students in a folder or zip, by name. The folder `skip` is not looked at.

    `is_work` says whether a file is a whole piece of work. A folder with many may be a class.
    """
    with files_in(path, skip) as files:
        register = _Register()
        for listing in sorted(submissions_in(Listing((), files, is_work)), key=_firmness):
            register.add(listing)
        if not register.found:
            raise CardlabError(f"{path} holds no submissions.")
        _name_apart(register.found)
        yield sorted(register.found, key=lambda s: (s.name.casefold(), s.name))


def _is_late(listing: Listing) -> bool:
    return any(map(says_late, listing.path[:-1]))


def _is_attachment(listing: Listing) -> bool:
    return not listing.is_folder and listing.files[0].kind in (FileKind.PICTURE, FileKind.DOCUMENT)


def _firmness(listing: Listing) -> tuple[bool, bool, bool, int, int]:
    """Order listings so that each comes after the one whose student it may belong to."""
    loose = listing.origin is None, _is_attachment(listing), _is_late(listing)
    return *loose, -len(listing.path), len(listing.stem)


class _Register:
    """The students found so far."""

    def __init__(self) -> None:
        self.found: list[Student] = []
        self._by_origin: dict[tuple[str, str, str], Student] = {}
        self._by_spelling: dict[str, list[Student]] = {}

    def add(self, listing: Listing) -> None:
        """Give a listing's files to their student, who may be a new one."""
        origin, late = listing.origin, _is_late(listing)
        place = tuple(folder for folder in listing.path[:-1] if not says_late(folder))
        if origin:
            key = origin.platform, origin.student, origin.id
            if key not in self._by_origin:
                self._by_origin[key] = self._new(origin.student, place, origin)
            student, added = self._by_origin[key], late
        else:
            student, added = self._owner(listing, place, late)
        for file in listing.files:
            saved = () if origin else file.saved  # a platform's zip has the times of packing
            student.files.append(replace(file, origin=origin, added=added, saved=saved))
        if late:
            student.late = f"It is in the folder {'/'.join(listing.path[:-1])}."
        elif origin and origin.late:
            student.late = f"{origin.platform} says so."
        elif not origin and listing.is_folder and says_late(listing.stem):
            student.flags.append("Whose is this late work? Put it in a folder with their name.")
        if not origin and listing.is_folder and len(listing.files) > 3:
            if len(several := solutions_in(listing)) > 2:
                names = ", ".join(each.path[-1] for each in several)
                student.flags.append(f"Is this one student, or several? It holds {names}.")

    def _owner(self, listing: Listing, place: tuple[str, ...], late: bool) -> tuple[Student, bool]:
        """Return whose a listing with no platform's name is, and whether it was added later."""
        name, attachment, path = listing.stem, _is_attachment(listing), "/".join(listing.path)
        for guess in _names_in(name, attachment):
            alike = self._called(guess)
            # Two folders side by side, such as two sections, may each hold an Ann.
            near = [s for s in alike if s.origin or s.place[: len(place)] == place]
            same = [s for s in near if (s.name, s.place) == (guess, place) and not s.origin]
            moved = [s for s in near if s.origin or s.place != place or late or attachment]
            if len(owners := same or moved) == 1:
                added = not attachment and (late or not same)
                if added or (guess != name and not attachment):
                    owners[0].flags.append(f"Is {path} theirs? It was taken to be, by its name.")
                return owners[0], added
            if alike:
                student = self._new(name, place, None)
                for other in alike:
                    other.flags.append(f"Is {path} theirs? It has a row of its own.")
                student.flags.append(f"Is this the same student as the other {alike[0].name}?")
                return student, False
        second = _SECOND_FILE.fullmatch(name) if attachment else None
        return self._new(second[1] if second else name, place, None), False

    def _called(self, name: str) -> list[Student]:
        return list(dict.fromkeys(s for f in _forms(name) for s in self._by_spelling.get(f, ())))

    def _new(self, name: str, place: tuple[str, ...], origin: Origin | None) -> Student:
        student = Student(name, place, origin)
        self.found.append(student)
        for form in _forms(name):
            self._by_spelling.setdefault(form, []).append(student)
        return student


def _forms(name: str) -> list[str]:
    # Numbers are not run together or turned about: s1_11 is neither s11_1 nor s111.
    if re.search(r"\d", name):
        return [" ".join(name_words(name))]
    return sorted(spellings(name)) or [name]


def _names_in(name: str, is_attachment: bool) -> Iterator[str]:
    """Yield a file's name, and then each beginning of it that may be its student's."""
    yield name
    if is_attachment:
        yield from (name[: gap.start()] for gap in reversed([*re.finditer(r"[ _.-]+", name)]))
    elif second := _SECOND_FILE.fullmatch(name):
        yield second[1]


def _name_apart(found: Sequence[Student]) -> None:
    """Add an id or a folder to each name that several students have."""
    namesakes, taken = Counter(student.name for student in found), set[str]()
    for student in found:
        name, origin = student.name, student.origin
        if origin and origin.id and (namesakes[name] > 1 or origin.is_anonymous):
            name = f"{name}_{origin.id}"
        elif namesakes[name] > 1 and student.place:
            name = f"{student.place[-1]}/{name}"
        while name in taken:
            name += "_"
        taken.add(name)
        student.name = name
