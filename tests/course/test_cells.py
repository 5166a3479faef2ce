"""What watches a learner's cells, in a real kernel: endless printing, interrupts and crashes."""

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from cardlab.course.print_guard import MOST_LINES_IN_THE_COURSE
from cardlab.course.shipped import FIRST_LESSON


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(scope="module")
def run(folder):
    """Runs a cell, and returns what it showed and why it stopped. input() is interrupted."""
    # With no folders to search, "python3" is this interpreter.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(cwd=folder)
    client = manager.client()

    def run_cell(code):
        messages = []
        try:
            client.execute_interactive(
                code,
                output_hook=messages.append,
                allow_stdin=True,
                stdin_hook=lambda question: manager.interrupt_kernel(),
                stop_on_error=False,
                timeout=60,
            )
        except TimeoutError:
            manager.shutdown_kernel(now=True)
            raise
        contents = [each["content"] for each in messages]
        printed = "".join(
            c.get("text") or c.get("data", {}).get("text/plain", "") for c in contents
        )
        return printed, "".join(
            x for each in messages for x in each["content"].get("traceback", ())
        )

    try:
        client.start_channels()
        client.wait_for_ready(timeout=60)
        # The first cell is guarded from its import on.
        assert "was stopped" in run_cell("import cardlab\nwhile True: print(1)")[1]
        yield run_cell
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    "code",
    [
        "n = 0\nwhile n != 10:\n    n += 3\n    print(n)",
        "def f(hand):\n    while hand:\n        for card in hand: print(card, end=' ')\nf([1, 2])",
        "while True:\n    try:\n        print('Try again')\n    except:\n        pass",
        "while 1:\n try:\n  while 1: print(1)\n except BaseException:\n  print('Oops')",
        "hand = [1]\nfor card in hand:\n    hand.append(card)\n    print(hand)",
        "import itertools, sys\nfor n in itertools.count(): sys.stderr.write('no')",
        "while True: display('again')",
    ],
)
def test_endless_printing_is_stopped_and_the_kernel_goes_on(run, code):
    printed, message = run(code)
    assert message.startswith("cardlab: This cell printed far too much")
    assert "while" in message or "for " in message
    assert len(printed) < 5_000_000 and printed.count("\n") < 20_000
    assert run("import sys; print(sys.gettrace())") == ("None\n", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "for n in range(40_000): print('again')",
        "n = 0\nwhile n < 40_000:\n    print(n)\n    n += 1",
        "lines = iter('a' * 40_000)\nwhile line := next(lines, ''): print(line)",
        "print('line\\n' * 40_000, end='')",
    ],
)
def test_much_printing_that_ends_is_left_alone(run, code):
    printed, message = run(code)
    assert (printed.count("\n"), message) == (40_000, "")


def test_the_first_lines_of_a_flood_are_shown_again(run):
    printed, _ = run("print('first')\nwhile True: print('again')")
    assert printed.endswith("first\n" + "again\n" * 14 + "… and so on.\n")


@pytest.mark.parametrize(
    ("handler", "said"), [("except", "You stopped this cell"), ("except ValueError", "Interrupt")]
)
def test_an_interrupt_at_input_ends_the_cell_even_under_a_bare_except(run, handler, said):
    code = f"def ask():\n while True:\n  try: return int(input())\n  {handler}: print('No')\nask()"
    printed, message = run(code)
    assert printed == "" and said in message
    assert run("import sys; print(sys.gettrace())") == ("None\n", "")


def test_a_crash_gets_help_beside_the_traceback(run):
    shown, message = run("def last(result):\n    return result[-1]\nlast([])")
    assert "IndexError" in message
    assert shown.splitlines() == [
        "Help with this error, at line 2, in last:",
        "return result[-1]",
        "       ^^^^^^^^^^",
        "`result` is `[]`, so it has no last item.",
    ]
    assert "`hnad` has no value here" in run("hand = 1\nprint(hnad)")[0]


@pytest.mark.parametrize("code", ["raise ValueError('mine')", "cardlab.diagram()", "1 +"])
def test_with_nothing_to_add_there_is_only_the_traceback(run, code):
    shown, message = run(code)
    assert message and shown == ""


@pytest.mark.slow
def test_far_too_much_is_stopped_in_the_course_alone(run, folder):
    code = f"for n in range({MOST_LINES_IN_THE_COURSE // 50}): print('\\n' * 99)"
    assert run(code)[1] == ""
    (folder / FIRST_LESSON).touch()
    assert "was stopped" in run(code)[1]
