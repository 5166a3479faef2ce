"""Telling a folder that holds students from a folder that is one student's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath

from cardlab.errors import CardlabError
from cardlab.marking.downloads import File, FileKind
from cardlab.marking.platforms import GROUP_WORD, Origin, Platform, name_words, origin_of

# So many whole solutions, each under a name of its own, are no one student's drafts.
_SURELY_A_CLASS = 6

_NOT_A_STUDENT = re.compile(r"(?i)index\.html?|readme(\..*)?|.*\.(csv|tsv|xlsx?|ods|toml)")
_LATE = re.compile(
    r"(.* )?(lates?|resub\w*|extensions?|retards?|overdue)( (submissions?|work|ones|files|\d+))*"
)
_CLASS = re.compile(
    r"(.* )?(class|downloads?|submissions|students|export|section|on ?time|assignments?)\d*( .*)?"
    r"|all|(a|hw|lab|devoir) ?\d+"
)
# What students call the parts and the drafts of their work.
_PART = re.compile(
    r"(.* )?(twenty ?one|21|blackjack|old ?maid|[ad]3 ?part\w*|workbook|cardlab|notebooks?|src|code"
    r"|docs?|images?|(flow)?charts?|tests?|main|helpers?|utils?|part|old|new|final|draft|backup"
    r"|copy|attempt|try|version|v|first|second|third|solution|starter)\d*( .*)?|\d\d? [a-z ]+"
)
_DEFINES_MAIN = re.compile(rb"def (play|joue)")


@dataclass(frozen=True)
class Listing:
    """A file or a folder in a download, with the files at or under it."""

    path: tuple[str, ...]
    files: Sequence[File]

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
            Listing((*self.path, name), list(files))
            for (name, _), files in groupby(
                self.files, lambda file: (file.parts[depth], len(file.parts) > depth + 1)
            )
            if name
        )
        return [listing for listing in found if listing.is_folder or not listing.is_paperwork]

    @property
    def is_paperwork(self) -> bool:
        return bool(_NOT_A_STUDENT.fullmatch(self.path[-1])) and not self.origin

    @property
    def is_results(self) -> bool:
        """Whether this folder holds the results of an earlier marking."""
        inside = {file.parts[len(self.path)] for file in self.files} if self.is_folder else set()
        return "marks.csv" in inside and bool(inside & {"feedback", "adjustments.csv"})


def says_late(name: str) -> bool:
    """Return whether a folder's name says that what it holds came late."""
    return bool(_LATE.fullmatch(" ".join(name_words(name))))


def submissions_in(folder: Listing) -> Iterator[Listing]:
    """Yield each file or folder that is one student's, from a folder that holds students."""
    listings = [listing for listing in folder.children if not listing.is_results]
    folders = sum(listing.is_folder for listing in listings)
    for listing in listings:
        if listing.is_folder and _holds_students(listing, len(listings) == 1, folders == 1):
            yield from submissions_in(listing)
        else:
            yield listing


def solutions_in(folder: Listing) -> list[Listing]:
    """Return the listings of a folder that hold a whole solution, under a name like a person's."""
    named = {e.stem: e for e in folder.children if not _matches(_PART, e) and _holds_solution(e)}
    return list(named.values())


def _holds_students(folder: Listing, alone: bool, only_folder: bool) -> bool:
    """Return whether a folder holds students. `alone`: nothing else lies beside it."""
    if folder.origin and folder.origin.platform is not Platform.CANVAS:  # it makes no folders
        return False
    children = [child for child in folder.children if not child.is_results]
    origins = {(o.platform, o.student, o.id) for child in children if (o := child.origin)}
    if len(origins) > 1 or any(
        alone or platform is not Platform.CANVAS for platform, *_ in origins
    ):
        return True
    work = [c for c in children if c.is_folder or c.files[0].kind is FileKind.CODE]
    people = [child for child in work if not _matches(_PART, child)]
    if says_late(folder.path[-1]) or _matches(_CLASS, folder):
        return bool(people or origins) or not children
    if alone and len(children) == 1 and children[0].is_folder:
        # Either the download's own folder around one group, or a group's around its subfolder.
        inner = children[0]
        return bool(GROUP_WORD.search(inner.stem)) or (
            not GROUP_WORD.search(folder.stem) and _holds_several(inner)
        )
    if len(people) < 2 or len(people) <= len(work) - len(people):
        return False
    if alone and len(people) == len(work):
        return not GROUP_WORD.search(folder.stem) or len(solutions_in(folder)) >= _SURELY_A_CLASS
    solutions = solutions_in(folder)
    in_folders = sum(listing.is_folder for listing in solutions)
    if only_folder and (alone or in_folders > 1 or len(solutions) > 2):
        return len(solutions) > 1
    return len(solutions) >= _SURELY_A_CLASS


def _holds_several(folder: Listing) -> bool:
    return _holds_students(folder, True, True) and len(list(submissions_in(folder))) > 1


def _matches(pattern: re.Pattern[str], listing: Listing) -> bool:
    return bool(pattern.fullmatch(" ".join(name_words(listing.stem))))


def _holds_solution(listing: Listing) -> bool:
    for file in listing.files:
        if file.parts[-1] and file.kind is FileKind.CODE:
            try:
                if file.name.lower().endswith(".zip") or _DEFINES_MAIN.search(file.read()):
                    return True
            except CardlabError:
                continue
    return False
