"""What the name of one file or folder says, when a course platform gave it.

Each name is read by itself, so that an odd one cannot change how the others are read.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache

from cardlab.marking.csv_files import folded


class Platform(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BRIGHTSPACE = "Brightspace"


@dataclass(frozen=True, slots=True)
class Origin:
    """Whose a file or folder is, and what else its name tells."""

    text: str  # the whole name
    platform: Platform
    student: str  # or a group
    id: str  # '' for Moodle's default group
    own_name: str = ""  # the student's name for the file
    late: bool = False
    file_id: str = ""  # Canvas numbers files as they come
    submitted: datetime = datetime.min
    other_ids: tuple[str, ...] = ()  # the numbers in a Canvas name that might be the id instead

    @property
    def is_anonymous(self) -> bool:
        return self.platform is Platform.CANVAS and self.student == _ANONYMOUS


_ANONYMOUS = "anon"
GROUP_WORD = re.compile(r"(?i)(?<![a-z])(gr[ou]+pp?[eo]?|groep|team|pair|[eé]quip[eo])(?![a-z])")

_MOODLE = re.compile(r"(?P<student>.*?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<own>.*)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<student>.+?) ?- "
    r"(?P<date>((?! - ).)*?\d((?! - )\D)+\d.*?)( - (?P<own>.*))?"  # it has several numbers
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?anon_(?P<id>[^_]+)_((?P<file>\d+)_(?P<own>.+)|(?P<entry>(text|link)\.html))"
)
_CANVAS_ENTRY = re.compile(r"(?P<student>.+)_(?P<id>\d+)_(?P<own>(text|link)\.html)")
_CANVAS_IDS = re.compile(r"(?=_(?P<id>\d+)_(?P<file>\d\d+)_(?P<own>.+))")
_DATE = re.compile(r"_(20\d\d_[01]\d_[0-3]\d|[0-3]?\d_[0-3]\d_20\d\d)(?!\d)")
_LATE = re.compile(r"_late$", re.IGNORECASE)
_LANGUAGES = "en fr es pt nl de it sv da nb fi tr cy ar".split()


def origin_of(name: str) -> Origin | None:
    """Return what a platform's name for a file or folder says, or None for any other name.

    >>> found = origin_of("team_3_LATE_4021_88170_lab_1_2.py")
    >>> found.student, found.id, found.own_name, found.late
    ('team_3', '4021', 'lab_1_2.py', True)
    """
    if match := _MOODLE.fullmatch(name):
        student = match["student"].strip() or match["id"] or name
        return Origin(name, Platform.MOODLE, student, match["id"] or "", match["own"])
    if match := _BRIGHTSPACE.fullmatch(name):
        student, own, when = match["student"].strip(), match["own"] or "", _date(match["date"])
        return Origin(name, Platform.BRIGHTSPACE, student, match["id"], own, submitted=when)
    return _canvas(name)


def _canvas(name: str) -> Origin | None:
    if match := _CANVAS_ANONYMOUS.fullmatch(name):
        own, late, file = match["own"] or match["entry"], bool(match["late"]), match["file"] or ""
        return Origin(name, Platform.CANVAS, _ANONYMOUS, match["id"], own, late, file)
    readings = [
        (name[: ids.start()], ids["id"], ids["file"], ids["own"])
        for ids in _CANVAS_IDS.finditer(name, 1)
        if not _DATE.match(name, ids.start())
    ]
    if match := _CANVAS_ENTRY.fullmatch(name):
        readings.append((match["student"], match["id"], "", match["own"]))
    if not readings:
        return None
    before, user, file, own = max(readings, key=_likelihood)
    student = _LATE.sub("", before)
    late = student != before  # and then the id is surely what follows LATE
    others = tuple(id for _, id, *_ in readings if id != user and not late)
    return Origin(name, Platform.CANVAS, student, user, own, late, file, other_ids=others)


def _likelihood(reading: tuple[str, str, str, str]) -> tuple[bool, bool, int]:
    """Rank a way to cut a Canvas name, since a group's name and a file's may hold numbers too."""
    before, user, file, _ = reading
    numbers_a_group = GROUP_WORD.fullmatch(before.rpartition("_")[2])
    return bool(_LATE.search(before)), not numbers_a_group, min(len(user), len(file or user), 3)


def _date(text: str) -> datetime:
    """Return the moment in a Brightspace name, or datetime.min if it is unclear.

    >>> print(_date("Oct 3, 2025 926 PM"), _date("3 août 2025 21 h 26"), sep=", ")
    2025-10-03 21:26:00, 2025-08-03 21:26:00
    """
    words, numbers = re.findall(r"[^\W\d_]+", text.casefold()), re.findall(r"\d+", text)
    year = next((number for number in numbers[:3] if len(number) == 4), "")
    months = [_months()[word] for word in words if word in _months()]
    if not year or len(set(months)) > 1 or (not months and year != numbers[0]):
        return datetime.min  # 03-10-2025 is in March or in October
    numbers.remove(year)
    afternoon = re.search(r"(?i)(?<![a-z])p\.? ?m\b|午後|下午|오후", text)
    morning = re.search(r"(?i)(?<![a-z])a\.? ?m\b|午前|上午|오전", text)
    try:
        month = months[0] if months else int(numbers.pop(0))
        day, *clock = numbers
        hour, minute = divmod(int("".join(clock[:2] if len(clock[0]) < 3 else clock[:1])), 100)
        if morning or afternoon:
            hour = hour % 12 + (12 if afternoon else 0)
        return datetime(int(year), month, int(day), hour, minute)
    except (ValueError, IndexError, OverflowError):
        return datetime.min


@cache
def _months() -> dict[str, int]:
    """Return the month that each word stands for, in the languages of Brightspace."""
    from babel.dates import get_month_names

    months: dict[str, int] = {}
    for language in _LANGUAGES:
        wide = get_month_names("wide", locale=language)
        for number, short in get_month_names("abbreviated", locale=language).items():
            for word in wide[number], short.rstrip("."):
                months.setdefault(word.casefold(), number)
    return months


def as_in_moodle(name: str) -> str:
    """Return a name without what Moodle drops from it to name a folder, and without case.

    >>> as_in_moodle("Lab_1/A at 10:30")
    'lab 1a at 1030'
    """
    return folded(re.sub(r"""[&<>"`|':\\/]""", "", name).replace("_", " "))


def name_words(name: str) -> list[str]:
    """Return the words of a person's name, without case, accents or punctuation.

    >>> name_words("O'Neil, Zoë-Ann")
    ['oneil', 'zoe', 'ann']
    """
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", name.casefold()))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def spellings(name: str) -> set[str]:
    """Return a name run together, from each of its words on. Two forms of a name share one.

    >>> sorted(spellings("Ann Lee")), spellings("leeann")
    (['annlee', 'leeann'], {'leeann'})
    """
    words = name_words(name)
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}
