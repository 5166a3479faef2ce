"""The known ways of playing twenty-one wrongly, each as the engine with one thing altered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from cardlab.assignments.twenty_one.engine import DEALER_CARDS, Box, Engine, Question, engine_for
from cardlab.assignments.twenty_one.moves import moves
from cardlab.assignments.twenty_one.rules import STANDARD, Dealer, Result, Rules, Side
from cardlab.assignments.twenty_one.wording import rule_number
from cardlab.checking.faults import Mistake
from cardlab.running.source import Function
from cardlab.twenty_one import Card

_CASINO_DEALER_STANDS_ON = 17
_LESSON_ON_THE_RULES = "04_playing_twenty_one.ipynb"


class WrongPlay(NamedTuple):
    mistake: Mistake
    shows_when: str  # what a deck needs to catch it


class Catch(NamedTuple):
    title: str
    caught: bool
    shows_when: str


def caught_by(decks: Sequence[Sequence[Card]], rules: Rules = STANDARD) -> list[Catch]:
    """Return each wrong play, and whether it fails on one of the decks.

    Raises CardlabError if a deck is too short for a game.
    """
    games = [(deck, engine_for(rules).play(deck)) for deck in decks if moves(deck, rules)]

    def fails(play: Function) -> bool:
        try:
            return any(play(deck) != result for deck, result in games)
        except IndexError:
            return True

    return [
        Catch(mistake.title[0].upper() + mistake.title[1:-1], fails(mistake.like[0]), shows_when)
        for mistake, shows_when in wrong_plays(rules)
    ]


@cache
def wrong_plays(rules: Rules) -> list[WrongPlay]:
    return [*_of_drawing(rules), *_of_ending(rules)]


def _wrong(
    title: str, question: str, shows_when: str, *engines: Engine, lesson: str = _LESSON_ON_THE_RULES
) -> WrongPlay:
    """A mistake in the shape of the loop has no lesson of its own, and so gets that of play."""
    return WrongPlay(Mistake(title, question, [each.play for each in engines], lesson), shows_when)


def _of_drawing(rules: Rules) -> Iterator[WrongPlay]:
    right, stand_on, in_turn = engine_for(rules), rules.stand_on, rules.dealer is Dealer.IN_TURN
    dealers_turn, again = right.wiring[Box.PLAYER_UNDER, False], (Box.PLAYER_BUST, False)
    draws_twice = f"the player is still under {stand_on} after a third card"
    if in_turn:
        yield _wrong(
            "the player finishes drawing before the dealer draws.",
            "After the player's third card, which rule comes next? Does your code go there?",
            draws_twice,
            right.rewired({again: Box.PLAYER_UNDER}),
            lesson="",
        )
    yield _wrong(
        "the player draws at most once.",
        f"Rule {6 if in_turn else 3} can send the game back to rule 2. What in your code goes "
        "back, and does anything end the function before it can?",
        f"{draws_twice}, and the game goes on",
        right.rewired({(Box.ANYONE_DUE, True): Box.PLAYER_HIGHER, again: dealers_turn}),
        lesson="",
    )
    yield _wrong(
        "the first four cards are dealt two at a time.",
        "Who gets the second card of the deck, by rule 1?",
        "the second and third cards differ",
        right.opening(Side.PLAYER, Side.PLAYER, Side.DEALER, Side.DEALER),
    )
    yield _wrong(
        "the dealer is dealt to first.",
        "Who gets the first and the third card, by rule 1?",
        "the two hands differ",
        right.opening(Side.DEALER, Side.PLAYER, Side.DEALER, Side.PLAYER),
    )
    later = engine_for(replace(rules, stand_on=stand_on + 1)).questions
    yield _wrong(
        f"the player draws on exactly {stand_on}.",
        f'Rule 2 says "less than {stand_on}". Is {stand_on} less than {stand_on}?',
        f"the player stands on exactly {stand_on}",
        right.asking(later),
        right.asking({Box.PLAYER_UNDER: later[Box.PLAYER_UNDER]}),
    )
    if not in_turn:
        return
    # As most write it: one while loop, whose condition is asked first.
    looped = right.rewired({(Box.DEAL_FOUR, None): Box.ANYONE_DUE})
    yield _wrong(
        "the dealer only draws if the player does.",
        'Rule 6 joins its two conditions with "or". What happens in your code when the '
        f"player starts with {stand_on} or more?",
        f"the player's first two cards make {stand_on} or more",
        looped.asking({Box.ANYONE_DUE: right.questions[Box.PLAYER_UNDER]}),
        looped.asking(
            {Box.ANYONE_DUE: lambda now: now.player < stand_on and now.dealer_cards < DEALER_CARDS}
        ),
        lesson="",
    )

    def dealer_stands_on(score: int) -> Engine:
        return right.asking(
            {
                Box.DEALER_DUE: lambda now: now.dealer < score,
                Box.ANYONE_DUE: lambda now: now.player < stand_on or now.dealer < score,
            }
        )

    yield _wrong(
        "the dealer draws by score, as in a casino.",
        "Does rule 4 look at the dealer's score, or at something else?",
        f"the dealer has {_CASINO_DEALER_STANDS_ON} or more with two cards, or less with three",
        dealer_stands_on(_CASINO_DEALER_STANDS_ON),
        dealer_stands_on(stand_on),
    )


def _of_ending(rules: Rules) -> Iterator[WrongPlay]:
    right, limit, last = engine_for(rules), rules.limit, rule_number(rules, Box.PLAYER_HIGHER)
    yield _wrong(
        f"a tie goes to the {rules.ties.other}.",
        f"Read rule {last} again. Who wins when the two scores are equal?",
        "the game ends in a tie",
        engine_for(replace(rules, ties=rules.ties.other)),
    )
    player: dict[Box, Question] = {Box.PLAYER_BUST: lambda now: now.player >= limit}
    dealer: dict[Box, Question] = {Box.DEALER_BUST: lambda now: now.dealer >= limit}
    yield _wrong(
        f"exactly {limit} counts as over {limit}.",
        f"Only a hand that is over {limit} loses at once. Is {limit} over {limit}?",
        f"a card that is drawn after the first four makes exactly {limit}, and that hand "
        "should not lose immediately",
        *map(right.asking, (player | dealer, player, dealer)),
    )
    unchecked = right.asking({Box.PLAYER_BUST: lambda now: False})
    higher = right.questions[Box.PLAYER_HIGHER]
    yield _wrong(
        f"the game goes on when the player is over {limit}.",
        "By rule 3, what happens directly after the player's card?",
        f"the player goes over {limit}",
        unchecked,
        unchecked.asking(
            {
                Box.DEALER_BUST: lambda now: now.dealer > limit >= now.player,
                Box.PLAYER_HIGHER: lambda now: now.player <= limit and higher(now),
            }
        ),
    )
    yield _wrong(
        f"the dealer can win with more than {limit}.",
        "By rule 5, what happens directly after the dealer's card?",
        f"the dealer goes over {limit}",
        right.asking({Box.DEALER_BUST: lambda now: False}),
    )

    def players_first(deck: list[Card]) -> list[Any]:
        winner, first, second = right.play(deck) or []
        return [winner, second, first] if winner == Side.DEALER else [winner, first, second]

    question = "Whose hand is the second item: always the same person's, or the winner's?"
    if rules.result is Result.SCORES:
        question = "Whose score is the second item: the winner's, or always the same person's?"
    mistake = Mistake(
        f"the {rules.result} are returned in the wrong order.",
        question,
        [players_first],
    )
    yield WrongPlay(mistake, "the dealer wins")
