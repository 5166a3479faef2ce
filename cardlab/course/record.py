"""The file by which a folder remembers that it holds an instructor's own course."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cardlab.errors import CardlabError

NAME = ".cardlab-course.json"
HERE = "."  # the source of a course repository, which is its own


@dataclass(frozen=True)
class Record:
    """What a folder was last given."""

    notebooks: list[str] = field(default_factory=list)
    files: dict[str, int] = field(default_factory=dict)  # the checksum of each
    source: str | None = None  # the folder that it came from; none if it came from a site

    def text(self) -> str:
        return json.dumps(asdict(self), indent=1) + "\n"


def read(folder: Path) -> Record | None:
    """Return a folder's record. A folder of the standard course has none."""
    path = folder / NAME
    if not path.is_file():
        return None
    try:
        match json.loads(path.read_bytes()):
            case {"notebooks": [*names], "files": dict(files), "source": str() | None as source}:
                return Record(list(map(str, names)), files, source)
    except ValueError:
        pass
    raise CardlabError(f"{path} is damaged. Delete it, and get the course again with --from.")
