"""Writing a file without losing the one that is there."""

import os
from itertools import count
from pathlib import Path

from cardlab.errors import CardlabError


def save(path: Path, data: bytes) -> Path | None:
    """Write data to path, whole or not at all. Return the backup of what was there, if it differed.

    The backups of marks.csv are marks.backup-1.csv, marks.backup-2.csv and so on.
    """
    backup, draft = None, path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        if path.exists():
            if path.read_bytes() == data:
                return None
            names = (path.with_name(f"{path.stem}.backup-{n}{path.suffix}") for n in count(1))
            backup = next(name for name in names if not os.path.lexists(name))
            backup.write_bytes(path.read_bytes())
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CardlabError(f"{path} cannot be written: {error.strerror}.") from None
    return backup
