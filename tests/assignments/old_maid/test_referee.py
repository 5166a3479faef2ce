"""Old Maid's play is refereed whatever its wording and its habits."""

from pathlib import Path
from textwrap import dedent, indent

import pytest
from learner import cell
from solved import changed, notebook

from cardlab import check
from cardlab.assignments.old_maid.endings import announced
from cardlab.assignments.old_maid.exercises.play import EXERCISE
from cardlab.assignments.old_maid.missed_steps import SLIPS
from cardlab.assignments.old_maid.replay import replay
from cardlab.old_maid import play

START, TURN, PICK = "p = make_deck()", "print()", "random.randrange(len(human))"
HUMAN_WINS = '"You have no cards left. You win, Human!"'
ROBOT_WINS = '"I have no cards left, and you hold the Old Maid. Robot wins!"'
END = f"print({ROBOT_WINS})"

HABITS = {
    "from random import *": (
        "from random import *\nimport random",
        (PICK, "randrange(len(human))"),
    ),
    "sleeps": ("import time", (TURN, "time.sleep(60)")),
    "clears the screen": ("import os", (TURN, "os.system('cls'); os.system('clear')")),
    "clears the cell": ("from IPython.display import clear_output", (TURN, "clear_output()")),
    "sets the encoding": ("import sys", (TURN, "sys.stdout.reconfigure(encoding='utf-8')")),
    "seeds from the clock": ("import time", (START, f"random.seed(time.time()); {START}")),
    "rebinds names": ("list, str, dict, sum, input, max = range(6)",),
    "asks a name": (
        "",
        (START, f"name = input('What is your name? '); {START}"),
        (HUMAN_WINS, "name, 'wins!'"),
    ),
    "asks whether to start": (
        "",
        (START, f"if input('Ready? (y/n) ') != 'y': return\n    {START}"),
    ),
    "asks to play again": ("", (END, f"{END}\n    if input('Again? ') != 'n': play()")),
    "insists on yes or no": (
        "",
        (END, f"{END}\n    while input('Again? ') not in ('yes', 'no'): print('Pardon?')"),
    ),
    "prints the hand itself": (
        "",
        ("            display_cards(human)", "            print(*human)"),
    ),
}


@pytest.mark.parametrize("name", HABITS)
def test_a_harmless_habit_passes(name, capfd):
    before, *edits = HABITS[name]
    report = check(changed(play, *edits, before=before))
    assert (report.status, report.remarks) == ("passed", ()), str(report)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("shuffle_deck(p)", "pass"), "same deal"),
        ((START, f"random.seed(42); {START}"), "same deal"),
        (("            display_cards(human)", ""), "shown only in the opening"),
        ((END, "pass"), "no word of who won"),
        ((END, f"{END}; print({HUMAN_WINS})"), "When Robot wins, it also says that Human wins"),
        (("humans_turn = True", "return 0"), "stops while both still have cards"),
        (("    human = remove_pairs(human)\n", ""), "before the first turn"),
        (("len(human) > 0 and", "(len(human) > 0 or 'card' not in locals()) and"), "goes on"),
    ],
)
def test_a_fault_of_few_games_or_of_all_is_found(edit, words):
    report = check(changed(play, edit))
    assert report.status == "failed" and words in report.says


LOOPS = {
    "the hands change places": """
        taker, giver, humans_turn = human, dealer, True
        while taker and giver:
            if humans_turn:
                display_cards(taker)
            i = get_valid_input(len(giver)) - 1 if humans_turn else random.randrange(len(giver))
            taker = remove_pairs(taker + [giver.pop(i)])
            taker, giver, humans_turn = giver, taker, not humans_turn
        human = taker if humans_turn else giver
    """,
    "the card leaves last, and other lists hold cards": """
        taken = []
        while human and dealer:
            display_cards(human)
            human = remove_pairs(human + [dealer.pop(get_valid_input(len(dealer)) - 1)])
            if dealer:
                taken.append(random.choice(human))
                input("My turn.")
                dealer = remove_pairs(dealer + taken[-1:])
                human.remove(taken[-1])
    """,
}


@pytest.mark.parametrize("name", LOOPS)
def test_an_unusual_loop_passes(name):
    ending = "    print('Robot wins.' if human else 'You win.')"
    code = EXERCISE.stub + indent(dedent(LOOPS[name]), "    ") + ending
    report = check(notebook(EXERCISE.game, code)["play"])
    assert (report.status, report.remarks) == ("passed", ()), str(report)


def test_endings_that_cannot_be_read_are_both_shown():
    report = check(changed(play, (HUMAN_WINS, "'Voitit!'"), (ROBOT_WINS, "'Hävisit!'")))
    assert report.status == "passed" and "was not checked" in report.remarks[0]
    assert "When Human wins: Voitit!\nWhen Robot wins: Hävisit!" in report.remarks[0]


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("Congratulations! You, Human, win.", "Human"),
        ("You lost! I, Robot, win.", "Robot"),
        ("The winner is Robot", "Robot"),
        ("J'ai perdu.", "Human"),
        ("You lost your last card.", None),
        ("Maybe you win next time", None),
        ("You win. I win.", None),
    ],
)
def test_the_winner_is_read_only_from_plain_words(text, winner):
    assert announced(text) == winner


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_never_taken_for_another(slip):
    (mistake,) = [each for each in EXERCISE.mistakes if each.sign == slip]
    for code in mistake.wrong:
        examiner = EXERCISE.examiner(cell(code, cell("import random"))["play"])
        with examiner.program:
            faults = [fault for seed in range(30) for fault in examiner.attempt(seed).faults]
        assert {sign for fault in faults for sign in fault.signs} & set(SLIPS) == {slip}


def to_the_end(function, seed):
    answers, positions = [], [replay(function, seed, [])]
    while positions[-1].waiting:
        answers.append("1")
        positions.append(replay(function, seed, answers))
    return positions


def test_a_replay_grows_by_one_answer_and_hides_robots_cards():
    *asking, end = to_the_end(play, 3)
    assert len(asking) > 1 and end.winner and not (end.fault or end.problem)
    assert f"{end.winner}{'!' if end.winner == 'Human' else ' wins!'}" in end.printed
    for position, later in zip(asking, [*asking[1:], end], strict=True):
        assert later.printed.startswith(position.printed)
        assert position.printed.endswith(f"from 1 to {position.robot_count}: ")
        assert sorted(position.printed.splitlines()[-2].split()) == position.human
        assert later.turns[len(position.turns)].card not in repr(position)


@pytest.mark.parametrize(
    "path",
    sorted(Path(__file__).parent.parent.glob("solutions/old_maid_*.py")),
    ids=lambda p: p.stem,
)
def test_every_correct_solution_replays_to_a_winner(path):
    end = to_the_end(cell(path.read_text(encoding="utf-8"))["play"], 5)[-1]
    assert (end.fault, end.problem) == ("", None) and end.winner


def test_a_replay_tells_of_a_crash_and_of_a_broken_rule():
    crash = replay(changed(play, ("choice - 1", "99")), 3, ["1"])
    assert "IndexError" in crash.problem.error and not crash.winner
    twice = replay(changed(play, ("not humans_turn", "True")), 3, ["1"])
    assert (twice.fault, twice.waiting) == ("The turns do not alternate.", "card")
