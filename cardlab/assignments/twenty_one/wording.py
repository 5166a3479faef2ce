"""The rules of twenty-one as numbered sentences, and which box belongs to which."""

from cardlab.assignments.twenty_one.engine import DEALER_CARDS, Box
from cardlab.assignments.twenty_one.rules import Dealer, Rules, Side

_NUMBERS = {
    Box.START: 1,
    Box.DEAL_FOUR: 1,
    Box.PLAYER_UNDER: 2,
    Box.DEAL_PLAYER: 2,
    Box.PLAYER_BUST: 3,
    Box.DEALER_DUE: 4,
    Box.DEAL_DEALER: 4,
    Box.DEALER_BUST: 5,
    Box.ANYONE_DUE: 6,
}


def rule_number(rules: Rules, box: Box) -> int:
    """Return the rule that a box belongs to. Comparing the scores is the last."""
    return _NUMBERS.get(box, 7 if rules.dealer is Dealer.IN_TURN else 6)


def numbered_rules(rules: Rules) -> list[str]:
    """Return the rules of play, in order."""
    under = f"the player's score is less than {rules.stand_on}"
    short = f"the dealer has fewer than {DEALER_CARDS} cards"
    player_bust = f"If the player is now over {rules.limit}, the dealer wins and the game ends."
    dealer_bust = f"If the dealer is now over {rules.limit}, the player wins and the game ends."
    player_done = f"{player_bust} If not, go back to rule 2."
    middle = {
        Dealer.IN_TURN: [
            player_bust,
            f"If {short}, deal the dealer a card. If not, go to rule 6.",
            dealer_bust,
            f"If {under}, or {short}, go back to rule 2.",
        ],
        Dealer.LAST: [player_done, "Deal the dealer one card, whatever the score.", dealer_bust],
        Dealer.WHILE_BEHIND: [
            player_done,
            "If the dealer's score is lower than the player's, deal the dealer a card. "
            "If not, go to rule 6.",
            f"{dealer_bust} If not, go back to rule 4.",
        ],
    }
    higher = "higher than" if rules.ties is Side.DEALER else "at least as high as"
    return [
        "Deal four cards in turn: player, dealer, player, dealer.",
        f"If {under}, deal the player a card. If not, go to rule 4.",
        *middle[rules.dealer],
        f"The player wins if their score is {higher} the dealer's. If not, the dealer wins.",
    ]


def rules_in_words(rules: Rules) -> list[str]:
    """Return all that a learner needs to know, a paragraph at a time."""
    scoring = (
        "A number card is worth its number, and a jack, queen or king is worth 10. An ace is "
        f"worth 11 if that keeps the hand at {rules.limit} or less, and otherwise 1."
    )
    words = [scoring, *(f"{n}. {rule}" for n, rule in enumerate(numbered_rules(rules), 1))]
    words.append(rules.result_in_words)
    if rules.score([["", 10], ["", 10]]) > rules.limit:
        words.append(f"A deck that puts a hand over {rules.limit} by rule 1 alone is never tried.")
    return words
