"""What Human types during a check.

A play may ask questions of its own: a name, "Ready?", a menu. Their words are never read. If a
game goes wrong, other replies are tried, and the one with which it gets furthest is kept.
"""

import random
from collections.abc import Collection, Iterator

from cardlab.assignments.old_maid.referee.game import Game, Helper, Question, Replies, Reply, Typist
from cardlab.checking.runner import Runner

_MOST_CHOICES = 100  # a game that lasts longer is judged only that far
_MOST_OTHER_ANSWERS = 40  # between two choices
_LONGEST_MENU = 5
_USUAL_REPLIES = ("y", "n", "yes", "no", "o", "oui", "non", "1", "2", "0", "Human")
_MOST_WORDS = 20


def typist(seed: int, choices: int = _MOST_CHOICES) -> Typist:
    """Return a Human who chooses at random, so many times, and stops once a rule is broken."""
    chance = random.Random(seed)

    def answer(game: Game) -> str | None:
        if game.violation or game.since_choice > _MOST_OTHER_ANSWERS:
            return None
        if game.is_choice and game.referee and game.referee.choices >= choices:
            return None
        if game.question and game.question in game.replies:
            return game.replies[game.question].text
        if not game.is_choice:
            return ""
        return str(chance.randint(1, game.n)) if type(game.n) is int and game.n > 0 else None

    return answer


def played(runner: Runner, seed: int, replies: Replies) -> Game:
    return Game(runner, seed, replies, typist(seed)).play()


def best_game(runner: Runner, seed: int, replies: Replies, tried: set[Question]) -> Game:
    """Return a game with the replies that get it furthest.

    Other replies are tried only at questions that are not yet in `tried`, and these are added.
    """
    game = played(runner, seed, replies)
    while not game.winner and (question := _suspect(game, tried)):
        tried.add(question)
        for reply in _other_replies(runner, question, game.asked[question]):
            other = played(runner, seed, {**game.replies, question: reply})
            if question.helper is None or _is_a_menu(question, other, game):
                game = max(game, other, key=_progress)
            if game.winner:
                break
    return game


def _suspect(game: Game, tried: Collection[Question]) -> Question | None:
    """Return the latest question that may have needed another reply."""
    for question, n in reversed(game.asked.items()):
        is_menu = type(n) is int and 2 <= n <= _LONGEST_MENU
        if question not in tried and (is_menu or question.helper is None):
            return question
    return None


def _is_a_menu(question: Question, with_reply: Game, without: Game) -> bool:
    """Return whether a fixed reply shows that this call of get_valid_input chooses no card."""
    further = with_reply.winner or _choices(with_reply) > _choices(without)
    return bool(further and _choices(with_reply) > 0 and with_reply.asked.get(question))


def _choices(game: Game) -> int:
    return game.referee.choices if game.referee else -1


def _other_replies(runner: Runner, question: Question, n: object) -> Iterator[Reply]:
    if type(n) is int and question.helper is Helper.ASK:
        yield from (Reply(str(number)) for number in range(1, n + 1))
        return
    if runner.exercise.helper(Helper.ASK).header.name not in runner.program.names:
        yield Reply("1", chooses=True)
    # A reply that the code waits for is written in it.
    words = sorted(filter(str.isalnum, runner.program.texts), key=lambda text: (len(text), text))
    yield from map(Reply, dict.fromkeys([*_USUAL_REPLIES, *words[:_MOST_WORDS]]))


def _progress(game: Game) -> tuple[bool, int, int, bool, bool]:
    reached = len(game.called) + len(game.asked)
    return bool(game.winner), _choices(game), reached, not game.problem, not game.waiting
