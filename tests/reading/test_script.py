import inspect
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import old_maid
from cardlab.errors import CardlabError
from cardlab.reading.loading import load
from cardlab.reading.script import MOST_CODE, read_script, script_of
from cardlab.reading.text import decode

CODE = 'def first():\n    # café\n    return "é"\n\n\ndef second():\n    return 2\n'
NOT_UTF_8 = "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"


def read(text):
    return script_of(text.encode())


def value(script, name):
    return load(script, name).namespace[name]()


def notebook(*cells):
    cells = [{"cell_type": "markdown", "source": ["# Mine"]}] + [
        {"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells
    ]
    return read(json.dumps({"cells": cells, "nbformat": 4}))


@pytest.mark.parametrize(
    "data",
    [
        CODE.encode(),
        CODE.encode("utf-8-sig"),
        CODE.replace("\n", "\r\n").encode(),
        CODE.replace("\n", "\r").encode(),
        CODE.replace("    return 2", "\treturn 2").encode(),
        f"# coding: latin-1\n{CODE}".encode("latin-1"),
    ],
)
def test_what_python_reads_is_read_without_remark(data):
    script = script_of(data)
    assert (script.faults, value(script, "first"), value(script, "second")) == ([], "é", 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((CODE.encode(name), "not saved as UTF-8") for name in NOT_UTF_8),
        (f"# coding: latin-1\n{CODE}".encode(), "coding comment"),
        (CODE.replace("    return", "\xa0 \xa0 return").encode(), "line 3, line 7: A non-breaking"),
        (CODE.replace('"é"', "“é”").encode(), "line 3: Curly quotes"),
        (CODE.replace('"é"', "‘é’").encode(), "line 3: Curly quotes"),
        (CODE.replace('"é"', '"é”').encode(), "line 3: Curly quotes"),
        (CODE.replace("# café", "‘’’it’s\n    long’’’").encode(), "line 2: Curly quotes"),
        (CODE.replace("return 2", "return 3 – 1").encode(), "line 7: A dash"),
        (CODE.replace("def second():", "def second（）：").encode(), "line 6: Python refuses full"),
        (CODE.replace("def second", "\u200bdef second").encode(), "U+200B"),
        (CODE.replace("    return 2", "    x = 2\n\treturn x").encode(), "line 8: Tabs"),
        ("".join(f"  {line}\n" for line in CODE.split("\n")).encode(), "Every line is indented"),
    ],
)
def test_what_python_refuses_is_named_and_still_read(data, cause):
    script = script_of(data)
    assert len(script.faults) == 1 and cause in script.faults[0]
    assert (value(script, "first"), value(script, "second")) == ("é", 2)


def test_strings_and_comments_are_left_alone():
    script = read("def f():\n    # “a”\xa0b\n    return 'it’s\xa0“so” – menu2660 \\u2660'\n")
    assert (script.faults, value(script, "f")) == ([], "it’s\xa0“so” – menu2660 ♠")


def test_suits_get_their_backslashes_back():
    script = read(inspect.getsource(old_maid.make_deck).replace("\\u", "u"))
    assert (
        script.faults[0].startswith("At line 4, line ") and "lost its backslash" in script.faults[0]
    )
    assert value(script, "make_deck") == old_maid.make_deck()


def test_garbled_suits_are_repaired():
    script = read("def f(): return ['♠', 'J♣']".encode().decode("cp1252"))
    assert "damaged a suit" in script.faults[0] and value(script, "f") == ["♠", "J♣"]


@pytest.mark.parametrize(
    ("broken", "line"),
    [
        ("def bad()\n    return 1", 3),
        ("def bad():\n    return (1,\n", 4),
        ("def bad():\n    '''never closed\n    return 1", 4),
        ("def bad():\n    x = 'never closed\n    return 1", 4),
        ("def bad():\n    x = 1\n      return x", 5),
        ("def bad():\n    break", 4),
        ("def bad():\n    # nothing yet", 4),
        ("@print\ndef bad():\n    return [\n1,\n2 3]", 7),
        ("def bad():\n    print 'old'", 4),
        pytest.param("def bad():\n    return x" + "+x" * 50_000, 3, id="long"),
        ("def bad():\n    return " + "(" * 500 + ")" * 500, 4),
    ],
)
def test_a_syntax_error_costs_only_its_own_function(broken, line):
    rest = "N = 2\ndef after():\n    '''Two.'''\n    return N\n'''\ndef hidden(): pass\n'''\n"
    script = read(f"def before():\n    return 1\n{broken}\n{rest}")
    assert list(script.functions) == ["before", "bad", "after"]
    assert len(script.faults) == 1 and f"Syntax error at line {line}:" in script.faults[0]
    assert (value(script, "before"), value(script, "after")) == (1, 2)
    with pytest.raises(CardlabError, match=f"bad cannot be read.*line {line}"):
        script.source_of("bad")


def test_a_statement_that_is_wrong_only_in_company():
    script = read("def f(): return 1\nfrom __future__ import division\n")
    assert "Syntax error at line 2" in script.faults[0]


def test_the_last_definition_counts_even_if_broken():
    assert value(read("def f(): return 1\ndef f(): return 2"), "f") == 2
    assert value(read("def f() return 1\ndef f(): return 2"), "f") == 2
    assert read("def f(): return 1\ndef f() return 2").functions["f"].syntax_error


def test_magics_do_no_harm():
    script = notebook(
        "%matplotlib inline\n!pip install x\nN = 1",
        "%%bash\necho 'hi",
        "pip install x",
        "len?",
        "%%time\ndef f():\n    return N",
        "  def g():\n    return 2",
    )
    assert (script.faults, value(script, "f"), value(script, "g")) == ([], 1, 2)
    assert script.functions["f"].place == "cell 6, line 2"
    assert read("%reset -f\ndef f(): pass").functions["f"].place == "line 2"


def test_a_place_in_a_notebook_is_a_cell_and_a_line():
    assert "at cell 3, line 2:" in notebook("x = 1", "%time x\ndef f(:\n  pass").faults[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"cells": [{"cell_type": "co', "damaged notebook"),
        (b'{"cells": [3]}', "damaged notebook"),
        (b"%PDF-1.4", "not plain text"),
        (b"{\\rtf1 def f}", "not plain text"),
        (bytes(range(256)), "not plain text"),
        (b"#" * (MOST_CODE + 1), "limit"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_what_is_not_code_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "mine.py").write_bytes(data)
    with pytest.raises(CardlabError, match=f"mine.py cannot be read.*{cause}"):
        read_script(tmp_path / "mine.py")


_BITS = ["def f():", "\n", "\n    ", "\t", "'", '"""', "(", "]", "\\", "#", "“", "’", "\xa0", "%"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*_BITS, "x = 1", "@", "else:", "return", "\f", "?"]), max_size=14))
def test_no_rubbish_costs_an_earlier_function_or_moves_a_line(bits):
    text = "def good():\n    return 1\npass\n" + "".join(bits)
    script = read(text)
    assert value(script, "good") == 1
    assert script.cells[0].text.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("words", "encoding"), [("胜利", "gbk"), ("勝ち", "shift_jis"), ("Ура", "cp1251")]
)
def test_a_coding_comment_is_obeyed_and_without_one_the_code_is_still_read(words, encoding):
    code = f"def f(): return '{words}'\ndef g(): return 2\n"
    script = script_of(f"# coding: {encoding}\n{code}".encode(encoding))
    assert (script.faults, value(script, "f")) == ([], words)
    script = script_of(code.encode(encoding))
    assert "not saved as UTF-8" in script.faults[0] and value(script, "g") == 2


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.characters(min_codepoint=0xA0, codec="utf-8"), max_size=30))
def test_utf_8_is_always_read_as_utf_8(words):
    assert decode(f"# {words}\nx = 1\n".encode()) == f"# {words}\nx = 1\n"


def test_many_curly_quotes_are_each_repaired():
    script = read("def f():\n    return [‘player’, ‘it’s’, “a”, 'b’], {‘c’: ‘’}\n")
    assert value(script, "f") == (["player", "it’s", "a", "b"], {"c": ""})


@pytest.mark.parametrize("above", ["Here is my work", "# Ada, group 3", "\n```json"])
def test_text_above_a_notebooks_json_is_named(above):
    script = read(f"{above}\n" + json.dumps({"cells": [{"cell_type": "code", "source": CODE}]}))
    assert "text above the notebook" in script.faults[0] and value(script, "second") == 2
