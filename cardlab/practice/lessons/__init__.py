"""The lessons' activities. Those of NAME.ipynb are in lesson_NAME.py, in the notebook's order."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pkgutil import iter_modules

from cardlab.practice.activities import Activity
from cardlab.practice.lessons import retired

_PREFIX = "lesson_"

LESSONS: Mapping[str, Sequence[Activity]] = {
    module.removeprefix(_PREFIX): import_module(f"{__name__}.{module}").ACTIVITIES
    for module in sorted(found.name for found in iter_modules(__path__))
    if module.startswith(_PREFIX)
}
# These can be answered, and do not count as progress.
RETIRED: Sequence[Activity] = retired.ACTIVITIES
