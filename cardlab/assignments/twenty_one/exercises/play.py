"""Twenty-one's play."""

from collections.abc import Iterator, Sequence
from functools import cache

from cardlab.assignments.twenty_one import cases as games
from cardlab.assignments.twenty_one.cases import Game
from cardlab.assignments.twenty_one.rules import EXAMPLE_DECKS, PLAY_STEPS, is_result, played
from cardlab.checking import common_mistakes as common
from cardlab.checking.exercise import (
    Attempt,
    Examiner,
    Exercise,
    Fault,
    Groups,
    Mistake,
    as_named_in,
    edited,
    no_result,
    noise,
    same,
    stopped,
    wrong_type,
)
from cardlab.checking.paths import marked_chart
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.program import Program
from cardlab.running.source import Function
from cardlab.twenty_one import Card, deal_card, play, score_hand

_HELPERS: dict[str, Function] = {"deal_card": deal_card, "score_hand": score_hand}


@cache
def _groups() -> Groups:
    classes = games.ending_classes()
    return {
        "the handout's example games": sorted(map(games.game_of, EXAMPLE_DECKS), key=_used),
        "the player scores higher": classes["player_higher"],
        "the dealer scores higher": classes["dealer_higher"],
        "a tie": classes["tie"],
        "the player goes over 21": classes["player_busts"],
        "the dealer goes over 21": classes["dealer_busts"],
        "whole shuffled decks": games.shuffled_games(100),
    }


def _used(game: Game) -> int:
    return game.used


def _result_rows(whose: str, result: object) -> list[Row]:
    if not is_result(result):
        return [value_row(f"{whose} result", result)]
    assert isinstance(result, Sequence)
    hands = [cards_row("… winner's hand", result[1]), cards_row("… loser's hand", result[2])]
    return [value_row(f"{whose} winner", result[0]), *hands]


class _Examiner(Examiner):
    def __init__(self, function: Function, own_helpers: bool = False) -> None:
        self._function, self._own_helpers = function, own_helpers
        self._helpers = as_named_in(function, _HELPERS)
        if own_helpers:
            self.program = Program(function)
        else:
            self.program = Program(function, self._helpers, steps=PLAY_STEPS)

    def groups(self, thorough: bool) -> Groups:
        every = {"every ending that a game can have": games.all_endings()} if thorough else {}
        return {**_groups(), **every}

    def all_right(self, cases: Sequence[Game]) -> bool:
        outcome = self.program.call_each(list(map(list.copy, case.deck)) for case in cases)
        right = same(outcome.value, [case.result for case in cases])
        return right and not (outcome.problem or outcome.written)

    def _attempt(self, case: Game) -> Attempt:
        outcome = self.program.call(list(map(list.copy, case.deck)))
        value = outcome.value
        if value == case.result and not outcome.written:
            return Attempt(value, (), outcome)
        expected = _result_rows("Expected", case.result)
        if outcome.problem:
            return stopped(outcome, *expected)
        if value is None:
            return no_result(outcome, *expected)
        faults = list(noise(outcome))
        if isinstance(value, tuple):
            faults.append(wrong_type(value, "a list"))
            value = list(value)
        if value != case.result:
            winner, first, second = case.result
            signs = ["hands swapped"] * (value == [winner, second, first])
            faults.append(Fault("", expected + _result_rows("Your", outcome.value), signs))
        return Attempt(value, faults, outcome)

    def overall(self) -> Iterator[Fault]:
        if self._own_helpers:
            return
        called = set()

        def watched(name: str) -> Function:
            def helper(*args: object, **named: object) -> object:
                called.add(name)
                return self._helpers[name](*args, **named)

            return helper

        with Program(self._function, {name: watched(name) for name in _HELPERS}) as program:
            for game in _groups()["whole shuffled decks"]:
                program.call(list(map(list.copy, game.deck)))
        if unused := [name for name in _HELPERS if name not in called]:
            says = f"It never calls {' or '.join(unused)}. The handout asks it to use both helpers."
            yield Fault(says, signs=["helpers"], kind="contract")

    def explained(self, case: Game, fault: Fault) -> str:
        rule = played(self._function, case.deck, self._own_helpers).fault
        if not fault.says:
            return rule or "It does not give the same result each time that it gets this deck."
        return f"{rule}\n{fault.says}" if rule.startswith("Rule") else fault.says

    def given(self, case: Game) -> tuple[Sequence[Row], str]:
        deck = self._trimmed(case)
        return [cards_row("Deck", deck)], f"play({deck})"

    def _trimmed(self, case: Game) -> list[Card]:
        """Return the deck without the cards at its end that make no difference."""
        whole = self.attempt(case)
        problem = whole.outcome.problem
        for size in range(case.used, len(case.deck)):
            short = self.attempt(case._replace(deck=case.deck[:size]))
            if same(short.behaviour, whole.behaviour) and short.outcome.problem == problem:
                return case.deck[:size]
        return case.deck

    def size(self, case: Game) -> int:
        return case.used

    def chart(self, case: Game) -> str:
        return marked_chart(self._function, [list(map(list.copy, case.deck))], self._helpers)


_LOOP = "while score_hand(player_hand) < 15 or len(dealer_hand) < 3:"
_PLAYER_DRAWS, _DEALER_DRAWS = "if score_hand(player_hand) < 15:", "if len(dealer_hand) < 3:"
_PLAYER_BUSTS, _DEALER_BUSTS = "score_hand(player_hand) > 21", "score_hand(dealer_hand) > 21"
_DEALER_WINS = 'return ["dealer", dealer_hand, player_hand]'
_PLAYER_WINS = 'return ["player", player_hand, dealer_hand]'


def _opening(*hands: str) -> str:
    return "".join(f"    deal_card(shuffled_deck, {who}_hand)\n" for who in hands)


def _dealt(*hands: str) -> str:
    return edited(play, (_opening("player", "dealer") * 2, _opening(*hands)))


def _dealer_stops_at(score: int) -> str:
    return edited(play, ("len(dealer_hand) < 3", f"score_hand(dealer_hand) < {score}"))


# The mistakes that give a wrong result. Lesson 06's game asks for decks that catch them.
WRONG_GAMES = [
    Mistake(
        "the player finishes drawing before the dealer draws.",
        "After the player's third card, which rule comes next? Does your code go there?",
        [edited(play, (_PLAYER_DRAWS, "while score_hand(player_hand) < 15:"))],
    ),
    Mistake(
        "the player draws at most once.",
        "Rule 6 can send the game back to rule 2. What in your code goes back, and does "
        "anything end the function before it can?",
        [edited(play, (_LOOP, "if True:"))],
    ),
    Mistake(
        "the opening cards are dealt two at a time.",
        "Who gets the second card of the deck, by rule 1?",
        [_dealt("player", "player", "dealer", "dealer")],
    ),
    Mistake(
        "the dealer is dealt to first.",
        "Who gets the first and the third card, by rule 1?",
        [_dealt("dealer", "player", "dealer", "player")],
    ),
    Mistake(
        "the player draws on exactly 15.",
        'Rule 2 says "less than 15". Is 15 less than 15?',
        [
            edited(play, ("< 15", "<= 15")),
            edited(play, (_PLAYER_DRAWS, _PLAYER_DRAWS.replace("<", "<="))),
        ],
    ),
    Mistake(
        "a tie goes to the player.",
        "Read rule 7 again. Who wins when the player's score is not greater?",
        [edited(play, ("> score_hand(dealer_hand)", ">= score_hand(dealer_hand)"))],
    ),
    Mistake(
        "exactly 21 counts as over 21.",
        'The rules say "exceeds 21". Does 21 exceed 21?',
        [
            edited(play, ("> 21", ">= 21")),
            edited(play, (_PLAYER_BUSTS, _PLAYER_BUSTS.replace(">", ">="))),
            edited(play, (_DEALER_BUSTS, _DEALER_BUSTS.replace(">", ">="))),
        ],
    ),
    Mistake(
        "the game goes on when the player is over 21.",
        "By rule 3, what happens straight after the player's card?",
        [
            edited(play, (_PLAYER_BUSTS, "False")),
            edited(
                play,
                (_PLAYER_BUSTS, "False"),
                (_DEALER_BUSTS, f"{_DEALER_BUSTS} >= score_hand(player_hand)"),
                ("if score_hand(player_hand) > s", "if 21 >= score_hand(player_hand) > s"),
            ),
        ],
    ),
    Mistake(
        "the dealer can win with more than 21.",
        "By rule 5, what happens straight after the dealer's card?",
        [edited(play, (_DEALER_BUSTS, "False"))],
    ),
    Mistake(
        "the dealer only draws if the player does.",
        'Rule 6 joins its two conditions with "or". What happens in your code when the '
        "player starts with 15 or more?",
        [
            edited(play, (_LOOP, "while score_hand(player_hand) < 15:")),
            edited(play, ("15 or len", "15 and len")),
        ],
    ),
    Mistake(
        "the dealer draws by score, as in a casino.",
        "Does rule 4 look at the dealer's score, or at something else?",
        [_dealer_stops_at(17), _dealer_stops_at(15)],
    ),
    Mistake(
        "the hands come back in the wrong order.",
        "Whose hand is the second item of the result: always the same person's, or the winner's?",
        [
            edited(play, (_DEALER_WINS, 'return ["dealer", player_hand, dealer_hand]')),
            edited(play, (_PLAYER_WINS, 'return ["player", dealer_hand, player_hand]')),
        ],
        "hands swapped",
    ),
]

EXERCISE = Exercise(
    play,
    "04_playing_twenty_one.ipynb",
    '''def play(shuffled_deck):
    """Play one game by the seven rules. Return [winner, winner_hand, loser_hand]."""
    player_hand = []
    dealer_hand = []
    # Your code here
''',
    _Examiner,
    "returns a list, prints nothing and calls both helpers",
    hints=[
        "Write one rule at a time. Start with rule 1, which is four calls of deal_card, and "
        "rule 7, which compares the scores and returns.",
        "Rules 2 and 4 are each an if. Rules 3 and 5 end the game at once, and so does return.",
        "Rule 6 says 'go back', so rules 2 to 5 sit inside a loop. Its sentence is the loop's "
        "condition.",
        "Use one loop, not one for each person: each time round, the player may get one card, "
        "and then the dealer may get one. Work out a score afresh after every card.",
    ],
    mistakes=[
        common.print_for_return(
            edited(
                play,
                (_DEALER_WINS, "print('dealer'); return"),
                (_PLAYER_WINS, "print('player'); return"),
            )
        ),
        common.no_return(edited(play, (f"wins\n    {_DEALER_WINS}", "wins"))),
        *WRONG_GAMES,
        Mistake(
            "the result is not a list.",
            "Which brackets make a list? Commas alone, or round brackets, make a tuple.",
            [edited(play, (_DEALER_WINS, 'return "dealer", dealer_hand, player_hand'))],
            "type",
        ),
        Mistake(
            "a helper's work is done again inside play.",
            "You have already written a function for that job. Where could you call it?",
            [
                edited(
                    play,
                    ("deal_card(shuffled_deck, player_hand)", "player_hand += [take(0)]"),
                    ("deal_card(shuffled_deck, dealer_hand)", "dealer_hand += [take(0)]"),
                    ("dealer_hand = []", "dealer_hand = []; take = shuffled_deck.pop"),
                )
            ],
            "helpers",
        ),
        common.print_left_in(edited(play, ("dealer_hand = []", "dealer_hand = []; print(1)"))),
        common.remembers("dealer_hand = []\n" + edited(play, ("dealer_hand = []", "pass"))),
    ],
    helpers=tuple(_HELPERS),
)
