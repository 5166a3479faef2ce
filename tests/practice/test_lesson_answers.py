"""Answers as a learner would give them, worked out by hand and apart from the lessons' data."""

import pytest

from cardlab.practice.activities import Break, Predict, Trace, Write
from cardlab.practice.breaking import judge_input
from cardlab.practice.catalogue import activity_named
from cardlab.practice.functions import judge_function
from cardlab.practice.lessons import LESSONS, RETIRED
from cardlab.practice.predicting import judge_prediction
from cardlab.practice.snippets import function_in
from cardlab.practice.tracing import judge_table

PREDICTIONS = {
    "count-the-cards": "3",
    "ask-for-position-two": "It stops with an error.",
    "loop-in-a-loop": "['hearts', 5]",
    "keep-what-shuffle-returns": "None",
    "same-seed": "The first and the third",
    "pick-the-diagram": "a and b → [4, 9]   |   c → [4, 7]",
    "score-by-hand": "12",
    "who-gets-the-king": "The dealer gets it, and the player wins.",
    "an-old-score": "14",
    "print-with-end": "7-Q-A",
    "how-many-stay": "4",
    "text-or-number": "42",
    "one-second-chance": "8",
    "try-and-except": "A, C, D",
    "discard-the-pair": "4",
    "noise-or-not": "These games cannot tell us.",
    "estimate-the-ties": "5",
    "count-the-passes": "4",
    "slice-a-list": "3 4",
}
TABLES = {
    "follow-the-pops": [["6", "[3,9,5]"], ["9", "[3, 5]"], ["3", "[5]"]],
    "trace-the-total": [["10", "False"], ["11", "True"], ["16", "True"]],
    "loop-over-hands": [["[7]", "[]"], ["[7]", "[6]"], ["[7, 8]", "[6]"]],
    "trace-the-pile": [["[2]"], ["[2, 5]"], ["[2]"], ["[2, 5]"], ["[2, 5, 9]"]],
}
# An input that breaks the draft, one that does not, and part of the reason that it is given.
INPUTS = {
    "break-the-aces": ("a 5 k", "9 9 9", "no ace"),
    "break-the-order": ("3 9 3 2 3 4 8 8", "K 2 Q 3 4", "never draws"),
    "break-the-edge": ("K 7 Q 7 7", "K 7 Q 7 6", "ends on 20"),
    "break-the-values": ("3 10", "J", "first character"),
    "break-two-by-two": ("K 3 K", "3 3 K K", "even position"),
}
# The body of each function, in another style than the model's.
BODIES = {
    "mend-the-name": "inhand = len(hand)\nreturn 52 - inhand",
    "suit-of": "suit = card[0]\nreturn suit",
    "face-cards": "cards = []\nfor n in range(11, 14):\n  cards.append([suit, n])\nreturn cards",
    "cards-of-suit": "return [card for card in deck if suit in card]",
    "mend-take-back": "card = hand.pop()\ndeck += [card]",
    "burn-card": "deck.append(deck[0])\ndel deck[0]",
    "card-points": "return min(card[1], 10)",
    "go-back": "return len(dealer_hand) == 2 or score_hand(player_hand) <= 14",
    "tie-test": "assert play(spades([2, 9, 9, 9, 9, 2]))[0] != 'player'",
    "repair-the-suspect": """
player, dealer = [], []
for hand in [player, dealer, player, dealer]:
    deal_card(deck, hand)
if score_hand(player) < 15:
    deal_card(deck, player)
if score_hand(player) <= 21:
    deal_card(deck, dealer)
if score_hand(dealer) > 21:
    return ["player", player, dealer]
while score_hand(player) < 15:
    deal_card(deck, player)
if score_hand(dealer) < score_hand(player) <= 21:
    return ["player", player, dealer]
return ["dealer", dealer, player]""",
    "value-of": "return card[0 : len(card) - 1]",
    "deal-to-three": "return tuple([c for n, c in enumerate(p) if n % 3 == k] for k in range(3))",
    "display-values": "print(' '.join(card[:-1] for card in p))",
    "is-pair": "if first[0] == second[0]:\n  return True\nreturn False",
    "unpaired": """
waiting = []
for value in values:
    if value not in waiting:
        waiting = waiting + [value]
    else:
        waiting.pop(waiting.index(value))
return waiting""",
    "mend-the-wait": "while input('Go? ') != 'go':\n  pass",
    "ask-yes-no": "a = ''\nwhile a not in ['yes', 'no']:\n  a = input('?')\nreturn a == 'yes'",
    "take-card": "card = hand[choice - 1]\nhand.remove(card)\nreturn card",
    "game-over": "return human == [] or dealer == []",
    "mend-the-share": "return 1 - winners.count('player') / len(winners)",
    "tie-share": "return sum(score_hand(r[2]) == score_hand(r[1]) for r in results) / len(results)",
    "fix-four-of": "return [[s, number] for s in 'spades clubs diamonds hearts'.split()]",
    "finish-deal-card": "hand.append(deck[0])\ndel deck[0]",
    "cut-deck": "deck[:] = deck[n:] + deck[:n]",
    "finish-score-hand": """
low = sum(min(number, 10) for suit, number in hand)
return low + 10 if low < 12 and 1 in [card[1] for card in hand] else low""",
    "fix-count-faces": "return len([card for card in hand if card[1] in (11, 12, 13)])",
    "score-hearts": """
total = sum(number for suit, number in hand if suit == "hearts")
return total + total if 12 in [card[1] for card in hand] else total""",
    "fix-the-tie": """
return "dealer" if score_hand(dealer_hand) >= score_hand(player_hand) else "player" """,
    "draw-until": """
while True:
    if score_hand(hand) >= target:
        return "stand"
    hand.append(deck.pop(0))
    if score_hand(hand) >= 22:
        return "bust" """,
    "count-chips": "return amount // 5 + amount % 5",
    "race-to": """
hands = {"player": [], "dealer": []}
while deck:
    for who in hands:
        deal_card(deck, hands[who])
        if not score_hand(hands[who]) < target:
            return [who, hands[who]]""",
    "fix-the-copy": "return play(deck[:])[0]",
    "score-test": "assert score(spades([1, 11])) == 21\nassert score(spades([1, 9, 9])) == 19",
    "finish-deal-cards": "return (p[1::2], p[::2])",
    "fix-display-cards": "print(' '.join(p))",
    "split-by-value": """
same = [card for card in p if card.startswith(value)]
return same, [card for card in p if card not in same]""",
    "finish-remove-pairs": """
import random
waiting = {}
for card in l:
    if waiting.pop(card[:-1], None) is None:
        waiting[card[:-1]] = card
return random.sample(list(waiting.values()), len(waiting))""",
    "fix-the-skipping": "return [card for card in hand if suit not in card]",
    "remove-triples": """
return [n for n in sorted(set(numbers)) for _ in range(numbers.count(n) % 3)]""",
    "finish-get-valid-input": """
while True:
    choice = int(input("Card? "))
    if 1 <= choice <= n:
        return choice""",
    "finish-take-turns": """
turn = 0
while human != [] and dealer != []:
    if turn % 2 == 0:
        human = remove_pairs(human + [dealer.pop(0)])
    else:
        dealer = remove_pairs(dealer + [human.pop(0)])
    turn += 1
return "Human" if dealer else "Robot" """,
    "fix-add-card": "bigger = list(hand)\nbigger.append(card)\nreturn remove_pairs(bigger)",
    "knock-out": """
giver = dealer
while human and dealer:
    if giver.pop(0) != 1:
        giver = human if giver is dealer else dealer
return "Human" if human else "Robot" """,
}


def report_on(name, body):
    activity = activity_named(name)
    header = activity.start.strip().split("\n")[0]
    code = "\n    ".join([header, *body.split("\n")])
    return judge_function(activity, function_in(code, activity.setup)).report


@pytest.mark.parametrize(
    ("kind", "answers"), [(Predict, PREDICTIONS), (Trace, TABLES), (Break, INPUTS), (Write, BODIES)]
)
def test_every_activity_has_an_answer_here(kind, answers):
    parts = *LESSONS.values(), RETIRED
    names = {each.name for part in parts for each in part if isinstance(each, kind)}
    assert set(answers) == names


@pytest.mark.parametrize("name", PREDICTIONS)
def test_a_right_prediction(name):
    assert judge_prediction(activity_named(name), PREDICTIONS[name]).right


@pytest.mark.parametrize("name", TABLES)
def test_a_right_table(name):
    assert judge_table(activity_named(name), TABLES[name]).right


@pytest.mark.parametrize("name", INPUTS)
def test_an_input_that_breaks_the_draft_and_one_that_does_not(name):
    breaks, survives, why = INPUTS[name]
    assert judge_input(activity_named(name), breaks).right
    verdict = judge_input(activity_named(name), survives)
    assert not verdict.right and why in verdict.why


@pytest.mark.parametrize("name", ["break-the-order", "break-the-edge"])
def test_a_deck_that_runs_out_shows_nothing(name):
    assert "Add more cards" in judge_input(activity_named(name), "2 3 4 5").why


@pytest.mark.parametrize("name", BODIES)
def test_a_right_function_in_another_style(name):
    assert report_on(name, BODIES[name]).status == "passed"


@pytest.mark.parametrize(
    ("name", "body", "why"),
    [
        ("tie-share", "return sum(r[1] == r[2] for r in results) / len(results)", "ever counted"),
        ("face-cards", "return list(range(11, ...))", "gap is still open"),
        ("tie-test", "assert play(spades([10, 'K', 8, 5, 3]))", "A king is 13"),
        ("tie-test", "assert play(spades([10, 10, 8, 8, 2]))[0] == 'dealer'", "not equal"),
        ("tie-test", "assert play(spades([10, 10, 8, 8]))[0] == 'dealer'", "Add more cards"),
        ("tie-test", "assert play(spades([10, 10, 8, 5, 3]))[0] == 'player'", "rejects"),
        ("score-test", "assert score(spades([7, 8])) == 15", "bug 1"),
        ("score-test", "assert score(spades([11, 8])) == 18", "bug 2"),
        ("score-test", "assert score(spades([11, 1])) == 21", "bug 3"),
        ("score-test", "assert score(spades([11, 1])) == 11", "which is worth 21"),
        ("score-test", "assert score([11, 1]) == 21", "a list of cards"),
        ("score-test", "assert score_hand(spades([11, 1])) == 21", "never calls"),
        ("display-values", "for c in p:\n  print('', c[:-1], end='')\nprint()", "with a space"),
        ("tie-test", "assert True", "never calls"),
        ("tie-test", "play(spades([10, 10, 8, 5, 3]))", "gives ties to the player"),
        ("tie-test", "assert play(spades([10, 10, 8, 5, 3]))[0] == dealer", "NameError"),
    ],
)
def test_a_likely_wrong_function_is_told_why(name, body, why):
    report = report_on(name, body)
    assert report.status == "failed" and why in str(report)
