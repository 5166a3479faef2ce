"""How a lesson is written: what it asks of the learner, and what it must not give away."""

import ast
import json
import re
from pathlib import Path

import pytest

import cardlab.old_maid
import cardlab.twenty_one
from cardlab.practice.activities import Break, Kind, Order, Predict, Write, tidy
from cardlab.practice.lessons import LESSONS

FOLDER = Path(__file__).parents[2] / "notebooks"
MAKING = {Kind.WRITE, Kind.COMPLETE, Kind.MEND, Kind.ORDER, Kind.WIRE}
TOO_ADVANCED = (ast.Lambda, ast.comprehension, ast.ClassDef, ast.IfExp, ast.Starred)
# Each construct that the reader is not assumed to know, and the lesson that teaches it.
TAUGHT_IN = {
    r"\[[^\[\]\n]*:[^\[\]\n]*\]": "01",
    r"\.pop\(": "02",
    r"\belif\b": "03",
    r"\bbreak$": "05",
    r"\bassert\b": "06",
    r"\[-1\]": "07",
    r" % ": "07",
    r"\bend=": "07",
    r"\.remove\(": "07",
    r"\.join\(": "07",
    r"\bsorted\(": "08",
    r"\binput\(": "09",
    r'\bf"': "09",
    r"\btry:": "09",
    r"\bcontinue$": "09",
    r"\bnot in\b": "10",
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


def shown_code(lesson):
    """Yield all the code that a learner reads: in cells, and inside activities."""
    yield from sources(lesson, "code")
    for activity in LESSONS[lesson]:
        if isinstance(activity, Order):
            yield activity.model
        elif isinstance(activity, Break):
            yield tidy(activity.draft)
        elif hasattr(activity, "code"):
            yield tidy(activity.code)


def test_every_lesson_has_activities_and_every_kind_is_used():
    assert list(LESSONS) == sorted(path.stem for path in FOLDER.glob("[0-9]*.ipynb"))
    assert {activity.kind for part in LESSONS.values() for activity in part} == set(Kind)


@each_lesson
def test_it_shows_each_of_its_activities_once_and_in_order(lesson):
    shown = re.findall(r'^activity\("(.+?)"', "\n".join(sources(lesson, "code")), re.M)
    assert shown == [activity.name for activity in LESSONS[lesson]]
    assert len(shown) >= 3


@each_lesson
def test_it_ends_with_something_made(lesson):
    last = LESSONS[lesson][-1]
    assert last.kind in MAKING
    assert "## Make something" in "".join(sources(lesson)[: place(lesson, last)][-3:])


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
        for construct, number in TAUGHT_IN.items():
            assert lesson[:2] >= number or not re.search(construct, code, re.M), code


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
def test_a_function_to_write_is_in_one_cell_and_nothing_else_needs_it(lesson):
    for activity in LESSONS[lesson]:
        if isinstance(activity, Write):
            start = tidy(activity.start)
            name = ast.parse(start).body[-1].name
            using = [code for code in sources(lesson, "code") if re.search(rf"\b{name}\b", code)]
            assert using == [f'{start}\n\n\nactivity("{activity.name}", {name})']
            assert tidy(activity.model) not in "".join(sources(lesson))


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
