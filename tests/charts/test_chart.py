import linecache
import re
import runpy
from pathlib import Path
from textwrap import indent

import pytest
from charts.geometry import assert_textbook, drawn_text, read
from learner import cell

from cardlab import CardlabError, flowchart, old_maid, twenty_one
from cardlab.charts import chart_of
from cardlab.running.recording import record
from cardlab.running.source import Definition, Source, parse

SOLUTIONS = sorted((Path(__file__).parent.parent / "solutions").glob("*.py"))


def chart(body, labels="code"):
    return flowchart(cell("def f(x):\n" + indent(body, "    "))["f"], labels)


def arrows(body, labels="code"):
    drawn = chart(body, labels)
    assert_textbook(drawn)
    return {str(arrow) for arrow in drawn.arrows}


def symbols(body, labels="code"):
    return [(box.symbol.kind, box.symbol.text) for box in chart(body, labels).boxes[1:]]


@pytest.mark.parametrize("labels", ["code", "comments"])
@pytest.mark.parametrize(
    "path",
    [Path(twenty_one.__file__), Path(old_maid.__file__)]
    + [pytest.param(path, marks=pytest.mark.slow) for path in SOLUTIONS],
    ids=lambda p: p.stem,
)
def test_every_solution_is_drawn_like_a_textbook(path, labels):
    text = path.read_text(encoding="utf-8")
    for node in parse(text).body:
        if isinstance(node, Definition):
            assert_textbook(chart_of(Source(text, path.name, node), labels))


def test_the_chart_that_the_handout_asks_for():
    drawn = flowchart(twenty_one.play, labels="comments")
    assert not any(re.search(r"[_(\[]", text) for text in drawn_text(drawn)[1:])
    assert {box.x for box in drawn.boxes if box.symbol.kind != "terminal"} == {0}
    assert "Is the player over 21? (yes) -> The dealer wins" in map(str, drawn.arrows)


def test_only_the_four_symbols_are_used():
    nodes, _ = read(flowchart(old_maid.get_valid_input))
    assert {shape for shape, _ in nodes.values()} == {"box", "diamond", "parallelogram"}


def test_a_retry_loop():
    body = "while True:\n try:\n  n = int(input())\n  break\n except ValueError:\n  print('No')"
    assert arrows(body + "\nreturn n") == {
        "Start f(x) -> n = int(input())",
        "n = int(input()) -> return n",
        "n = int(input()) (error) -> is the error ValueError?",
        "is the error ValueError? (yes) -> print('No')",
        "is the error ValueError? (no) -> Stop with the error",
        "print('No') -> n = int(input())",
    }


def test_break_skips_the_else_of_its_loop():
    assert arrows("for a in x:\n if a: break\nelse:\n b = 1\nreturn") == {
        "Start f(x) -> another a in x?",
        "another a in x? (yes) -> a?",
        "another a in x? (no) -> b = 1",
        "a? (yes) -> return",
        "a? (no) -> another a in x?",
        "b = 1 -> return",
    }


def test_a_return_is_worked_out_before_the_finally():
    assert arrows("try:\n return x\nfinally:\n x = 0") == {
        "Start f(x) -> work out x",
        "work out x -> x = 0",
        "x = 0 -> return what was worked out",
    }


def test_error_arrows_leave_only_what_calls_or_indexes():
    body = "try:\n text = input()\n k = int(text)\n if 1 <= k <= len(x):\n  return x[k]\n"
    drawn = chart(f"{body} print('No')\nexcept ValueError:\n pass")
    tails = {arrow.tail.text for arrow in drawn.arrows if arrow.way == "error"}
    assert tails == {"k = int(text)", "work out x[k]"}


def test_an_except_is_drawn_even_if_nothing_seems_to_raise():
    assert "y = x + 1 (error) -> catch any error" in arrows("try:\n y = x + 1\nexcept:\n y = 0")


def test_a_run_jumps_where_an_unlikely_error_has_no_arrow():
    code = "def f(x):\n try:\n  k = int('1')\n  k < x\n except Exception:\n  return 0"
    function = cell(code)["f"]
    visits = flowchart(function).visits(record(function, ["a"]))
    assert [(visit.symbol.text, bool(visit.arrow)) for visit in visits[2:]] == [
        ("k < x", True),
        ("is the error Exception?", False),
        ("return 0", True),
    ]


def test_error_arrows_that_run_together_share_their_dashes():
    drawn = chart("try:\n a()\n b(x, x, x)\n c()\nexcept OSError:\n pass")
    starts = re.findall(r'stroke-dasharray="[^"]*" d="M([^C]*)', drawn.svg)
    assert len(starts) == 3 and len(set(starts)) == 1


def test_a_helper_that_prints_is_output_wherever_it_was_defined():
    home = cell("def say(x): print(x)\ndef show(x): say(x)\ndef quiet(x): return x")
    drawn = flowchart(cell("def f(x):\n show(x)\n quiet(x)", home)["f"])
    assert [box.symbol.kind for box in drawn.boxes[1:3]] == ["input/output", "process"]


def test_a_method_that_prints_is_output():
    code = "class A:\n def show(self): print(1)\n def f(self):\n  self.show()"
    assert flowchart(cell(code)["A"]().f).boxes[1].symbol.kind == "input/output"


def test_a_condition_asks_in_a_symbol_of_its_own_each_time():
    assert arrows("while input('More? ') == 'y':\n x += 1") == {
        "Start f(x) -> input('More? ')",
        "input('More? ') -> the answer == 'y'?",
        "the answer == 'y'? (yes) -> x += 1",
        "the answer == 'y'? (no) -> End",
        "x += 1 -> input('More? ')",
    }
    body = "if x: a = 1\nelif x > 1 and input(): a = 2\nelse:\n for c in input(): a = 3"
    assert arrows(body) >= {
        "x? (no) -> if needed: input()",
        "if needed: input() -> x > 1 and the answer?",
        "input() -> another c in the answer?",
        "a = 3 -> another c in the answer?",
    }
    function = cell("def f():\n while input():\n  pass")["f"]
    path = flowchart(function).path(record(function, [], answers=["y", ""]))
    assert [arrow.head.number for arrow in path] == [2, 3, 4, 2, 3, 5]


def test_only_the_call_itself_becomes_the_answer():
    assert symbols("if 'input()' == input(): pass")[1][1] == "'input()' == the answer?"


def test_the_start_shows_the_parameters():
    codes = {"": "Start f", "a: int, b=2, *c, d, **e": "Start f(a, b, *c, d, **e)"}
    for parameters, text in codes.items():
        assert flowchart(cell(f"def f({parameters}): pass")["f"]).boxes[0].symbol.text == text


def test_exit_ends_the_chart_unless_it_is_the_learners_own():
    assert symbols("print('exit: now')\nexit()\na = 1")[-1] == ("terminal", "exit()")
    own = flowchart(cell("def exit(): pass\ndef f():\n exit()\n a = 1")["f"])
    assert own.boxes[1].symbol.text == "exit()\na = 1"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('"""To do."""', {"Start f(x) -> End"}),
        ("pass", {"Start f(x) -> pass", "pass -> End"}),
        ("raise Oops", {"Start f(x) -> raise Oops"}),
        ("exit()\nx = 1", {"Start f(x) -> exit()"}),
        ("while True: continue", {"Start f(x) -> while True", "while True -> while True"}),
        ("def g(a: int): print(a)", {"Start f(x) -> define g(a)", "define g(a) -> End"}),
        ("y: int\ny: list[int] = []", {"Start f(x) -> y = []", "y = [] -> End"}),
    ],
)
def test_small_bodies(body, expected):
    assert arrows(body) == expected


def test_code_that_never_runs_is_named_in_the_picture():
    drawn = chart("return 1\na = 1\nb = 2")
    assert drawn_text(drawn) == ["Start f(x)", "return 1"]
    assert "lines 3 to 4" in drawn.svg
    assert "lines 3 to 4" in repr(drawn)


def test_runs_share_a_symbol_and_long_printing_is_shortened():
    body = "a = 1\nb = 2\n" + "".join(f"print({n})\n" for n in range(20)) + "return input()"
    assert symbols(body) == [
        ("process", "a = 1\nb = 2"),
        ("input/output", "print(0)\nprint(1)\n… 17 more print lines …\nprint(19)"),
        ("input/output", "work out input()"),
        ("terminal", "return what was worked out"),
    ]


@pytest.mark.parametrize(
    "code",
    [
        r"""a = "\"" + '\\' + r'\n\l\N\G'""",
        "a = '<b>&amp; &lt; & {x|y}</b>'",
        "é = '10♣ ♠♡♢ naïve 你好'",
        "a = '  -->  <!-- ]]> --> #'",
        'a = """\\\\"""',
    ],
)
def test_text_appears_as_typed(code):
    assert drawn_text(chart(code))[1] == code


@pytest.mark.parametrize("words", ["<b>", "ends in \\", 'label="\\n', "charset ="])
def test_comments_appear_as_typed(words):
    assert drawn_text(chart(f"# {words}\na = 1", "comments"))[1] == words


def test_control_characters_and_endless_lines_stay_inside():
    drawn = chart("a = '\x07'\nb = '" + "W" * 5_000 + "'")
    assert_textbook(drawn)
    assert drawn_text(drawn)[1].startswith("a = '\\x07'\n")
    assert drawn_text(drawn)[1].endswith("…")


@pytest.mark.parametrize("code", ["a = '# no'", "a = '''\n# no\n'''", 'a = "\\\n# no"'])
def test_a_hash_in_a_string_is_no_comment(code):
    assert symbols(f"{code}\n# Yes\nb = 1", "comments")[:2] == [
        ("process", code),
        ("process", "Yes"),
    ]


def test_comments_name_statements():
    body = """\
a = 1  # ------
# Count the
# cards
b = 2
print(b)
c = 3  # Deal
# print(c)
d = 4
# Is it low?
if a:
    e = [1,  # first
         2]
    # left over
# Go through the hand
for y in x: return y
"""
    assert symbols(body, "comments") == [
        ("process", "a = 1"),
        ("input/output", "Count the cards"),
        ("process", "Deal"),
        ("decision", "Is it low?"),
        ("process", "first"),
        ("decision", "Go through the hand\nanother y in x?"),
        ("terminal", "return y"),
        ("terminal", "End"),
    ]
    assert ("process", "e = [1,\n2]") in symbols(body)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("try:\n x()\nexcept* OSError:\n pass", r"except\* cannot be drawn"),
        ("if x: x()\n" * 1_001, "more than 2,000 symbols"),
        ("if x: x()\n" + "elif x: x()\n" * 990, "nested too deeply"),
    ],
    ids=["except*", "size", "depth"],
)
def test_what_cannot_be_drawn_is_refused(body, words):
    with pytest.raises(CardlabError, match=words):
        chart(body)


def test_a_function_is_drawn_to_its_last_line_and_not_from_edited_text(tmp_path):
    path = tmp_path / "game.py"
    path.write_text("import os\ndef f():\n    return os.getcwd()\n# a note\n    a = 1\nb = 2\n")
    function = runpy.run_path(str(path))["f"]
    assert flowchart(function).note.endswith("line 5.")
    path.write_text(path.read_text().replace("getcwd", "getlogin"))
    linecache.checkcache(str(path))
    with pytest.raises(CardlabError, match="cannot be read"):
        flowchart(function)


def test_bad_requests_are_refused():
    with pytest.raises(CardlabError, match="cannot be read"):
        flowchart(cell("def f(): pass", readable=False)["f"])
    with pytest.raises(CardlabError, match="labels must be"):
        flowchart(twenty_one.play, "words")
    with pytest.raises(CardlabError, match="does not have"):
        flowchart(twenty_one.play).path(record(twenty_one.score_hand, [[]]))


def test_a_path_is_marked_by_thickness_and_in_words():
    function = cell("def f(x):\n    if x:\n        return 1\n    return 2")["f"]
    drawn = flowchart(function)
    path = drawn.path(record(function, [0]))
    assert list(map(str, path)) == ["Start f(x) -> x?", "x? (no) -> return 2"]
    marked = drawn.marked(path)
    assert marked.source.count("penwidth") == 2 + 3
    assert "[yes -> 3, no -> 4 (marked)]" in marked.picture.text
    assert "penwidth" not in drawn.source


def test_a_path_takes_the_right_copy_of_a_finally():
    body = "for a in x:\n try:\n  if 1 / a > 0: break\n finally:\n  b = 1"
    function = cell("def f(x):\n" + indent(body, "    "))["f"]
    drawn = flowchart(function)
    ends = [drawn.path(record(function, [[a]]))[3].head.text for a in (1, -1, 0)]
    assert ends == ["End", "another a in x?", "Stop with the error"]


def test_a_run_goes_on_after_a_with_that_silenced_an_error():
    code = "from contextlib import suppress\ndef f():\n with suppress(TypeError):\n  -''\n  a = 1"
    function = cell(code + "\n return 2")["f"]
    visits = flowchart(function).visits(record(function, []))
    texts = [visit.symbol.text for visit in visits[1:]]
    assert texts == ["with suppress(TypeError)", "-''\na = 1", "return 2"]


@pytest.mark.parametrize(
    ("comment", "label"),
    [
        ("Your code here", "a = 0"),
        ("total += score(hand)", "a = 0"),
        ("hand.sort()", "a = 0"),
        ("=== Set up ===", "Set up"),
        ("Deal (twice)", "Deal (twice)"),
        ("Type: number", "Type: number"),
    ],
)
def test_a_comment_is_a_label_unless_it_is_code_or_our_placeholder(comment, label):
    assert symbols(f"# {comment}\na = 0", "comments")[0][1] == label


LINES = """\
def f(x):
    a = [1,
         2]
    if (x and
            a):
        print(a)
    else:
        return 2
"""


@pytest.mark.parametrize(
    ("line", "lit"),
    [
        (1, ["Start f(x)"]),
        (2, ["a = [1,\n2]"]),
        (3, ["a = [1,\n2]"]),
        (5, ["x and a?"]),
        (6, ["print(a)"]),
        (7, []),
        (8, ["return 2"]),
        (99, []),
        (None, []),
    ],
)
def test_a_line_lights_the_symbol_that_holds_it(line, lit):
    marked = flowchart(cell(LINES)["f"]).marked([], line)
    assert [symbol.text for symbol in marked.on_line] == lit
    assert repr(marked).count("(look here)") == marked.source.count("peripheries") == len(lit)


def test_the_words_of_a_chart_have_the_arrows_that_are_drawn():
    drawn = flowchart(old_maid.play)
    said = [
        (f"s{line.partition('.')[0]}", way, f"s{head}")
        for line in repr(drawn).split("\n")[1:]
        for way, head in re.findall(r"(yes|no|) ?-> (\d+)", line)
    ]
    assert sorted(said) == sorted(read(drawn)[1])


def test_words_that_are_wrapped_in_the_picture_are_whole_in_the_text():
    question = "Does the player have fewer points than the dealer has now?"
    assert question in repr(chart(f"# {question}\nif x: x()", "comments"))
