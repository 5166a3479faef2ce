"""The right functions of an edition of Old Maid."""

import inspect
from dataclasses import replace

from cardlab import old_maid
from cardlab.assignments.old_maid.rules import STANDARD, Deal, First, Rules
from cardlab.checking.edition import Edition
from cardlab.checking.exercise import Model, model_of
from cardlab.running.program import Program
from cardlab.running.source import Function

_STEPS_FOR_A_DECK = 10_000

# The part of play that the starter gives.
OPENING = '''def play():
    """Play one game of Old Maid between Human and Robot."""
    # Shuffle the deck and deal it
    p = make_deck()
    shuffle_deck(p)
    tmp = deal_cards(p)
    dealer = tmp[0]
    human = tmp[1]

    # Greet Human and show Human's hand
    print("Hello. My name is Robot and I'm dealing the cards.")
    print("Your hand is:")
    display_cards(human)
    print("Don't worry, I can't see your cards or their order.")
    print("Now discard all pairs from your hand. I'll do it too.")
    wait_for_player()

    # Both discard their pairs
    dealer = remove_pairs(dealer)
    human = remove_pairs(human)
'''

_ROBOT_FIRST = """
    # Do both still have cards?
    while len(human) > 0 and len(dealer) > 0:
        # Robot takes a random card and discards any pair
        card = human.pop(random.randrange(len(human)))
        dealer = remove_pairs(dealer + [card])
        print("My turn. I took", card)

        # Do both still have cards?
        if len(human) > 0 and len(dealer) > 0:
            # Show Human's hand and ask for a position
            print("Your turn. Your hand is:")
            display_cards(human)
            choice = get_valid_input(len(dealer))
            # Human takes that card and discards any pair
            card = dealer.pop(choice - 1)
            human = remove_pairs(human + [card])
            print("You took", card)

    # Is Human's hand empty?
    if len(human) == 0:
        print("You have no cards left. You win, Human!")
    else:
        print("I have no cards left. Robot wins!")
"""

_MAKE_DECK = r'''def make_deck():
    """Return the 51 cards, value by value: all but one."""
    deck = []
    suits = ["\u2660", "\u2661", "\u2662", "\u2663"]
    values = "2 3 4 5 6 7 8 9 10 J Q K A".split()
    for value in values:
        for suit in suits:
            deck.append(value + suit)
    deck.remove("{removed}")
    return deck
'''


class _EitherDeal(Model):
    """A deal that begins where the learner's own does. That settles who can be left with which
    hands, and a play need not provide for positions that its own deal never leads to."""

    def in_place_of(self, own: object) -> Function:
        run = _dealer_first if _deals_dealer_first(own) else self.run
        return Model(self.role, self.header, run).in_place_of(own)


def _dealer_first(p: list[str]) -> tuple[list[str], list[str]]:
    other, dealer = old_maid.deal_cards(p)
    return dealer, other


def _deals_dealer_first(deal: object) -> bool:
    """A wrong deal does not count, since its report will lead to the usual one."""
    match _result_of(deal):
        case [list(dealer), list(other)]:
            right = map(sorted, _dealer_first(STANDARD.deck()))
            return [sorted(map(str, dealer)), sorted(map(str, other))] == list(right)
    return False


class _Shuffle(Model):
    """A shuffle that also returns the list, if the learner has changed the given one to do so."""

    def in_place_of(self, own: object) -> Function:
        run = _shuffled if isinstance(_result_of(own), list) else self.run
        return Model(self.role, self.header, run).in_place_of(own)


def _shuffled(p: list[str]) -> list[str]:
    old_maid.shuffle_deck(p)
    return p


def _result_of(own: object) -> object:
    """Return what a function of the learner's returns for the deck."""
    if not inspect.isfunction(own):
        return None
    with Program(own, steps=_STEPS_FOR_A_DECK) as program:
        return program.call(STANDARD.deck()).value


def _display_cards(p: list[object]) -> None:
    # The handout's takes any list, such as one of positions.
    print(" ".join(map(str, p)))


def models_for(edition: Edition) -> dict[str, Model]:
    """Return them by role. No check runs the model of play: a referee judges that."""
    rules: Rules = edition.rules
    models = {role: model_of(edition, getattr(old_maid, role)) for role in edition.headers}
    models["display_cards"] = replace(models["display_cards"], run=_display_cards)
    models["make_deck"] = replace(models["make_deck"], run=rules.deck)
    models["shuffle_deck"] = _Shuffle(**vars(models["shuffle_deck"]))
    if rules.deal is Deal.EITHER:
        models["deal_cards"] = _EitherDeal(**vars(models["deal_cards"]))
    if rules.removed != STANDARD.removed:
        code = _MAKE_DECK.format(removed=ascii(rules.removed)[1:-1])
        models["make_deck"] = replace(models["make_deck"], write=lambda: edition.renamed(code))
    if rules.first is First.ROBOT:
        models["play"] = Model(
            "play",
            edition.headers["play"],
            old_maid.play,
            lambda: edition.renamed(OPENING + _ROBOT_FIRST),
        )
    return models
