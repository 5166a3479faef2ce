"""A report shows what the code did: its trace table, and what is certain of its lines."""

import pytest
from learner import cell
from solved import changed, edited, notebook, with_body

from cardlab import check, old_maid, twenty_one
from cardlab.checking import picking
from cardlab.checking.runner import Runner
from cardlab.errors import InternalError

SCORE, PAIRS, ASK = twenty_one.score_hand, old_maid.remove_pairs, old_maid.get_valid_input
DEAL = "p, d = [], []\nfor hand in p, d, p, d:\n    deal_card(shuffled_deck, hand)\n"
ENDING = """deal_card(shuffled_deck, d)
wins = score_hand(d) < score_hand(p) or score_hand(d) > 21
return ["player", p, d] if wins else ["dealer", d, p]"""


def checked(model, body, before=""):
    return check(with_body(model, body.replace("\n", "\n    "), before))


def notes(report):
    return [(note.line, note.says) for note in (report.advice, *report.certain) if note]


@pytest.mark.parametrize(
    ("model", "body", "line", "words"),
    [
        (SCORE, "t = 0\nfor c in hand:\n    t + c[1]\nreturn t", 4, "does not keep the result"),
        (PAIRS, "sorted(l)\nreturn l[:1]", 2, "`sorted` returns a value"),
        (twenty_one.play, DEAL + "score_hand(p)\nreturn 1", 5, "`score_hand` returns a value"),
        (SCORE, "t = len(hand)\nt == 5\nreturn t", 3, "`==` only compares"),
        (SCORE, "t = 0\nfor c in hand:\n    t =+ c[1]\nreturn t", 4, "`=+` is not `+=`"),
        (SCORE, "if hand[0][1] == 11 or 12:\n    return 10\nreturn 1", 2, "always true"),
        (SCORE, "if hand[0][1] == (11 or 12):\n    return 10\nreturn 1", 2, "just one value"),
        (ASK, "k = int(input())\nif k > 0 & k <= n:\n    return 1", 3, "`&` is not `and`"),
        (PAIRS, "for c in l:\n    l.remove(c)\nreturn l", 3, "can skip one"),
        (PAIRS, "for i in range(len(l)):\n    del l[i]\nreturn l", 3, "its old length"),
        (PAIRS, "l.sort\nreturn l[:1]", 2, "`l.sort` is named here"),
        (twenty_one.deal_card, "hand.append[deck[0]]", 2, "not square ones"),
        (twenty_one.play, DEAL + "return score_hand > 2", 5, "`score_hand` is named here"),
        (SCORE, "hand = [[0, 3]]\nreturn hand[0][1]", 2, "replaces the parameter `hand`"),
        (SCORE, "return 20", 1, "No line reads the parameter `hand`"),
        (SCORE, "t = len(hand)\nprint(t)", 3, "`print` only shows"),
        (PAIRS, "l = l.sort()\nreturn [l]", 2, "result makes `l` None"),
        (SCORE, "return hand[0][1] + position", 2, "No line of score_hand gives `position`"),
        (ASK, "return int(input()) + position", 2, "exists only inside deal_cards"),
        (SCORE, "for c in hand:\n    return c[1] + 1", 3, "inside the loop of line 2"),
        (PAIRS, "for c in l:\n    x = l[c + 1]", 2, "each item of `l`, not its position"),
        (twenty_one.deal_card, "hand.append(deck[0])\ndeck = deck[1:]", 3, "only inside deal_card"),
        (twenty_one.play, "deal_card([], shuffled_deck)", 2, "`hand` is given `shuffled_deck`"),
        (twenty_one.play, "p = d = []\ndeal_card(shuffled_deck, p)", 2, "one shared list"),
        (
            ASK,
            "k = input()\nwhile k > str(n):\n    k = input()\nreturn int(k)",
            3,
            "compares strings",
        ),
        (PAIRS, "return [l[random.randint(0, len(l))]]", 2, "its second argument too"),
        (PAIRS, "d = shuffle_deck(l)\nreturn d[:]", 2, "`shuffle_deck` has no `return`"),
        (PAIRS, "for c in l:\n    if c:\n        return [c]\nreturn []", 4, "before that loop had"),
        (PAIRS, "for i in range(len(l) - 1):\n    pass\nreturn []", 2, "never runs"),
        (SCORE, "return len(hand)\nprint(1)", 3, "can never run"),
        (SCORE, "if hand[0] == 'ace':\n    return 1\nreturn 0", 2, "can never match"),
        (SCORE, "i = 0\nwhile i < len(hand):\n    t = i\nreturn t", 3, "`i` stayed 0"),
        (
            twenty_one.play,
            DEAL + "s = score_hand(p)\nwhile s < 15:\n    deal_card(shuffled_deck, p)\n" + ENDING,
            6,
            "`s` was worked out at line 5",
        ),
    ],
)
def test_what_is_certain_is_said_with_its_line(model, body, line, words):
    report = checked(model, body)
    assert any(at == line and words in says for at, says in notes(report)), str(report)


def test_every_certain_thing_is_said_however_many_there_are():
    body = "t = 0\nfor c in hand:\n    if c[1] == 1 or 13:\n        t + 1\n    t == 2\nprint(t)"
    assert sorted(line for line, _ in notes(checked(SCORE, body))) == [4, 5, 6, 7]


@pytest.mark.parametrize(
    ("model", "body"),
    [
        (PAIRS, "for c in l:\n    if c > 'J':\n        l.remove(c)\n        break\nreturn l[:]"),
        (PAIRS, "r = []\nfor _ in range(len(l)):\n    r.append(l.pop())\nreturn r"),
        (PAIRS, "return sorted(l, key=str.lower)"),
        (SCORE, "size = len\nreturn size(hand)"),
        (SCORE, "return (hand[0][1] > 1) & (hand[0][1] < 9)"),
        (SCORE, "return len(hand) - 1 or 5"),
        (ASK, "a = input(str(n))\ntry:\n    int(a)\nexcept ValueError:\n    a = 1\nreturn int(a)"),
    ],
)
def test_nothing_is_said_of_code_that_only_looks_like_a_slip(model, body):
    report = checked(model, body)
    assert report.status == "failed" and not report.certain
    assert not report.advice.line or report.line


def test_a_note_never_fails_a_right_function():
    report = check(changed(SCORE, ("total = 0", "total = 0\n    total == 1\n    hand.copy")))
    assert report and not (report.advice or report.certain or report.remarks)


def test_a_crash_is_not_put_down_to_a_line_that_had_no_part_in_it():
    report = checked(PAIRS, "sorted(l)\nresult = []\nreturn result[-1] + 1")
    assert report.advice.line != 2 and [note.line for note in report.certain] == [2]
    assert report.line is None and "`result` is `[]`" in report.stop.says


def test_the_table_shows_what_changed_and_what_did_not():
    body = "t = 0\nfor c in hand:\n    if c[1] > 20:\n        t = 5\n    t + c[1]\nreturn t"
    report = checked(SCORE, body)
    card = report.rows[0].text
    assert [(row.line, row.what, row.mark) for row in report.trace] == [
        (1, f"hand is [{card}]", ""),
        (2, "t is 0", ""),
        (3, f"c is {card}", ""),
        (4, "2 > 20 is False", ""),
        (6, "changes nothing", "idle"),
        (3, "no more items", ""),
        (7, "returns 0", "failed"),
        (5, "never ran: line 4 was never true", "idle"),
    ]


def test_a_line_that_ran_in_an_inner_call_is_not_said_never_to_have_run():
    body = "k = int(input())\nif 0 < k <= n:\n    return k\nget_valid_input(n)"
    report = checked(ASK, body)
    assert report.line == 5 and not any("never ran" in row.what for row in report.trace)


def test_the_wrong_deal_is_marked_when_play_deals_from_a_copy():
    copied = ("player_hand = []", "player_hand, shuffled_deck = [], shuffled_deck[:]")
    report = check(changed(twenty_one.play, copied, ("< 15", "< 17")))
    assert report.trace[-1].code.strip() == "deal_card(shuffled_deck, player_hand)"


def test_a_card_dealt_to_a_third_list_is_not_said_to_go_to_either_hand():
    report = checked(twenty_one.play, DEAL + "deal_card(shuffled_deck, [])")
    assert "a third list" in report.says


def test_a_line_that_the_assignment_gives_is_not_blamed():
    edits = ("other.append", "x.append"), ("dealer.append", "other.append"), ("x.", "dealer.")
    report = check(changed(old_maid.deal_cards, *edits))
    assert report.credit >= 0.7 and "return" not in report.code


def test_a_note_does_not_lead_if_the_run_shows_that_it_did_no_harm():
    body = """result, seen = [], []
for card in l:
    for old in result:
        if old[:-1] == card[:-1]:
            result.remove(old)
    if card[:-1] not in seen:
        result.append(card)
    seen.append(card[:-1])
return result"""
    report = checked(PAIRS, body)
    assert not report.advice.line and [note.line for note in report.certain] == [6]


def test_a_card_that_is_read_and_then_dealt_is_said_to_be_there_twice():
    body = "p, d = shuffled_deck[0:3:2], shuffled_deck[1:4:2]\ndeal_card(shuffled_deck, d)\n"
    assert "twice" in checked(twenty_one.play, body + "return ['dealer', d, p]").says


def test_a_group_is_not_ticked_when_its_games_have_the_wrong_ending():
    report = check(changed(old_maid.play, ("len(human) == 0:", "len(human) != 0:")))
    assert report.groups[0].passed is False


def test_the_table_and_the_stepper_end_at_the_wrong_deal():
    code = edited(twenty_one.play, ("< 15", "< 17"))
    variables = notebook(twenty_one, code)
    report = check(variables["play"])
    last = report.trace[-1]
    assert (last.mark, last.code.strip()) == ("failed", "deal_card(shuffled_deck, player_hand)")
    assert f"failed_at={len(report.trace) - 1})" in report.call


def test_a_diagram_is_shown_only_where_sharing_matters():
    sliced = checked(twenty_one.deal_card, "hand.append(deck[0])\ndeck = deck[1:]")
    assert "deck -> list 1" in sliced.diagram[1] and "deck -> list 3" in sliced.diagram[1]
    assert "<img" in sliced.html()
    assert not checked(SCORE, "return len(hand)").diagram


def test_a_draft_with_a_wrong_rule_is_told_of_the_rule_and_not_of_its_return():
    report = checked(
        twenty_one.play, DEAL + "if score_hand(p) > 15:\n    deal_card(shuffled_deck, p)"
    )
    assert report.says.startswith("Rule ") and "return" not in report.advice.says


def test_a_draft_that_makes_its_own_deck_is_not_said_to_be_right_so_far():
    report = checked(twenty_one.play, "shuffled_deck = generate_deck()\n" + DEAL)
    assert not report.unfinished and report.advice.line == 2


@pytest.mark.parametrize(
    "edits",
    [
        [('"player"', '"Player"'), ('"dealer"', '"Dealer wins"')],
        [("player_hand, dealer_hand]", "dealer_hand, player_hand]")],
        [("player_hand, dealer_hand]", "score_hand(player_hand), score_hand(dealer_hand)]")],
        [("if len(dealer_hand) < 3", "if score_hand(dealer_hand) < 3")],
        [("> score_hand(dealer_hand)", "< score_hand(dealer_hand)")],
    ],
)
def test_a_slip_earns_most_marks_however_many_games_it_spoils(edits):
    assert 0.7 <= check(changed(twenty_one.play, *edits)).credit < 1


@pytest.mark.parametrize(
    ("model", "body"),
    [
        (SCORE, "return 20"),
        (PAIRS, "return random.sample(l, len(l))"),
        (PAIRS, "return []"),
        (ASK, "return 2"),
        (twenty_one.play, "return ['dealer', [], []]"),
    ],
)
def test_a_function_that_does_not_do_its_job_earns_next_to_nothing(model, body):
    assert checked(model, body).credit <= 0.05


def test_a_bug_in_cardlab_is_raised_and_is_no_verdict(monkeypatch):
    def broken(*args):
        raise KeyError("ours")

    wrong = cell("def score_hand(hand):\n    return 1")["score_hand"]
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "run", broken)
        with pytest.raises(InternalError, match="bug in cardlab"):
            check(old_maid.remove_pairs)
    monkeypatch.setattr(picking, "_order", broken)
    with pytest.raises(InternalError, match="ours"):
        check(wrong)
