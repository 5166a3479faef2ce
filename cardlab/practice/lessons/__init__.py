"""Each lesson's activities, in the order in which its notebook shows them."""

from collections.abc import Mapping, Sequence

from cardlab.practice.activities import Activity
from cardlab.practice.lessons import scoring

LESSONS: Mapping[str, Sequence[Activity]] = {
    "03_scoring": scoring.ACTIVITIES,
}
