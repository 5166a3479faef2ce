import pytest
from submissions import as_notebook

from cardlab import CardlabError
from cardlab.handin.file_chart import chart_in, script_chart
from cardlab.reading.script import script_of

NESTED = """\
class Pile:
    def size(self):
        return 0

class Row:
    def size(self):
        return 1

    def top(self):
        def last():
            return 2
        return last()
"""
COUNTDOWN = "# Start from three\nn = 3\nwhile n:\n    print(n)\n    n -= 1\n"


def texts(chart):
    return [box.symbol.text for box in chart.boxes]


def drawn(code, *args):
    return texts(chart_in(script_of(code.encode()), *args))


@pytest.mark.parametrize(
    ("name", "last"),
    [("Pile.size", 0), ("Row.size", 1), ("last", 2), ("top.last", 2), ("top", "last()")],
)
def test_methods_and_inner_functions_are_found_by_the_end_of_their_names(name, last):
    assert drawn(NESTED, name)[-1] == f"return {last}"


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("def a(): pass\ndef play(): pass", "play"),
        ("def only():\n def inner(): pass\nonly()", "only"),
        ("class A:\n def only(self): pass", "only(self)"),
        ("def a(): pass\ndef b(): pass\nprint(a(), b())", "the script"),
        ("n = 1", "the script"),
    ],
)
def test_what_is_drawn_when_no_name_is_given(code, start):
    assert drawn(code)[0] == f"Start {start}"


def test_a_script_is_drawn_whole_with_its_comments():
    expected = ["Start the script", "Start from three", "n?", "print(n)", "n -= 1", "End"]
    assert drawn(COUNTDOWN, None, "comments") == expected
    assert drawn(as_notebook(COUNTDOWN, "n = 9"))[-2] == "n = 9"
    assert texts(script_chart(script_of(b"def play(): pass")))[1] == "define play()"


def test_a_helper_in_another_cell_is_known_to_print():
    script = script_of(as_notebook("def say(): print()", "%%time\ndef play():\n say()").encode())
    assert chart_in(script).boxes[1].symbol.kind == "input/output"


@pytest.mark.parametrize(
    ("code", "name", "said"),
    [
        (NESTED, "size", "more than one function called size.*Pile.size, Row.size"),
        (NESTED, "play", "no function called play.*Row.top.last"),
        (NESTED, None, "Say which"),
        ("n = (1\nprint(n)", None, "Syntax error at line 1"),
        ("def only(:\n pass", None, "only cannot be read"),
        ("# nothing", None, "no code"),
    ],
)
def test_refusals_say_why(code, name, said):
    with pytest.raises(CardlabError, match=said):
        drawn(code, name)
