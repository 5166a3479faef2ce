import pytest

from cardlab.marking.helper_files import joined, parts_of
from cardlab.reading.script import script_of

HELPER = "LIMIT = 21\ndef score(cards):\n    return min(sum(cards), LIMIT)\n"


@pytest.mark.parametrize(
    "main",
    [
        "from deck import score\ndef f(deck):\n    deck.pop()\n    return score(deck)",
        "import os, deck as d\ndef f(é): return d.score(é[:-1]) if os and 'd.score' else 0",
        "from deck import (\n    score as worth,\n)\ndef f(c): return worth(c[:-1])",
        "from deck import *\ndef f(c):\n    LIMIT = 2\n    return score(c[:LIMIT])",
        "import deck\ndef f(c):\n    score = deck.score(c[:-1])\n    return score",
        "import deck\nLIMIT = deck.LIMIT - 19\ndef f(c): return deck.score(c[:LIMIT])",
        "import deck\ndef score(c): return deck.score(c[:-1])\nf = score",
        "def f(c):\n    import deck\n    return (deck\n        .score(c[:-1]))",
        "import other\ndef f(c): return other.first_two(c)",
    ],
)
def test_the_joined_files_do_what_the_imports_would(main):
    script = script_of(main.encode())
    others = {
        "other.py": script_of(b"import deck\ndef first_two(c): return deck.score(c[:2])"),
        "deck.py": script_of(HELPER.encode()),
        "unused.py": script_of(b"1 / 0"),
    }
    whole = joined(script, {name: others[name] for name in parts_of(script, others, ["f"])})
    namespace = {}
    for cell in whole.cells:
        exec(cell.text, namespace)
    assert (namespace["f"]([3, 4, 5]), namespace["f"]([20, 4, 5])) == (7, 21)
    assert whole.cells[-1].text.count("\n") == main.count("\n")


def test_a_line_is_placed_in_its_own_file():
    whole = joined(script_of(b"import deck"), {"deck.py": script_of(HELPER.encode())})
    assert whole.functions["score"].place == "deck.py, line 2"
