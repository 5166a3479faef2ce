"""Which row of a platform's export is which student of a download. It never guesses."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab.marking.csv_files import folded
from cardlab.marking.grade_sheets import Export, Person
from cardlab.marking.platform_names import GROUP_WORD, Platform, name_words, spellings
from cardlab.marking.students import Student


@dataclass(frozen=True)
class Matches:
    """By each student's name in marks.csv. One who is in neither mapping is not on the sheet."""

    certain: Mapping[str, Sequence[Person]]  # several for a group
    unclear: Mapping[str, Sequence[Person]]  # whom they may be


def match(students: Sequence[Student], export: Export) -> Matches:
    """Return the students' rows: by the platform's id, or else by a login, or else by name."""
    directory = _Directory(export)
    certain, by_name, unclear = (dict[str, list[Person]]() for _ in range(3))
    for student in students:
        if people := directory.group_of(student):
            certain[student.name] = people
        elif people := directory.by_key(student):
            (certain if len(people) == 1 else unclear)[student.name] = people
        elif people := directory.by_name(student):
            (by_name if len(people) == 1 else unclear)[student.name] = people
    # A row that two students lead to is neither's, unless only one of them has its id.
    keyed = Counter(person.row for people in certain.values() for person in people)
    named = keyed + Counter(p.row for group in (by_name | unclear).values() for p in group)
    for claims, found in (keyed, certain), (named, by_name):
        unclear |= {name: ps for name, ps in found.items() if any(claims[p.row] > 1 for p in ps)}
    settled = {name: people for name, people in (certain | by_name).items() if name not in unclear}
    return Matches(settled, unclear)


class _Directory:
    """The people of an export, by everything that they can be looked up by."""

    def __init__(self, export: Export) -> None:
        self._platform = export.platform
        self._ids: dict[str, list[Person]] = {}
        self._logins: dict[str, list[Person]] = {}
        self._names: dict[str, list[Person]] = {}
        self._groups: dict[str, list[Person]] = {}
        for person in export.people:
            logins = {*person.logins, *(login.partition("@")[0] for login in person.logins)}
            for index, keys in (
                (self._ids, {_key(person.id)}),
                (self._logins, set(map(_key, logins))),
                (self._names, spellings(person.name)),
                (self._groups, {" ".join(name_words(group)) for group in person.groups}),
            ):
                for key in keys - {""}:
                    index.setdefault(key, []).append(person)

    def group_of(self, student: Student) -> list[Person]:
        """Return the members. The number in a group's download is no participant's."""
        return self._groups.get(" ".join(name_words(_called(student))), [])

    def by_key(self, student: Student) -> list[Person]:
        name = _called(student)
        if id := self._id_of(student):
            people = self._ids.get(_key(id), [])
            is_group = self._platform is Platform.MOODLE and GROUP_WORD.search(name)
            # Moodle may put a group's name before a member's, whose number it then is.
            return [p for p in people if not is_group or p.name and folded(p.name) in folded(name)]
        if people := self._logins.get(_key(name)) or self._ids.get(_key(name), []):
            return people
        # Some schools put the key in the name. A user name such as lee may be there by chance.
        return _once(
            [
                person
                for word in re.findall(r"[\w.@-]+", name) + name.split("_")
                for person in self._logins.get(_key(word), ())
                if re.search(r"\d|@", word)
                or not spellings(person.name).isdisjoint(spellings(name.replace(word, " ", 1)))
            ]
        )

    def by_name(self, student: Student) -> list[Person]:
        if self._id_of(student):
            return []  # with another id, somebody of that name is somebody else
        return _once([p for form in spellings(_called(student)) for p in self._names.get(form, ())])

    def _id_of(self, student: Student) -> str:
        origin = student.origin
        return origin.id if origin and origin.platform is self._platform and self._ids else ""


def _called(student: Student) -> str:
    return student.origin.student if student.origin else student.name.rpartition("/")[2]


def _key(text: str) -> str:
    """Return an id without what a spreadsheet may do to a number."""
    text = folded(text).removeprefix("'")
    return digits[1] if (digits := re.fullmatch(r"0*(\d+)([.,]0+)?", text)) else text


def _once(people: list[Person]) -> list[Person]:
    return sorted({person.row: person for person in people}.values(), key=lambda p: p.row)
