"""Which row of a platform's sheet is which student of a download.

A name in a download is read in each way that it can be meant: as a group, an id, a login or a
person's name. It is matched only if every reading that fits leads to the same rows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from cardlab.marking.csv_files import folded
from cardlab.marking.grade_sheets import GradeSheet, Person, group_columns
from cardlab.marking.platform_names import Origin, Platform, as_in_moodle, name_words, spellings
from cardlab.marking.students import Student

T = TypeVar("T")
People = frozenset[Person]
_NOBODY: People = frozenset()
_SHORTEST_LONE_KEY = 5  # a shorter number inside a name may be a group's or a room's


@dataclass(frozen=True)
class Matches:
    """By each student's name in marks.csv. One who is in neither mapping is not on the sheet."""

    certain: Mapping[str, Sequence[Person]]  # several for a group
    unclear: Mapping[str, Sequence[Person]]  # whom they may be


def match(students: Sequence[Student], sheet: GradeSheet) -> Matches:
    """Return the rows of each student."""
    directory = _Directory(sheet)
    found = {student.name: directory.look_up(student) for student in students}
    # A row that two students lead to is neither's, unless only one of them has its id.
    by_id = {student.name for student in students if directory.has_id(student.origin)}
    all_claims = Counter(person for people, _ in found.values() for person in people)
    id_claims = Counter(person for name in by_id if found[name][1] for person in found[name][0])
    certain, unclear = {}, {}
    for name, (people, is_sure) in found.items():
        claims, rows = id_claims if name in by_id else all_claims, sorted(people)
        if is_sure and all(claims[person] == 1 for person in people):
            certain[name] = rows
        elif people:
            unclear[name] = rows
    return Matches(certain, unclear)


class _Directory:
    """The people of a sheet, by everything that they can be looked up by."""

    def __init__(self, sheet: GradeSheet) -> None:
        self._sheet, people = sheet, sheet.people
        self._ids = _index((_key(p.id), p) for p in people)
        self._id_lengths = set(map(len, self._ids))
        self._names = _index((form, p) for p in people for form in spellings(p.name))
        self._logins = _index(
            (_key(key), p)
            for p in people
            for login in p.logins
            for key in (login, login.partition("@")[0])
        )
        # Two groups may have one name in a download, so each is kept under its column and name.
        members = _index((f"{at} {name}", p) for p in people for at, name in p.groups)
        groups = {(at, name, members[f"{at} {name}"]) for p in people for at, name in p.groups}
        headed = group_columns(sheet.table)
        self._groups = _index((" ".join(name_words(n)), g) for at, n, g in groups if at in headed)
        self._moodle_groups = _index((as_in_moodle(name), group) for _, name, group in groups)

    def has_id(self, origin: Origin | None) -> bool:
        """Return whether a name is from the sheet's own platform, and the sheet has ids."""
        return bool(origin and origin.platform is self._sheet.platform and self._ids)

    def look_up(self, student: Student) -> tuple[People, bool]:
        """Return whom a student may be, and whether that is certain."""
        origin = student.origin
        if origin and self.has_id(origin):
            return (self._moodle if origin.platform is Platform.MOODLE else self._canvas)(origin)
        name = origin.student if origin else student.name.rpartition("/")[2]
        named = self._named(name)
        keyed = self._logins[_key(name)] or self._keyed_within(name)
        # A login tells namesakes apart. One that belongs to somebody else settles nothing.
        people = keyed & named or keyed | named
        groups = self._groups[" ".join(name_words(name))]
        readings = groups | {frozenset([person]) for person in people}
        # A bare number may be the platform's id, or else a student's or a group's own number.
        return _NOBODY.union(*readings) or self._ids[_key(name)], len(readings) == 1

    def _canvas(self, origin: Origin) -> tuple[People, bool]:
        if origin.is_anonymous:
            return _NOBODY, False  # its id is not the user's
        people = self._ids[_key(origin.id)]
        # A group's name and a file's may hold numbers too, and any of them may be the user's id.
        rivals = [_key(id) for id in origin.other_ids if len(id) in self._id_lengths]
        if not rivals or any(spellings(origin.student) & spellings(p.name) for p in people):
            return people, len(people) == 1
        return people.union(*(self._ids[id] for id in rivals)), False

    def _moodle(self, origin: Origin) -> tuple[People, bool]:
        """A folder's number is a participant's only if the folder has that participant's name."""
        numbered = self._ids[_key(origin.id)]
        readings = self._moodle_groups[as_in_moodle(origin.student)] | {
            frozenset([person]) for person in numbered if self._is_folder_of(person, origin.student)
        }
        renamed = frozenset(person for person in numbered if not person.groups)
        people = _NOBODY.union(*readings) or self._named(origin.student) or renamed
        return people, len(readings) == 1

    def _is_folder_of(self, person: Person, folder: str) -> bool:
        folder, name = as_in_moodle(folder), as_in_moodle(person.name)
        if not self._sheet.table.is_unicode and re.search("[a-z]", name):
            # Of such a sheet's letters, only those of ASCII are sure to have been read rightly.
            folder, name = (re.sub(r"[^\0-\x7f]", "?", text) for text in (folder, name))
        hidden = as_in_moodle(person.alias)
        return (
            bool(spellings(folder) & spellings(name))
            or folder in (hidden, f"{hidden} {person.id}")
            or bool(name and folder.endswith(f"-{name}"))  # after the name of their group
        )

    def _keyed_within(self, name: str) -> People:
        """Return those whose login or number is a word of a name, as some schools write it."""
        found = _NOBODY
        for word in re.findall(r"[\w.@-]+", name) + name.split("_"):
            named = self._named(name.replace(word, " ", 1))
            keyed = self._logins[_key(word)]
            if keyed & named:
                found |= keyed & named
            elif keyed and len(word) >= _SHORTEST_LONE_KEY and re.search(r"\d|@", word):
                found |= keyed | named  # if the rest names somebody else, it may be either
        return found

    def _named(self, name: str) -> People:
        return _NOBODY.union(*(self._names[form] for form in spellings(name)))


def _index(pairs: Iterable[tuple[str, T]]) -> Mapping[str, frozenset[T]]:
    """Return all that is under each key. Any other key, and '', gives nothing."""
    index: dict[str, frozenset[T]] = defaultdict(frozenset)
    for key, value in pairs:
        if key:
            index[key] |= {value}
    return index


def _key(text: str) -> str:
    """Return an id without what a spreadsheet may do to a number."""
    text = folded(text).removeprefix("'")
    return digits[1] if (digits := re.fullmatch(r"0*(\d+)([.,]0+)?", text)) else text
