"""Whether the last words of a game say who won.

Only plain statements in English or French are read, such as "You win" or "Robot a gagné". Robot
is the one who speaks, as in the given opening. Other words prove nothing, unless they are the
same whoever wins.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, normalize

from cardlab.assignments.old_maid.referee.game import Game
from cardlab.assignments.old_maid.referee.screen import CARD, form_of, plain
from cardlab.assignments.old_maid.referee.violations import Wrong
from cardlab.assignments.old_maid.rules import Who

_HUMAN = "human|humain|player|user|joueur"
_ROBOT = "robot|computer|dealer|cpu|bot|ordinateur|ordi|donneur"
_ME, _YOU = "i|me|je|j|moi", "you|u|vous|tu|toi"
_WHO = rf"(?:the |le |l')?(?P<who>{_HUMAN}|{_ROBOT}|{_ME}|{_YOU})"
_SPEAKER = re.compile(rf"\W*(?:(?P<human>{_HUMAN}|you)|{_ROBOT})(?: says| dit)?\s*[:>\]]")
# What may stand between who it is and the verb: "You, Human, have finally won".
_BETWEEN = (
    r"(?:,? \(?(?:the |le |l')?(?:human|humain|robot)\)?,?)?"
    r"(?:'ve|'re|'m|'ai|'s| have| has| are| am| is| just| now| finally| therefore| avez| as| a| ai"
    r"| etes| es| est| suis| donc| [^.!,:]* (?:and|et)(?= ))*"
)
# What may follow the verb. "You lose your last card" and "Robot wins: 0" announce nothing.
_AFTER = (
    r"(?: (?:the|this|la|le|cette|ce) (?:game|match|time|one|partie|jeu|fois))?"
    r"(?= *(?:$|[^\w\s?:=']|==)|\s+(?:because|since|as|with|and|against|in|after|at|so|but|car|et"
    rf"|en|contre|avec|{_HUMAN}|{_ROBOT}|congrat\w+)\b| *:\D*$)"
)
_OLD_MAID = "(?:the |le |la )?(?:old maid|pouilleux|vieille fille)"
_WINS = (
    r"wins?|won|victorious|(?:the )?(?:winner|champion)|(?:beats?|beaten|defeated) (?:me|you)"
    r"|gagn(?:e|es|ez|er)|(?:le |la )?(?:gagnante?|vainqueur)"
)
_LOSES = (
    rf"loo?ses?|lost|(?:the |a )?loo?ser|(?:(?:stuck|left) with |holds? )?{_OLD_MAID}"
    r"|perd(?:u|s|ez)?|(?:le |la )?perdante?"
)
_IS = r"(?: of (?:the|this) game)?(?: is| est| goes to| for| pour| de| du| ?:)[ .:-]*"
_CLAIMS = [
    (re.compile(pattern), wins)
    for wins, verbs, nouns in (
        (True, _WINS, "winner|victory|gagnante?|vainqueur|victoire"),
        (False, _LOSES, "loo?ser|perdante?"),
    )
    for pattern in (
        rf"\b{_WHO}{_BETWEEN} (?:{verbs}){_AFTER}",
        rf"\b(?:{nouns}){_IS}{_WHO}{_AFTER}",
    )
]
# After one of these, the rest of a sentence or of a clause may not mean what it says.
_SUPPOSING = re.compile(r"\b(?:if|when|whoever|until|unless|maybe|perhaps|next|si|quand)\b[^.!]*$")
_HEDGING = re.compile(
    r"(?:\b(?:hope|wish|let|will|would|can|could|may|did|thought|think|almost|nearly|not|never"
    r"|espere|pas|presque)|n't)\b(?:(?! so )[^.!,])*$"
)


@lru_cache(maxsize=256)
def named_winners(text: str) -> frozenset[Who]:
    """Return those whom text plainly names as the winner.

    >>> [sorted(named_winners(t)) for t in ('You lost your last card. You win!', 'Voitit!')]
    [[<Who.HUMAN: 'Human'>], []]
    """
    text = "".join(sign for sign in normalize("NFKD", text.lower()) if not combining(sign))
    text = re.sub(r"(?<=:)\s*\n(?=\W*\w+\W*$)", " ", text)  # "The winner is:", and a name below
    lines = (" ".join(line.split()) for line in text.replace("’", "'").split("\n"))
    return frozenset(who for line in lines for who in _claims(line))


def _claims(line: str) -> Iterator[Who]:
    speaker = _SPEAKER.match(line)
    for pattern, wins in _CLAIMS:
        for claim in pattern.finditer(line):
            name, so_far = claim["who"], line[: claim.end()]
            who = Who.HUMAN if name in f"{_HUMAN}|{_YOU}".split("|") else Who.ROBOT
            if speaker and speaker["human"]:
                if name in _YOU.split("|"):
                    continue  # "Human: you win" may be said by Human, or to Human
                who = Who.HUMAN if name in _ME.split("|") else who
            if not (_SUPPOSING.search(so_far) or _HEDGING.search(so_far)):
                yield who if wins else who.other


class Ending(NamedTuple):
    """The last words of a game that kept to the rules."""

    seed: int
    winner: Who
    words: str  # from the first line that is never printed in the middle of a game
    named: frozenset[Who]

    @property
    def gist(self) -> str:
        return CARD.sub("", self.words)


def endings_of(games: Sequence[Game]) -> list[Ending]:
    """Return the ending of each game. Each must have a winner."""
    text = "\n".join("".join(game.outcome.written[: game.chosen_at]) for game in games)
    # Without their cards most lines repeat, which saves time.
    routine = set(map(form_of, {"", *CARD.sub("", plain(text)).split("\n")}))
    return [_ending_of(game, routine) for game in games]


def _ending_of(game: Game, routine: set[str]) -> Ending:
    assert game.winner and game.view
    lines = [line.strip() for line in game.view.screen.text.split("\n") if line.strip()]
    while lines and form_of(lines[0]) in routine:
        del lines[0]
    words = "\n".join(lines)
    return Ending(game.seed, game.winner, words, named_winners(CARD.sub("2♠", words)))


def wrong_with(ending: Ending, endings: Sequence[Ending]) -> Wrong | None:
    """Return what is certainly wrong with one ending among others."""
    if ending.named == {ending.winner}:
        return None
    if ending.named == {ending.winner.other}:
        return Wrong.WINNER
    rivals = {each.gist for each in endings if each.winner is not ending.winner}
    lines = set(ending.gist.splitlines())
    if ending.named and any(set() < set(rival.splitlines()) < lines for rival in rivals):
        return Wrong.NO_WINNER  # it prints both endings
    return Wrong.NO_WINNER if not ending.words or ending.gist in rivals else None


def is_unclear(endings: Sequence[Ending]) -> bool:
    """Return whether a person must read endings that are not certainly wrong.

    Once one winner is always named, the other's different ending cannot be taken for it.
    """
    unnamed = {each.winner for each in endings if not each.named}
    return any(len(each.named) > 1 for each in endings) or unnamed == {e.winner for e in endings}
