"""The activities in which a flowchart is wired, and their judge."""

from dataclasses import replace
from hashlib import sha256

from cardlab.assignments.catalogue import parse_edition
from cardlab.assignments.twenty_one.engine import Exit
from cardlab.assignments.twenty_one.rules import STANDARD, Rules
from cardlab.assignments.twenty_one.wiring import feedback, puzzles
from cardlab.assignments.twenty_one.wiring.picture import drawing_of
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.assignments.twenty_one.wiring.wrong_arrow import first_failure
from cardlab.charts.drawing import Drawing
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import Edition
from cardlab.errors import CardlabError
from cardlab.practice.activities import Activity, Wire
from cardlab.practice.store import course_store
from cardlab.practice.verdict import Verdict, no_answer

PLAYER_TURN = Wire(
    name="wire-player-turn",
    puzzle=puzzles.player_turn(),
    question="Draw rules 2 and 3. Rule 1 is drawn for you.",
    hints=(
        "Rule 2 begins with “if”, so the box after the first four cards is a question.",
        "Only a new card can take the player over 21. So ask about 21 right after that card.",
        "If the player is not over 21, rule 3 is finished. The game continues with rule 4.",
    ),
    explanation=(
        "No arrow leads back, so the player gets one card at most before the dealer's turn. "
        "Both ways of staying in the game meet at rule 4."
    ),
)

DEAD_END = Wire(
    name="mend-dead-end",
    puzzle=puzzles.broken_drawing_loop(),
    question=(
        "In this simpler game only the player draws. Fix the chart's dead end, and press Check. "
        "Is anything else wrong?"
    ),
    hints=(
        "Which box is dashed, because nothing leads to it? Which rule does it belong to?",
        "A player with 2 and 3 who is dealt a 4 needs another card. Which arrow must lead back?",
    ),
    explanation=(
        "The arrow that leads back makes a loop. A chart with no dead end can still be wrong, "
        "and only running it shows that."
    ),
)

PLAY = Wire(
    name="wire-play",
    puzzle=puzzles.whole_game(STANDARD),
    question="Draw the whole game, one arrow at a time. You can press Check at any time.",
    hints=(
        "Follow the rules one by one. Each “if” is a diamond, and each “deal” is a rectangle.",
        "When a rule does not say what happens next, continue with the first box of the next rule.",
        "After each card, ask whether that hand is now over the limit. If it is not, read the "
        "rule carefully: an arrow leads back only where a rule says “go back”.",
    ),
    explanation="Your chart is saved, and `hand_in` will put it beside your file.",
)


def judge_wiring(puzzle: Puzzle, wiring: Wiring) -> tuple[Verdict, list[Exit]]:
    """Return the verdict, and the path to light: up to the first wrong arrow or a dead end."""
    if not wiring:
        return no_answer("Your chart has no arrows yet. Choose the box that follows Start."), []
    if failure := first_failure(puzzle, wiring):
        why, rows = feedback.why(puzzle, wiring, failure), feedback.rows(puzzle, failure)
        return Verdict(False, why, rows, is_answer=not failure.dead_end), failure.path
    return Verdict(True, "Your chart follows the rules with every deck."), []


def for_edition(activity: Activity, text: str) -> Wire:
    """Return the chart of the whole game as an edition has it, or raise CardlabError."""
    edition = parse_edition(str(text)).edition
    if activity is not PLAY or not isinstance(edition.rules, Rules):
        raise CardlabError(f'Only "{PLAY.name}" follows an edition, which must be of twenty-one.')
    return _whole_game(edition)


def saved_chart(assignment: Assignment) -> tuple[Drawing | None, str]:
    """Return the learner's chart of the assignment's game if it is right, and what to tell them."""
    if not isinstance(assignment.edition.rules, Rules):
        return None, ""
    activity = _whole_game(assignment.edition)
    wiring = activity.puzzle.restored(course_store().entry(activity.name).answer)
    if not wiring:
        return None, ""
    if first_failure(activity.puzzle, wiring):
        return None, "The chart with your own arrows was not used, because it does not pass now."
    said = "The flowchart is the one that you made by connecting the boxes."
    return finished_drawing(activity.puzzle, wiring), said


def finished_drawing(puzzle: Puzzle, wiring: Wiring) -> Drawing:
    """Return a chart without the boxes that it does not use."""
    reached = puzzle.reached(wiring)
    return drawing_of(puzzle, {way: box for way, box in wiring.items() if way[0] in reached})


def _whole_game(edition: Edition) -> Wire:
    if not edition.text:
        return PLAY
    puzzle = puzzles.whole_game(edition.rules)
    # Named for its rules, so a wiring outlasts a change of names or comments in the edition's file.
    rules = edition.rules
    key = f"{rules.limit} {rules.stand_on} {rules.ties.value} {rules.dealer.value}"
    name = f"{PLAY.name}-{sha256(key.encode()).hexdigest()[:6]}"
    return replace(PLAY, name=name, puzzle=puzzle, offers_answer=edition.solutions)
