import sys
from pathlib import Path

import psutil
import pytest
from old_maid_plays import DOUBTFUL
from submissions import ALWAYS_ONE, as_notebook, scoring, solved

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.handin.findings import findings_of
from cardlab.handin.recognition import assignment_in
from cardlab.handin.tasks import job_for
from cardlab.marking import worker_pool
from cardlab.reading.script import script_of

ONLY_SCORING_FAILS = {"deal_card": "passed", "score_hand": "failed", "play": "passed"}
SOLUTIONS = sorted((Path(__file__).parent.parent / "solutions").glob("*_[0-9].py"))


@pytest.fixture(scope="module")
def pool():
    with worker_pool.Pool() as made:
        made.prepare(1, jobs=100)
        yield made


def mark(pool, text, seconds=200):
    script = script_of(text.encode() if isinstance(text, str) else text)
    job = job_for(script, assignment_in(script), seconds)
    return findings_of(job, pool.submit(job).result())


def statuses(found):
    return {name: report.status for name, report in found.reports.items()}


@pytest.mark.slow
@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_right_solutions_are_fine(pool, path):
    found = mark(pool, path.read_bytes())
    doubted = [name for name, report in found.reports.items() if report.doubts]
    in_spanish = path.stem == "old_maid_6"  # so the checker cannot read who is said to win
    assert found.fine and doubted == (["play"] if in_spanish else []), str(found)


@pytest.mark.parametrize("game", ASSIGNMENTS)
def test_a_starter_is_not_attempted(pool, game):
    found = mark(pool, ASSIGNMENTS[game].starter())
    assert (found.assignment.name, found.faults) == (game, ())
    assert set(statuses(found).values()) == {"not_attempted"}


def test_a_notebook_with_drafts_and_tests_is_fine(pool):
    cells = "%time 1", ALWAYS_ONE, solved(), "input()\nprint(play(generate_deck()))\nexit()"
    assert mark(pool, as_notebook(*cells)).fine


def test_a_wrong_helper_costs_only_part_of_its_own_mark(pool):
    found = mark(pool, solved(score_hand=ALWAYS_ONE))
    assert statuses(found) == ONLY_SCORING_FAILS
    assert 0 < found.reports["score_hand"].credit < 1
    assert "score_hand" in found.reports["play"].remarks[-1]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("", "score_hand is missing"),
        ("def scoreHand(h):\n    return 1", "renamed to scoreHand"),
        ("def score_hand(hand, more):\n    return 1", "Yours is `score_hand(hand, more)`"),
        ("def score_hand(hand)\n    return 1", "expected ':'"),
        ("def worth(c)\n    return 1\ndef score_hand(h):\n    return worth(h)", "It needs worth"),
        ("from cardlab.twenty_one import score_hand", "score_hand is missing"),
    ],
)
def test_a_function_that_cannot_be_tried_says_why(pool, code, said):
    found = mark(pool, solved(score_hand=code))
    assert statuses(found) == ONLY_SCORING_FAILS
    assert said in str(found.reports["score_hand"])


def test_using_the_model_answers_is_flagged(pool):
    text = scoring("from cardlab import twenty_one", "return twenty_one.score_hand(hand)")
    assert mark(pool, text).model_import


def test_a_changed_given_function_is_a_fault_of_the_file(pool):
    found = mark(pool, solved(shuffle="def shuffle(deck):\n    random.shuffle(deck)\n"))
    assert set(statuses(found).values()) == {"passed"} and not found.fine
    assert "given function shuffle" in found.faults[0]


def test_a_pasted_starter_is_marked_and_is_not_fine(pool):
    found = mark(pool, solved("old-maid").replace("\\u", "u").replace("    ", "\xa0 \xa0 "))
    assert set(statuses(found).values()) == {"passed"} and not found.fine
    assert ["non-breaking" in found.faults[0], "backslash" in found.faults[1]] == [True, True]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["while True: pass"], "loop"),
        (["while True: print('x' * 1000)"], "does not finish"),
        (["import os", "os._exit(0)"], "ends the whole program"),
        (["import os", "os.abort()"], "crashed"),
        (["raise KeyboardInterrupt"], "KeyboardInterrupt"),
        (["exit()"], "exit()"),
        (["return len(b'x' * 2**31)"], "memory"),
        (["import os", 'os.write(1, b\'{"score_hand": "passed"}\\n\')'], "None"),
    ],
)
def test_an_accident_costs_one_function(pool, lines, said):
    found = mark(
        pool,
        scoring(*lines),
    )
    assert statuses(found) == ONLY_SCORING_FAILS
    assert said in str(found.reports["score_hand"])


@pytest.mark.slow
@pytest.mark.parametrize("call", ["sum(itertools.repeat(0))", "threading.Event().wait()"])
def test_what_the_guard_cannot_stop_runs_out_of_time_and_the_rest_is_judged(pool, call):
    # Nothing else here has work to do, so the short limit can stop nothing else.
    text = f"import itertools, threading\ndef score_hand(hand): {call}\ndef play(deck): pass"
    reports = mark(pool, text, seconds=2).reports
    assert "out of time" in reports["score_hand"].says
    assert reports["play"].status == "not_attempted"


@pytest.mark.parametrize("forks", [False, True] if worker_pool.FORKS else [False])
@pytest.mark.slow
def test_no_process_or_file_is_left(tmp_path, monkeypatch, forks):
    monkeypatch.setattr(worker_pool, "FORKS", forks)
    monkeypatch.chdir(tmp_path)
    text = scoring(
        "import itertools, os, subprocess, sys",
        "open('litter', 'w').close()",
        "idle = [sys.executable, '-c', 'import time; time.sleep(60)']",
        "idler = subprocess.Popen(idle, start_new_session=True)",
        f"with open({str(tmp_path / 'seen')!r}, 'w') as f: print(idler.pid, os.getcwd(), file=f)",
        "os.abort()" if sys.platform == "linux" else "sum(itertools.repeat(0))",
    )
    with worker_pool.Pool() as own:
        found = mark(own, text, seconds=200 if sys.platform == "linux" else 20)
        assert statuses(found)["score_hand"] == "failed"
        pid, scratch = (tmp_path / "seen").read_text().strip().split(" ", 1)
        assert not psutil.pid_exists(int(pid))
    assert not Path(scratch).exists() and not (tmp_path / "litter").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["for _ in range(99): hand = hand + hand", "for _ in range(10**12): pass"]
)
def test_a_runaway_in_a_rare_case_is_stopped_by_the_guard(pool, line):
    found = mark(
        pool,
        solved().replace("    total = 0", f"    if len(hand) > 10:\n        {line}\n    total = 0"),
    )
    assert statuses(found) == ONLY_SCORING_FAILS and found.reports["score_hand"].runaway
    assert found.reports["score_hand"].credit > 0.75


def test_what_the_referee_is_unsure_of_needs_a_persons_eye(pool):
    doubtful, _ = DOUBTFUL["Finnish"]
    assert mark(pool, doubtful).reports["play"].doubts


def test_an_endless_loop_needs_a_persons_eye(pool):
    found = mark(pool, scoring("while True: pass"))
    assert found.reports["score_hand"].runaway
