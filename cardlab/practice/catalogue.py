"""Finding an activity by its name."""

from difflib import get_close_matches

from cardlab.errors import CardlabError
from cardlab.practice.activities import Activity
from cardlab.practice.lessons import LESSONS, RETIRED

_BY_NAME = {each.name: each for part in (*LESSONS.values(), RETIRED) for each in part}


def activity_named(name: object) -> Activity:
    """Return the activity of that name, or raise CardlabError."""
    if not isinstance(name, str):
        raise CardlabError(
            "activity needs the activity's name first, in quotes, as the lesson gives it."
        )
    if name not in _BY_NAME:
        close = get_close_matches(name[:80], _BY_NAME, 1)
        advice = f'Did you mean "{close[0]}"?' if close else "progress() lists them all."
        raise CardlabError(f'There is no activity called "{name[:80]}". {advice}')
    return _BY_NAME[name]
