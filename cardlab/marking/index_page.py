"""The page about the whole class. It needs nothing from outside the results folder."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median

from cardlab.marking.csv_files import number
from cardlab.marking.flags import OTHER_EDITION
from cardlab.marking.gradebook import Gradebook
from cardlab.marking.rendering import render
from cardlab.marking.scheme import Marked, Mistake, Scheme

_BANDS = 10
_MISTAKES_SHOWN = 15


@dataclass(frozen=True)
class ClassResults:
    scheme: Scheme
    everyone: Sequence[Marked]
    gradebook: Gradebook | None
    uploads: Sequence[str]  # the files in the results that a platform takes
    upload_notices: Sequence[str]

    @property
    def done(self) -> list[Marked]:
        return [marked for marked in self.everyone if marked.complete]

    @property
    def flagged(self) -> list[Marked]:
        return [marked for marked in self.everyone if marked.flags]

    @property
    def notes(self) -> dict[str, dict[str, list[Marked]]]:
        """By topic, each thing that is said, and of whom."""
        topics: dict[str, dict[str, list[Marked]]] = {}
        for marked in self.everyone:
            for topic, says in marked.notes:
                topics.setdefault(topic, {}).setdefault(says, []).append(marked)
        return topics

    @property
    def notices(self) -> list[str]:
        """What to know before uploading anything."""
        said = []
        if others := sum(OTHER_EDITION in marked.notes for marked in self.everyone):
            said.append(
                f"{others} of the {len(self.everyone)} files carry another edition than the one "
                "that they were marked as. If you set it, mark again with --edition FILE."
            )
        for name in self.scheme.by_hand:
            if waiting := sum(m.handed_in and name not in m.marks for m in self.everyone):
                said.append(
                    f"Still to mark in adjustments.csv: {name}, for {waiting} of the class. "
                    "Until then it counts as 0 in their totals."
                )
        return [*said, *self.upload_notices]


def index_page(results: ClassResults, lessons: Mapping[str, tuple[str, str]]) -> bytes:
    """Return the page. `lessons` has the link and the title of each lesson."""
    scheme, done = results.scheme, results.done
    totals, highest = [marked.total for marked in done], scheme.total
    # Full marks get a band of their own.
    bands = Counter(int(round(_BANDS * t / highest, 6)) if highest else _BANDS for t in totals)
    makers: dict[Mistake, list[Marked]] = {}
    for marked in done:
        for mistake in marked.mistakes:
            makers.setdefault(mistake, []).append(marked)
    given = {name: [m.marks[name] for m in done if name in m.marks] for name in scheme.highest}
    return render(
        "index.html",
        results=results,
        mean=mean(totals or [0]),
        median=median(totals or [0]),
        bands=[bands[band] for band in range(_BANDS + 1)],
        means={name: number(mean(marks)) if marks else "" for name, marks in given.items()},
        mistakes=sorted(makers.items(), key=lambda m: (-len(m[1]), m[0]))[:_MISTAKES_SHOWN],
        lessons=lessons,
    )
