"""hand_in, and its result as a notebook shows it: with a link to download each file."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape

from cardlab.handin.findings import Findings
from cardlab.handin.writing import StrPath, WrittenFile, write_hand_in
from cardlab.practice.wiring import saved_chart
from cardlab.running.source import Function

_MEDIA_TYPES = {".py": "text/x-python", ".svg": "image/svg+xml", ".png": "image/png"}
_LINK_LOOK = (
    "display:inline-block;margin:4px 8px 4px 0;padding:3px 10px;border:1px solid;border-radius:4px"
)


@dataclass(frozen=True, repr=False)
class HandIn:
    """What was written, and how the file did in its check. It is true only if all passed."""

    status: str  # as for a report
    lines: tuple[str, ...]
    found: Findings | None = None
    files: tuple[WrittenFile, ...] = ()

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return "\n".join(self.lines) + (f"\n\n{self.found}" if self.found else "")

    def _repr_html_(self) -> str:
        parts = [*map(_said, self.lines), f"<div>{''.join(map(_link, self.files))}</div>"]
        if self.found:
            parts.append(f"<b>{_said(self.found.summary)}</b>")
            parts += [_said(f"✗ {fault}") for fault in self.found.faults]
            parts += [report.html(lesson_link=True) for report in self.found.reports.values()]
        return f"<div>{''.join(parts)}</div>"


def hand_in(path: StrPath, *functions: Function, starter: StrPath | None = None) -> HandIn:
    """Write the file to hand in and its flowchart, check the file, and tell how it went.

    The file holds the functions, all that they use, and the given code. With `starter`, it is
    that file with the functions put in. A file that is already there is kept as a backup.
    """
    written = write_hand_in(path, functions, starter, saved_chart)
    lines = [
        f"Wrote {file.name}."
        + (f" The one before is kept as {file.backup}." if file.backup else "")
        for file in written.files
    ]
    passed = written.found is not None and written.found.fine
    status = "not_attempted" if written.is_blank else "passed" if passed else "failed"
    return HandIn(status, (*lines, *written.notes), written.found, tuple(written.files))


def _said(text: str) -> str:
    return f'<div style="white-space:pre-wrap;margin:4px 0">{escape(text)}</div>'


def _link(file: WrittenFile) -> str:
    media_type = _MEDIA_TYPES[file.name[file.name.rindex(".") :]]
    address, name = f"data:{media_type};base64,{b64encode(file.data).decode()}", escape(file.name)
    return f'<a href="{address}" download="{name}" style="{_LINK_LOOK}">Download {name}</a>'
