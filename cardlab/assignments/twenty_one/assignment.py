"""Twenty-one as an assignment, in any edition."""

from functools import partial

from cardlab import twenty_one
from cardlab.assignments.twenty_one.examples import examples
from cardlab.assignments.twenty_one.exercises import deal_card, play, score_hand
from cardlab.assignments.twenty_one.models import models_for
from cardlab.assignments.twenty_one.rules import STANDARD
from cardlab.assignments.twenty_one.wording import rules_in_words
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import Edition, standard_edition

# The editions that are known by their functions' names. The standard one is first.
EDITIONS = [standard_edition("twenty-one", STANDARD, twenty_one)]


def assignment(edition: Edition) -> Assignment:
    models = models_for(edition)
    exercises = [module.exercise(edition, models) for module in (deal_card, score_hand, play)]
    return Assignment(
        edition,
        "Twenty-one",
        twenty_one,
        {edition.name(role): models[role] for role in ("generate_deck", "shuffle")},
        {exercise.name: exercise for exercise in exercises},
        twenty_one.generate_deck,
        "twenty_one.py",
        rules_in_words(edition.rules),
        examples=partial(examples, edition.rules),
    )
