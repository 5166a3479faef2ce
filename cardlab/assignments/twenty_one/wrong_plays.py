"""Which known wrong plays of twenty-one a learner's test decks would catch."""

from collections.abc import Sequence

from cardlab.assignments.twenty_one.cases import game_of
from cardlab.assignments.twenty_one.exercises.play import EXERCISE, WRONG_GAMES
from cardlab.assignments.twenty_one.rules import moves
from cardlab.checking.exercise import defined
from cardlab.twenty_one import Card


def caught_by(decks: Sequence[Sequence[Card]]) -> list[tuple[str, bool]]:
    """Return each wrong play's title, and whether it fails on one of the decks.

    Raises CardlabError if a deck is too short for a game.
    """
    games = [game_of([list(card) for card in deck]) for deck in decks if moves(deck)]
    verdicts = []
    for mistake in WRONG_GAMES:
        examiner = EXERCISE.examiner(defined(EXERCISE, mistake.wrong[0]))
        with examiner.program:
            caught = any(examiner.attempt(game).faults for game in games)
        verdicts.append((mistake.title[0].upper() + mistake.title[1:-1], caught))
    return verdicts
