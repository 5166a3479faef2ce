"""Telling a folder that holds students from a folder that is one student's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath

from cardlab.marking.download_files import File, FileKind
from cardlab.marking.platform_names import GROUP_WORD, Origin, Platform, name_words, origin_of

# So many whole solutions, each under a name of its own, are no one student's drafts.
_SURELY_A_CLASS = 6

_NOT_A_STUDENT = re.compile(r"(?i)index\.html?|readme(\..*)?|.*\.(csv|tsv|xlsx?|ods|toml)")
# These are matched with the words of a name.
_TASK = r"a\d\d?|(hw|lab|devoir|project|homework|assignments?)( ?\d\d?)?"
_LATE = re.compile(
    rf"((very|submitted|submissions|{_TASK}) )?(lates?|resub\w*|extensions?|retards?|overdue)"
    r"( (submissions?|work|ones|files|\d+))*"
)
_CLASS = re.compile(
    r"(.* )?(class|downloads?|submissions|students|export|section|on ?time)\d*( .*)?"
)
_GROUP = re.compile(rf"g ?\d+|.*{GROUP_WORD.pattern.removeprefix('(?i)')}.*")
# What students call the parts and the drafts of their work.
_PART = re.compile(
    r"(.* )?(twenty ?one|21|blackjack|old ?maid|[ad]3 ?part\w*|workbook|cardlab|notebooks?|src|code"
    r"|docs?|images?|(flow)?charts?|tests?|main|helpers?|utils?|part|old|new|final|draft|backup"
    r"|copy|attempt|try|version|v|first|second|third|solution|starter|work|files|python)\d*( .*)?"
)
_LESSON = re.compile(r"\d\d[a-z]?_\w+\.ipynb")


@dataclass(frozen=True)
class Listing:
    """A file or a folder in a download, with the files at or under it."""

    path: tuple[str, ...]
    files: Sequence[File]
    is_work: Callable[[File], bool]  # whether a file is one student's whole work

    @property
    def is_folder(self) -> bool:
        return len(self.files[0].parts) > len(self.path)

    @property
    def origin(self) -> Origin | None:
        return origin_of(self.path[-1])

    @property
    def stem(self) -> str:
        """The name, without an extension. A dot may be part of a name, as in ann.lee."""
        name = self.path[-1]
        known = self.files[0].kind is not FileKind.CODE or re.search(
            r"(?i)\.(pyw?|ipynb|zip|txt)$", name
        )
        if self.is_folder or not known:
            return name
        return re.sub(r"(?i)\.(py|ipynb|tar)$", "", PurePosixPath(name).stem)

    @property
    def children(self) -> list["Listing"]:
        """The listings in this folder that can be, or hold, a student's."""
        depth = len(self.path)
        found = (
            Listing((*self.path, name), list(files), self.is_work)
            for (name, _), files in groupby(
                self.files, lambda file: (file.parts[depth], len(file.parts) > depth + 1)
            )
            if name
        )
        return [listing for listing in found if not listing.is_paperwork]

    @property
    def is_paperwork(self) -> bool:
        """Whether this is an index, a spreadsheet, or the results of an earlier marking."""
        if not self.is_folder:
            return bool(_NOT_A_STUDENT.fullmatch(self.path[-1])) and not self.origin
        inside = {file.parts[len(self.path)] for file in self.files}
        return "marks.csv" in inside and bool(inside & {"feedback", "adjustments.csv"})


def says_late(name: str) -> bool:
    """Return whether a folder's name says that what it holds came late."""
    return bool(_LATE.fullmatch(" ".join(name_words(name))))


def submissions_in(folder: Listing, is_all: bool = True) -> Iterator[Listing]:
    """Yield each file or folder that is one student's, from a folder that holds students.

    `is_all` tells that the download has nothing outside the folder.
    """
    children = folder.children
    alone, folders = is_all and len(children) == 1, sum(child.is_folder for child in children)
    for child in children:
        if child.is_folder and _holds_students(child, alone, is_all and folders == 1):
            yield from submissions_in(child, alone)
        else:
            yield child


def solutions_in(folder: Listing) -> list[Listing]:
    """Return what in a folder holds a whole solution, under a name that may be a person's."""
    named = {c.stem: c for c in folder.children if not _is_part(c) and _holds_solution(c)}
    return list(named.values())


def _holds_students(folder: Listing, alone: bool, only_folder: bool) -> bool:
    """Return whether a folder holds students. It may be alone, or have only files beside it."""
    if folder.origin and folder.origin.platform is not Platform.CANVAS:  # it makes no folders
        return False
    children = folder.children
    origins = {(o.platform, o.student, o.id) for child in children if (o := child.origin)}
    if len(origins) > 1 or any(alone or each is not Platform.CANVAS for each, *_ in origins):
        return True
    work = [child for child in children if child.is_folder or child.files[0].kind is FileKind.CODE]
    people = [child for child in work if not _is_part(child)]
    if says_late(folder.path[-1]):
        return bool(people or origins) or not children
    if _matches(_CLASS, folder) and not _matches(_GROUP, folder):
        if len(people) > 1 or any(alone or child.is_folder for child in people):
            return True
    if alone and len(children) == 1 and children[0].is_folder:
        # Either the download's own folder around one group, or a group's around its subfolder.
        inner = children[0]
        is_subfolder = _is_part(inner) or _matches(_TASK, inner) or _matches(_GROUP, folder)
        several = _holds_students(inner, True, True) and len(list(submissions_in(inner))) > 1
        return several or _matches(_GROUP, inner) or not is_subfolder
    if alone and len(work) > 1 and not _matches(_GROUP, folder):
        whole = [c for c in work if not _LESSON.fullmatch(c.path[-1]) and _holds_solution(c)]
        if len(people) == len(work) or len(whole) >= _SURELY_A_CLASS:
            return True
    if len(people) < 2 or len(people) <= len(work) - len(people):
        return False
    solutions = solutions_in(folder)
    in_folders = sum(each.is_folder for each in solutions)
    if only_folder and not _matches(_GROUP, folder):
        return len(solutions) > (1 if alone or in_folders > 1 else 2)
    return len(solutions) >= _SURELY_A_CLASS


def _is_part(listing: Listing) -> bool:
    return _matches(_PART, listing) or bool(_LESSON.fullmatch(listing.path[-1]))


def _matches(pattern: re.Pattern[str] | str, listing: Listing) -> bool:
    return bool(re.fullmatch(pattern, " ".join(name_words(listing.stem))))


def _holds_solution(listing: Listing) -> bool:
    files = (file for file in listing.files if file.parts[-1] and file.kind is FileKind.CODE)
    return any(file.name.lower().endswith(".zip") or listing.is_work(file) for file in files)
