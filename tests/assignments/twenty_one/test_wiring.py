"""Wirings, right and wrong, against the engine run on every class of ending."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest
from learner import cell

from cardlab import flowchart
from cardlab.assignments.twenty_one.cases import ending_classes
from cardlab.assignments.twenty_one.engine import WINNERS, Box, Standing
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Rules, Side
from cardlab.assignments.twenty_one.wiring import feedback, puzzles
from cardlab.assignments.twenty_one.wiring.outline import outline
from cardlab.assignments.twenty_one.wiring.picture import drawing_of
from cardlab.assignments.twenty_one.wiring.wrong_arrow import (
    decks_for,
    first_failure,
    plays_rightly,
)

GAME = puzzles.whole_game(STANDARD)
HANDOUT = dict(GAME.engine.wiring)
WHILE_ORDER = HANDOUT | {(Box.DEAL_FOUR, None): Box.ANYONE_DUE}
EDITIONS = [
    Rules(23, 14, Side.PLAYER, Dealer.WHILE_BEHIND),
    Rules(21, 17, dealer=Dealer.LAST),
    Rules(25, 25),
    Rules(15, 5),
]
PUZZLES = [puzzles.player_turn(), puzzles.broken_drawing_loop(), *map(puzzles.whole_game, EDITIONS)]
CHARTS = 10  # wrong ones, for each puzzle


def single_changes(puzzle, wiring):
    for way in puzzle.exits:
        for box in puzzle.targets:
            if wiring.get(way) is not box:
                yield way, {**wiring, way: box}


@cache
def every_class():
    games = [game for games in ending_classes(STANDARD).values() for game in games]
    return sorted(games, key=lambda game: game.used)


def smallest_wrong_game(wiring):
    chart = replace(GAME.engine, wiring=wiring)
    for game in every_class():
        walk = chart.walk(game.deck)
        if not walk.winner or STANDARD.result_of(walk.winner, *walk.hands.values()) != game.result:
            return game
    return None


def right_wirings(puzzle, tries):
    """Yield the wirings met on a random walk among the right ones."""
    chance, wiring = random.Random(1), dict(puzzle.engine.wiring)
    for _ in range(tries):
        ways = chance.sample(puzzle.exits, chance.randint(1, 3))
        new = wiring | {way: chance.choice(puzzle.targets) for way in ways}
        if new != wiring and plays_rightly(puzzle, new):
            yield (wiring := new)


@pytest.mark.slow
@pytest.mark.parametrize("right", [HANDOUT, WHILE_ORDER], ids=["handout", "while"])
def test_each_single_change_is_judged_as_all_classes_of_ending_judge_it(right):
    assert first_failure(GAME, right) is None
    for way, wiring in single_changes(GAME, right):
        failure, smallest = first_failure(GAME, wiring), smallest_wrong_game(wiring)
        assert (failure is None) == (smallest is None), (way, wiring[way])
        if failure:
            assert failure.path[-1] == way and not failure.dead_end
            assert len(failure.deck) == smallest.used, (way, wiring[way])
            chart = replace(GAME.engine, wiring=wiring)
            assert chart.walk(failure.deck).path[: len(failure.path)] == failure.path


@pytest.mark.parametrize(
    "puzzle, right", [(GAME, WHILE_ORDER), *((each, each.engine.wiring) for each in PUZZLES[:3])]
)
def test_in_any_edition_or_part_the_changed_arrow_is_the_one_blamed(puzzle, right):
    assert first_failure(puzzle, right) is None
    changes = single_changes(puzzle, right)
    failures = [(way, w, failure) for way, w in changes if (failure := first_failure(puzzle, w))]
    assert len(failures) > 2 * len(puzzle.exits)
    for way, wiring, failure in failures:
        assert failure.path[-1] == way
        assert feedback.arrow_name(puzzle, wiring, way) in feedback.why(puzzle, wiring, failure)


@pytest.mark.slow
def test_unusual_wirings_that_pass_are_right_in_every_class_of_ending():
    found = list(right_wirings(GAME, 3000))[::8]
    assert len(found) > 5
    for wiring in found:
        assert first_failure(GAME, wiring) is None and smallest_wrong_game(wiring) is None


@pytest.mark.parametrize("puzzle", [GAME, *PUZZLES[:4]])
def test_doing_just_what_the_feedback_says_leads_to_a_right_chart(puzzle):
    chance, steps = random.Random(2), 0
    boxes = {f"Lead the red arrow to “{puzzle.label(box)}”.": box for box in puzzle.targets}
    for _ in range(CHARTS):
        changed = chance.sample(puzzle.exits, chance.randint(1, len(puzzle.exits)))
        wiring = puzzle.engine.wiring | {way: chance.choice(puzzle.targets) for way in changed}
        for way in chance.sample(changed, chance.randint(0, 1)):
            del wiring[way]
        for _ in range(2 * len(puzzle.exits)):
            if not (failure := first_failure(puzzle, wiring)):
                break
            said, steps = feedback.why(puzzle, wiring, failure), steps + 1
            if said.endswith("give that dead end an arrow."):
                wiring[failure.path[-1]] = chance.choice(puzzle.targets)
            else:
                (box,) = [box for advice, box in boxes.items() if said.endswith(advice)]
                assert box is not wiring[failure.path[-1]]
                wiring[failure.path[-1]] = box
        assert first_failure(puzzle, wiring) is None
    assert steps > CHARTS


def test_the_commonest_mistake_is_explained_by_its_rule():
    wiring = WHILE_ORDER | {(Box.PLAYER_BUST, False): Box.PLAYER_UNDER}
    failure = first_failure(GAME, wiring)
    said = feedback.why(GAME, wiring, failure)
    assert "“Player over 21? no → Player under 15?”" in said
    assert "does this next: deal the player a card" in said
    assert "rule 4 says: deal the dealer a card" in said
    assert said.endswith("Lead the red arrow to “Dealer under 3 cards?”.")
    player, dealer = failure.hands.values()
    assert len(player) == 3 and STANDARD.score(player) < 15 and len(dealer) == 2
    chart = drawing_of(GAME, wiring, path=failure.path)
    assert "no -> Player under 15? (look here)" in chart.outline
    assert chart.outline.count("(marked)") == len(failure.path) - 1


@pytest.mark.parametrize("way", GAME.exits, ids=GAME.exit_name)
def test_a_missing_arrow_is_a_dead_end_and_no_other_is_blamed(way):
    wiring = {each: box for each, box in HANDOUT.items() if each != way}
    failure = first_failure(GAME, wiring)
    assert failure.dead_end and failure.path[-1] == way
    assert f"no arrow leaves “{GAME.exit_name(way)}”" in feedback.loose_ends(GAME, wiring)[0]


def test_a_box_that_nothing_leads_to_is_pointed_out():
    wiring = HANDOUT | {(Box.DEAL_DEALER, None): Box.ANYONE_DUE}
    (said,) = feedback.loose_ends(GAME, wiring)
    assert "reaches “Dealer over 21?”" in said
    assert "Dealer over 21? (unreachable)" in drawing_of(GAME, wiring).outline


def test_a_chart_needs_no_box_that_cannot_matter():
    puzzle = puzzles.whole_game(Rules(stand_on=11))  # so the player is never bust
    wiring = {**puzzle.engine.wiring, (Box.DEAL_PLAYER, None): Box.DEALER_DUE}
    assert first_failure(puzzle, wiring) is None
    assert "player is over" not in outline(puzzle, wiring)


def as_python(puzzle, comments):
    """Return the code that a learner would write under each comment of an outline."""
    facts = {puzzle.fact(way): f"holds({way[0]}) is {way[1]}" for way in puzzle.exits}
    code = {"Else:": "else:", "Repeat (while True):": "while True:"}
    code |= {f"If {fact}:": f"if {test}:" for fact, test in facts.items()}
    code |= {f"While {fact}:": f"while {test}:" for fact, test in facts.items()}
    code |= {puzzle.label(box): f"deal({box})" for box in puzzle.engine.dealing}
    code |= {f"{puzzle.label(box)}: return the result": f"return {box}" for box in WINNERS}
    code["Go back to the top of the loop (continue)"] = "continue"
    code["Leave the loop (break)"] = "break"
    lines = [line.split("# ") for line in re.sub(r"\n *#   ", " ", comments).split("\n")]
    return "\n".join(["def play():", *(margin + code[text] for margin, text in lines)])


def follow(engine, code, deck):
    """Return who is dealt each card by that code, and the winner."""
    deals, hands = [], {Side.PLAYER: [], Side.DEALER: []}

    def holds(box):
        now = Standing(*map(engine.rules.score, hands.values()), len(hands[Side.DEALER]))
        return engine.questions[box](now)

    def deal(box):
        for side in engine.dealing[box]:
            hands[side].append(deck[len(deals)])
            deals.append(side)

    names = {"Box": Box, "holds": holds, "deal": deal}
    exec(code, names)
    return deals, WINNERS[names["play"]()]


@pytest.mark.parametrize(
    "rules", [STANDARD, *(pytest.param(rules, marks=pytest.mark.slow) for rules in EDITIONS)]
)
def test_the_outline_of_a_right_wiring_plays_the_same_games(rules):
    puzzle = puzzles.whole_game(rules)
    changes = (wiring for _, wiring in single_changes(puzzle, puzzle.engine.wiring))
    near = [wiring for wiring in changes if plays_rightly(puzzle, wiring)]
    for wiring in [puzzle.engine.wiring, *near, *right_wirings(puzzle, 400)]:
        comments = outline(puzzle, wiring)
        if "outer loop" not in comments:  # which Python has no statement for
            code = compile(as_python(puzzle, comments), "outline", "exec")
            for deck in decks_for(puzzle):
                walk = puzzle.engine.walk(deck)
                assert follow(puzzle.engine, code, deck) == (walk.deals, walk.winner), comments


def test_a_chart_may_deal_the_opening_cards_one_at_a_time():
    wiring = HANDOUT | {(Box.START, None): Box.DEAL_PLAYER}
    assert first_failure(GAME, wiring) is None and smallest_wrong_game(wiring) is None


def test_the_outline_has_the_shape_of_the_chart():
    assert outline(GAME, WHILE_ORDER).split("\n")[:5] == [
        "    # Deal two cards each",
        "    # While the player is under 15 or the dealer has fewer than 3 cards:",
        "        # If the player is under 15:",
        "            # Deal the player a card",
        "            # If the player is over 21:",
    ]
    assert "If nobody needs a card:\n            # Leave the loop" in outline(GAME, HANDOUT)


def test_an_outlines_comments_label_the_chart_of_the_code():
    comment = outline(GAME, HANDOUT).split("\n")[2].strip()
    play = cell(f"def play(score):\n    {comment}\n    if score < 15:\n        return 1\n")["play"]
    assert "decision: The player is under 15?  [" in repr(flowchart(play, labels="comments"))
