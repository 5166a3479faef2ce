"""An assignment as one web page, to post or print. The workbook's text describes each function."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt

from cardlab.checking.assignment import Assignment
from cardlab.course.workbook import workbook


def handout(assignment: Assignment) -> str:
    """Return a page that needs no other file. The starter file is inside it, behind a link."""
    cells = [
        (c["cell_type"], "".join(c["source"])) for c in workbook(assignment, handout=True)["cells"]
    ]
    stubs = [exercise.stub.strip() for exercise in assignment.exercises.values()]
    given = "\n\n".join(map(assignment.given_code, assignment.given)).strip()
    last_given = assignment.given_code(list(assignment.given)[-1]).strip()
    start = next(n for n, (_, text) in enumerate(cells) if last_given in text) + 1
    end = cells.index(("code", stubs[-1])) + 1
    pages = Environment(loader=PackageLoader("cardlab.course", "."), autoescape=True)
    return pages.get_template("handout.html").render(
        assignment=assignment,
        given=given,
        cells=[(kind, text) for kind, text in cells[start:end] if kind != "code" or text in stubs],
        markdown=MarkdownIt("commonmark", {"html": False}).enable("table").render,
        starter=b64encode(assignment.starter().encode()).decode(),
    )
