"""Old Maid as an assignment, in any edition, and the two sibling handouts that are built in."""

from cardlab import old_maid
from cardlab.assignments.old_maid.exercises import (
    deal_cards,
    display_cards,
    get_valid_input,
    play,
    remove_pairs,
)
from cardlab.assignments.old_maid.models import models_for
from cardlab.assignments.old_maid.rules import STANDARD
from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import Edition, edition_from, standard_edition

_STANDARD = standard_edition("old-maid", STANDARD, old_maid)
_FRENCH_NAMES = {
    "make_deck": "prepare_paquet",
    "shuffle_deck": "melange_paquet",
    "wait_for_player": "attend_le_joueur",
    "deal_cards": "donne_cartes",
    "remove_pairs": "elimine_paires",
    "display_cards": "affiche_cartes",
    "get_valid_input": "entrez_position_valide",
    "play": "joue",
}
_ENGLISH_NAMES = {
    "shuffle_deck": "shuffle_deck(deck)",
    "deal_cards": "deal_cards(deck)",
    "display_cards": "print_deck(deck)",
    "play": "play_game",
}
FRENCH = edition_from({"names": _FRENCH_NAMES}, _STANDARD, old_maid)
ENGLISH = edition_from(
    {"names": _ENGLISH_NAMES, "rules": {"removed": "Q♣", "deal": "either"}}, _STANDARD, old_maid
)

# The editions that are known by their functions' names. The standard one is first.
EDITIONS = [_STANDARD, FRENCH, ENGLISH]


def assignment(edition: Edition) -> Assignment:
    models = models_for(edition)
    modules = deal_cards, remove_pairs, display_cards, get_valid_input, play
    exercises = [module.exercise(edition, models) for module in modules]
    given = ("wait_for_player", "make_deck", "shuffle_deck")
    return Assignment(
        edition,
        "Old Maid",
        old_maid,
        {edition.name(role): models[role] for role in given},
        {exercise.name: exercise for exercise in exercises},
        edition.rules.deck,
        "d3Part2.py" if edition == FRENCH else "a3Part2.py",
        edition.rules.in_words(),
        f"{edition.name('play')}()",
    )
