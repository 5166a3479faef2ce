"""Copies to read of the lessons that the index links to, and knowing a lesson when it is sent."""

import json
import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from cardlab.marking.rendering import render
from cardlab.marking.results_folder import ResultsFolder
from cardlab.reading.notebook import notebooks


def write_lessons(results: ResultsFolder, lessons: Collection[str]) -> dict[str, tuple[str, str]]:
    """Write lessons as pages. Return the link to each, and its title."""
    links = {}
    for path in sorted(notebooks() / lesson for lesson in lessons):
        if path.is_file():
            order, _, words = path.stem.partition("_")
            page, title = f"lessons/{path.stem}.html", f"Lesson {order}: {words.replace('_', ' ')}"
            results.write(page, render("lesson.html", title=title, parts=_parts(path, lessons)))
            links[path.name] = page, title
    return links


def _parts(path: Path, written: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each piece of a lesson, with whether it is "html", "code" or "output"."""
    from markdown_it import MarkdownIt

    def relinked(link: re.Match[str]) -> str:
        there = f"{link['stem']}.ipynb" in written
        return f'<a href="{link["stem"]}.html">{link["words"]}</a>' if there else link["words"]

    def html(text: str) -> tuple[str, str]:
        link = r'(?s)<a [^>]*href="(?P<stem>[^"]+)\.ipynb[^>]*>(?P<words>.*?)</a>'
        return "html", re.sub(link, relinked, text)

    markdown = MarkdownIt().enable("table")
    for cell in json.loads(path.read_bytes())["cells"]:
        text = "".join(cell["source"])
        yield html(markdown.render(text)) if cell["cell_type"] == "markdown" else ("code", text)
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            error = [f"{output['ename']}: {output['evalue']}"] if "ename" in output else []
            if "text/html" in data:
                yield html("".join(data["text/html"]))
            else:
                yield "output", "".join(output.get("text") or data.get("text/plain") or error)


def is_lesson(filename: str, data: bytes) -> bool:
    """Return whether a notebook is one of the course's lessons, which hold the answers."""
    stems, titles = _lessons()
    try:
        return any(stem in filename for stem in stems) or _title(data) in titles
    except (ValueError, LookupError, TypeError, StopIteration):
        return False


@cache
def _lessons() -> tuple[set[str], set[str]]:
    paths = list(notebooks().glob("[0-9][0-9]*.ipynb"))
    return {path.stem for path in paths}, {_title(path.read_bytes()) for path in paths}


def _title(notebook: bytes) -> str:
    first = next(cell for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "markdown")
    return "".join(first["source"]).partition("\n")[0]
