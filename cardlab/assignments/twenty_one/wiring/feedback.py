"""What a learner is told about their wiring."""

from cardlab.assignments.twenty_one.engine import Box, Exit
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.assignments.twenty_one.wiring.wrong_arrow import Failure
from cardlab.assignments.twenty_one.wording import rule_number
from cardlab.checking.report import Row, cards_row
from cardlab.checking.spelling import listed


def arrow_name(puzzle: Puzzle, wiring: Wiring, way: Exit) -> str:
    target = puzzle.label(wiring[way]) if way in wiring else "…"
    return f"{puzzle.exit_name(way)} → {target}"


def loose_ends(puzzle: Puzzle, wiring: Wiring) -> list[str]:
    """Return a sentence on the dead ends, and one on the boxes that cannot be reached."""
    said = []
    if dead := puzzle.dead_ends(wiring):
        names = listed([f"“{puzzle.exit_name(way)}”" for way in dead], "and")
        said.append(f"Dead end{'s' if len(dead) > 1 else ''}: no arrow leaves {names}.")
    if apart := puzzle.unreachable(wiring):
        names = listed([f"“{puzzle.label(box)}”" for box in apart], "or")
        many = f"{len(apart)} of the boxes"
        said.append(f"No path from Start reaches {names if len(apart) <= 3 else many} yet.")
    return said


def why(puzzle: Puzzle, wiring: Wiring, failure: Failure) -> str:
    """Return what the chart did with the failure's deck, what the rules do, and what to change."""
    last = failure.path[-1]
    target = puzzle.engine.wiring[last]
    rule = rule_number(puzzle.engine.rules, last[0] if target in puzzle.ends else target)
    if failure.dead_end:
        return (
            f"The game below follows the blue arrows to “{puzzle.exit_name(last)}”, and no arrow "
            f"continues from there. Read rule {rule}, and give that dead end an arrow."
        )
    did, due = failure.did.action, failure.due.action
    assert due
    does = "asks the same questions again and again"
    if did:
        does = f"does this next: {puzzle.label(did).lower()}"
    # Each such change makes one more arrow as the rules have it, so the advice has an end.
    advice = f"Lead the red arrow to “{puzzle.label(target)}”."
    if target in puzzle.questions:
        advice = f"That depends on a question. {advice}"
    return (
        f"The first wrong arrow is the red one: “{arrow_name(puzzle, wiring, last)}”.\n"
        f"With the deck below, {puzzle.fact(failure.due.exits[0])}, and your chart {does}. "
        f"But {_reason(puzzle, failure)}rule {_rule(puzzle, failure, due)} says: "
        f"{puzzle.label(due).lower()}.\n{advice}"
    )


def rows(puzzle: Puzzle, failure: Failure) -> list[Row]:
    """Return the deck, and the hands at the moment when the chart goes wrong."""
    score = puzzle.engine.rules.score
    held = [(side, cards) for side, cards in failure.hands.items() if cards]
    return [
        cards_row("Smallest deck", failure.deck),
        *(cards_row(f"{side.capitalize()} has {score(cards)}", cards) for side, cards in held),
    ]


def _reason(puzzle: Puzzle, failure: Failure) -> str:
    """Return the facts that decide what is due. Rule 6 only repeats those of other rules."""
    asked = [way for way in failure.due.exits[1:] if way[0] is not Box.ANYONE_DUE]
    facts = [puzzle.fact(way) for way in asked[-2:]]
    return f"{' and '.join(facts)}, so " if facts else ""


def _rule(puzzle: Puzzle, failure: Failure, due: Box) -> int:
    """Return the rule that calls for an action. An end belongs to the question before it."""
    box = failure.due.exits[-1][0] if due in puzzle.ends else due
    return rule_number(puzzle.engine.rules, box)
