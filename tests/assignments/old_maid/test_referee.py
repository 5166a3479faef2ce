"""Old Maid's play is refereed whatever its wording and its habits."""

import ast

import pytest
from old_maid_plays import (
    DOUBTFUL,
    END,
    FLAGGED,
    LOOP,
    NEW,
    RIGHT,
    WRONG,
    defined,
    ending,
    mostly_slow,
    source,
)

from cardlab import check
from cardlab.assignments.catalogue import exercise_for
from cardlab.assignments.old_maid.exercises.play_help import MISTAKES
from cardlab.running.recording import record


@pytest.mark.parametrize("name", mostly_slow(RIGHT, 3))
def test_a_right_play_passes_without_a_word(name, capfd):
    report = check(defined(RIGHT[name]))
    assert (report.status, report.remarks, report.doubts) == ("passed", (), ()), str(report)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", DOUBTFUL | FLAGGED)
def test_what_cannot_be_seen_is_flagged_and_not_failed(name):
    code, words = (DOUBTFUL | FLAGGED)[name]
    report = check(defined(code))
    assert (report.status, report.credit) == ("passed", 1), str(report)
    assert len(report.doubts) == 1 and words in report.doubts[0].says


@pytest.mark.parametrize("name", mostly_slow(WRONG, 4))
def test_a_wrong_play_fails_for_its_own_reason_and_replays(name):
    code, mistake, says, line = WRONG[name]
    play = defined(code)
    report = check(play)
    assert report.status == "failed"
    assert mistake in report.mistake and bool(mistake) == bool(report.mistake), str(report)
    assert says in report.says and line in (report.advice.code if report.line else ""), str(report)

    call = ast.parse(report.call).body[-1].value
    given = {word.arg: ast.literal_eval(word.value) for word in call.keywords}
    helpers = exercise_for(play).correct_helpers(play)
    run = record(play, (), answers=given.get("answers", ()), seed=given["seed"], replace=helpers)
    rows = {row.label: row for row in report.rows}
    for printed in (
        rows["Last lines printed"].text.split("\n") if "Last lines printed" in rows else ()
    ):
        assert printed in run.outcome.printed


def test_marks_follow_how_often_a_game_goes_wrong():
    always = check(defined(WRONG["swapped"].code))
    rare = (LOOP, "while mine is True or human and dealer:", "= not mine", "= int(not mine)")
    rarely = check(defined(source(*rare)))
    assert 0.7 == always.credit < rarely.credit < 1
    assert "all 20" in always.frequency and "right in all 20" in rarely.frequency
    assert "After the opening discard, Human has no cards" in rarely.says and "rare" in rarely.says


def test_a_fault_of_every_game_leads_and_a_rare_one_does_not():
    code = ending("Robot wins!", "You win!").replace(
        LOOP, "while mine is True or human and dealer:"
    )
    report = check(defined(code.replace("mine = not mine", "mine = int(not mine)")))
    assert "wrong winner" in report.says


def test_only_a_helper_that_covers_for_play_is_said_to():
    from_zero = ("    return k\n", "    return k - 1\n", "pop(k - 1)", "pop(k)")
    assert "works with your own get_valid_input" in check(defined(source(*from_zero))).remarks[0]
    halves = ("return p[1::2], p[::2]", "return p[26:], p[:26]")
    rare = (LOOP, "while mine is True or human and dealer:", "= not mine", "= int(not mine)")
    assert "in play itself" in check(defined(source(*halves, *rare))).remarks[0]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("def play", "random.seed(7)\ndef play"), "every run is the same game"),
        ((END, f"{END}{NEW}exit()"), "exit()"),
    ],
)
def test_a_harmless_flaw_is_remarked_on(edit, words):
    report = check(defined(source(*edit)))
    assert report.status == "passed" and words in report.remarks[0]


def test_every_named_mistake_is_made_by_a_wrong_play():
    named = {slip.mistake for slip in WRONG.values() if slip.mistake} | {"go first"}
    assert [title for title, _ in MISTAKES.values() if not any(w in title for w in named)] == []


def test_a_given_shuffle_that_was_changed_to_return_the_deck_still_does():
    keeps = ("    shuffle_deck(p)\n    tmp", "    p = shuffle_deck(p)\n    tmp")
    returns = ("    random.shuffle(p)\n", "    random.shuffle(p)\n    return p\n")
    assert check(defined(source(*keeps, *returns)))
    assert "TypeError" in check(defined(source(*keeps))).stop.says
