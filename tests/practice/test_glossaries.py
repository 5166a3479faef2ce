"""Hints and activities use only the terms that a glossary has defined by then."""

import json
import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.practice.lessons import LESSONS

FOLDER = Path(__file__).parents[2] / "notebooks"
PROSE = {"question", "explanation", "hints", "wrong", "title", "why", "why_not", "label", "blocks"}
PROSE |= {"distractors", "choices", "mistakes"}
# Terms that are also everyday words, which a text may use before their lesson.
EVERYDAY = {"deck", "deal", "draw", "pair", "turn", "test", "share", "path", "not", "try"}
EVERYDAY |= {"continue", "except", "old maid"}
# Words that no glossary defines, or that a reader of another language may not know.
UNKNOWN = """iterate iteration element mutate alias object expression statement exception boolean
integer scope global rebind evaluate operand concatenate tag mend spelt misspelt afresh""".split()
UNKNOWN += ["go round", "goes round", "time round", "part ways", "straight after"]


def markdown(lesson):
    cells = json.loads((FOLDER / f"{lesson}.ipynb").read_text(encoding="utf-8"))["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def glossary(lesson):
    entries = re.findall(r"^- (\*\*.+?\*\*):", markdown(lesson).split("## Glossary")[1], re.M)
    return [term.strip("*`").lower() for entry in entries for term in entry.split(", ")]


def texts_in(thing):
    """Yield every text that an activity or an exercise can show."""
    if isinstance(thing, str):
        yield thing
    elif is_dataclass(thing):
        yield from texts_in([getattr(thing, f.name) for f in fields(thing) if f.name in PROSE])
    elif isinstance(thing, dict | list | tuple):
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from texts_in(each)


def used(terms, text):
    words = " ".join(text.split())
    return [t for t in terms if re.search(rf"\b{re.escape(t)}(s|e?d|ing)?\b", words, re.I)]


def not_yet_defined(lesson):
    later = [term for each in LESSONS if each > lesson for term in glossary(each)]
    return [term for term in later if term not in EVERYDAY] + UNKNOWN


def test_each_term_is_defined_once():
    terms = [term for lesson in LESSONS for term in glossary(lesson)]
    assert all(map(glossary, LESSONS)) and len(set(terms)) == len(terms)


def test_a_term_is_noticed_until_its_lesson():
    hint = "Return two tuples."
    assert used(not_yet_defined("06_testing"), hint) == ["tuple"]
    assert not used(not_yet_defined("07_old_maid_deck"), hint)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_and_its_activities(lesson):
    terms = not_yet_defined(lesson)
    early = {text: found for text in texts_in(LESSONS[lesson]) if (found := used(terms, text))}
    assert early == {}
    assert not used(UNKNOWN, markdown(lesson))


@pytest.mark.parametrize("game", ASSIGNMENTS)
def test_the_hints_and_named_mistakes_of_a_workbook(game):
    early = {
        text: found
        for exercise in ASSIGNMENTS[game].exercises.values()
        for text in texts_in(exercise)
        if (found := used(not_yet_defined(Path(exercise.lesson).stem), text))
    }
    assert early == {}
