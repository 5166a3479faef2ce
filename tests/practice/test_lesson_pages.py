"""How a lesson is written: what it asks of the learner, and what it must not give away."""

import ast
import json
import re
from pathlib import Path

import pytest

import cardlab.old_maid
import cardlab.twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.judging import judge
from cardlab.practice.activities import Break, Kind, Order, Predict, Write, tidy
from cardlab.practice.functions import report_on
from cardlab.practice.lessons import LESSONS
from cardlab.practice.snippets import function_in

FOLDER = Path(__file__).parents[2] / "notebooks"
HELPERS = "import random\nfrom cardlab.twenty_one import deal_card, score_hand"
TOO_ADVANCED = (ast.Lambda, ast.comprehension, ast.ClassDef, ast.IfExp, ast.Starred)
# Each construct that the reader is not assumed to know, and the lesson that teaches it.
TAUGHT_IN = {
    r"\[[^\[\]\n]*:[^\[\]\n]*\]": "01",
    r"\.pop\(": "02",
    r"\belif\b": "03",
    r"\bbreak$": "05b",
    r"\bwhile True": "05b",
    r"\bassert\b": "06",
    r"\[-1\]": "07",
    r" % ": "07",
    r"\bend=": "07",
    r"\.remove\(": "07",
    r"\bsorted\(": "08",
    r"\binput\(": "09",
    r'\bf"': "09",
    r"\btry:": "09",
    r"\bcontinue$": "09",
    r"= not ": "10",
}

each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def cells(lesson, kind=None):
    notebook = json.loads((FOLDER / f"{lesson}.ipynb").read_text(encoding="utf-8"))
    return [cell for cell in notebook["cells"] if kind in (None, cell["cell_type"])]


def sources(lesson, kind=None):
    return ["".join(cell["source"]) for cell in cells(lesson, kind)]


def place(lesson, activity):
    """Return the number of the cell that shows an activity."""
    return next(
        n for n, text in enumerate(sources(lesson)) if f'activity("{activity.name}"' in text
    )


def headings(text):
    return re.findall("^## (.+)", text, re.M)


def heading_of(lesson, activity):
    """Return the heading of the part that an activity is in."""
    return headings("\n".join(sources(lesson)[: place(lesson, activity)]))[-1]


def belongs_to(lesson):
    return "old-maid" if "07" <= lesson[:2] <= "10" else "twenty-one"


def drafts(lesson):
    """Yield the code that is shown inside activities."""
    for activity in LESSONS[lesson]:
        if isinstance(activity, Break):
            yield tidy(activity.draft)
        elif hasattr(activity, "code"):
            yield tidy(activity.code)


def shown_code(lesson):
    """Yield all the code that a learner reads: in cells, and inside activities."""
    yield from sources(lesson, "code")
    yield from drafts(lesson)
    yield from (each.model for each in LESSONS[lesson] if isinstance(each, Order))


def test_every_lesson_has_activities_and_every_kind_is_used():
    assert list(LESSONS) == sorted(path.stem for path in FOLDER.glob("[0-9]*.ipynb"))
    assert {activity.kind for part in LESSONS.values() for activity in part} == set(Kind)


@each_lesson
def test_it_shows_each_of_its_activities_once_and_in_order(lesson):
    shown = re.findall(r'^activity\("(.+?)"', "\n".join(sources(lesson, "code")), re.M)
    assert shown == [activity.name for activity in LESSONS[lesson]]
    assert len(shown) >= 3


@each_lesson
def test_it_opens_with_its_aims_and_ends_with_a_glossary_and_the_next_lesson(lesson):
    first, *_, last = sources(lesson)
    assert "you will be able to" in first
    assert headings(last)[-1] == "Glossary"
    following = [*LESSONS, *LESSONS][list(LESSONS).index(lesson) + 1]
    assert f"({following}.ipynb)" in last.split("**Next:**")[1]


@pytest.mark.parametrize("lesson", list(LESSONS)[2:])
def test_it_opens_with_one_question_on_an_earlier_lesson(lesson):
    first, second, *_ = LESSONS[lesson]
    assert headings("\n".join(sources(lesson, "markdown")))[0] == "Review"
    assert heading_of(lesson, first) == "Review" != heading_of(lesson, second)


@each_lesson
def test_its_debugging_part_has_a_real_bug(lesson):
    (activity,) = [each for each in LESSONS[lesson] if heading_of(lesson, each) == "Debugging"]
    assert activity.kind in {Kind.MEND, Kind.BREAK, Kind.WIRE}
    if activity.kind is Kind.MEND:
        draft = function_in(activity.start, activity.setup)
        assert report_on(activity, activity.model, draft).status == "failed"


@each_lesson
def test_it_ends_with_a_function_to_write_from_an_empty_body(lesson):
    last = LESSONS[lesson][-1]
    assert heading_of(lesson, last).startswith("Write it yourself")
    (docstring,) = ast.parse(tidy(last.start)).body[0].body
    assert isinstance(docstring.value, ast.Constant)


@pytest.mark.parametrize("lesson", ["02_dealing", "06_testing", "10_playing_old_maid"])
def test_shared_lists_are_drawn(lesson):
    assert any("diagram(" in code for code in sources(lesson, "code"))


@pytest.mark.parametrize("game", ASSIGNMENTS)
def test_no_function_that_a_lesson_shows_passes_the_workbook(game):
    tried = set()
    for lesson in LESSONS:
        for code in [*sources(lesson, "code"), *drafts(lesson)]:
            for node in ast.parse(code).body:
                exercise = ASSIGNMENTS[game].exercises.get(getattr(node, "name", ""))
                if exercise and belongs_to(lesson) == game:
                    function = function_in(ast.unparse(node), HELPERS)
                    assert judge(exercise, function).status != "passed", code
                    tried.add(node.name)
    assert len(tried) >= 3


@each_lesson
def test_no_prompt_is_left_without_a_place_to_answer(lesson):
    assert not re.search(r"\*\*[Pp]redict|Try this", "".join(sources(lesson, "markdown")))
    texts = sources(lesson)
    for text, following in zip(texts, texts[1:], strict=False):
        assert "**Your turn.**" not in text or 'activity("' in following


@each_lesson
def test_its_code_is_code_that_the_learner_could_write(lesson):
    for code in shown_code(lesson):
        assert max(map(len, code.split("\n"))) <= 72, code
        assert not any(isinstance(node, TOO_ADVANCED) for node in ast.walk(ast.parse(code))), code
        bare = re.sub(r'""".*|#.*', "", code)
        for construct, number in TAUGHT_IN.items():
            assert lesson >= number or not re.search(construct, bare, re.M), code


@each_lesson
def test_it_imports_only_public_names_and_saves_only_what_the_website_can(lesson):
    public = {
        "cardlab": cardlab.__all__,
        "cardlab.widgets": cardlab.widgets.__all__,
        "cardlab.twenty_one": cardlab.twenty_one.__all__,
        "cardlab.old_maid": cardlab.old_maid.__all__,
    }
    code = "\n".join(sources(lesson, "code"))
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom):
            assert {alias.name for alias in node.names} <= set(public[node.module])
        elif isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= {"random", "graphviz"}
    assert not re.search(r"\.(png|pdf)\b", code)


@each_lesson
def test_a_function_to_write_is_in_its_cell_and_no_later_cell_has_its_answer(lesson):
    for activity in LESSONS[lesson]:
        if isinstance(activity, Write):
            start, at = tidy(activity.start), place(lesson, activity)
            name = ast.parse(start).body[-1].name
            assert sources(lesson)[at] == f'{start}\n\n\nactivity("{activity.name}", {name})'
            later = "\n".join(sources(lesson)[at + 1 :])
            assert f"def {name}(" not in later
            to_write = [line.strip() for line in tidy(activity.model).split("\n")]
            for line in to_write:
                assert line in start or len(line) < 12 or line not in later


@each_lesson
def test_the_page_does_not_give_a_prediction_away(lesson):
    page = " ".join(json.dumps(cells(lesson), ensure_ascii=False).split())
    for activity in LESSONS[lesson]:
        if isinstance(activity, Predict):
            assert tidy(activity.code) not in "\n".join(sources(lesson))
            for sentence in re.split(r"(?<=\.) ", activity.explanation):
                assert sentence not in page


def test_the_learners_chart_comes_before_any_code_for_play():
    lessons = list(LESSONS)
    texts = [text for lesson in lessons[: lessons.index("06_testing")] for text in sources(lesson)]
    before = texts[: texts.index('activity("wire-play")')]
    assert not any("def play(" in text for text in before)
    assert any("def play(" in text for text in texts)
