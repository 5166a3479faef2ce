"""Run notebooks and store their outputs. With no arguments, all of the course's.

The two workbooks are written anew from their templates in cardlab/assignments/.
The notebooks' digests are recorded too, so that a later version can update a learner's copies.

python scripts/refresh_notebooks.py [NOTEBOOK ...]
"""

import json
import sys
import tomllib
from pathlib import Path

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.course.outputs import refreshed
from cardlab.course.shipped import DIGESTS, digest, shipped_digests
from cardlab.course.workbook import workbook, workbook_name

COURSE = Path(__file__).parent.parent / "notebooks"


def record_digests() -> None:
    """Set the digests of the version in pyproject.toml. Those of earlier versions stay."""
    project = tomllib.loads((COURSE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    digests = shipped_digests()
    for path in COURSE.glob("*.ipynb"):
        notebook = json.loads(path.read_text(encoding="utf-8"))
        digests.setdefault(path.name, {})[project["project"]["version"]] = digest(notebook)
    text = json.dumps(digests, indent=1, sort_keys=True) + "\n"
    DIGESTS.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    workbooks = {workbook_name(each): each for each in ASSIGNMENTS.values()}
    for path in [Path(name) for name in sys.argv[1:]] or sorted(COURSE.glob("*.ipynb")):
        before = source = path.read_text(encoding="utf-8")
        if path.name in workbooks:
            source = json.dumps(workbook(workbooks[path.name], beside_lessons=True))
        after = refreshed(source)
        if after != before:
            path.write_text(after, encoding="utf-8", newline="\n")
        print(f"{path.name}: {'unchanged' if after == before else 'refreshed'}")
    record_digests()


if __name__ == "__main__":
    main()
