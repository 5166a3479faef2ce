"""Reading who won from the last words of a game of Old Maid."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardlab.assignments.old_maid.rules import Who
from cardlab.assignments.old_maid.screen import CARD, form_of, plain

_NAMED = {
    Who.HUMAN: r"(?:the |l')?(?:human|humain|humano|player|user|joueur)",
    Who.ROBOT: r"(?:the |le |l'|el )?(?:robot|computer|dealer|cpu|bot|ordinateur|ordi|donneur)",
}
_SPEAKER, _LISTENER = "i me je j moi yo ich".split(), "you u vous tu toi du".split()
_ANYONE = rf"(?P<who>{'|'.join([*_NAMED.values(), *_SPEAKER, *_LISTENER])})"
_PREFIX = re.compile(rf"^\W*(?P<who>{'|'.join(_NAMED.values())}|you)(?: says| dit)?\s*[:>\]]+")
_FILLER = (
    r"(?:,? \(?(?:the |le )?(?:human|humain|robot)\)?,?)?"
    r"(?:'ve|'re|'m|'ai|'s|:| have| has| are| am| is| just| now| finally| really| also| therefore"
    r"| avez| as| a| ai| etes| es| est| suis| donc| bien| hast| habe| hat| ha| qui| who"
    r"| [^.!,:\n]* and(?= wins?| loses?| won| lost))*"
    r"(?P<no> did not| didn't| do not| don't| does not| doesn't| not| haven't"
    r"| n'avez pas| n'ai pas)?"
)
# "You lose your last card", "you win next time" and "Robot wins: 0" announce nothing.
_NO_MORE = (
    r"(?! (?:next|if|when|by (?!a )|your|my|its|his|her|an?|one|all|cards?|votre|ma|une?|vos|mes"
    r"|si|(?:the|this|that|la|le|cette|ce) (?!game|match|time|one|partie|jeu|fois))\b)"
    r"(?![\w']| ?\?|[ :=]*(?:\d|[jqka][♠♡♢♣]|true|false))"
)
_OLD_MAID = r"(?:the |le |la )?(?:old maid|pouilleux|vieille fille)"
_WINS = (
    r"wins?|won|victorious|triumph(?:s|ed)?|prevails?|(?:the |our )?(?:winner|champion|victor)"
    r"|(?:beats?|beaten|defeat(?:s|ed)) (?:me|you|the \w+|human|robot)"
    r"|gagn(?:e|es|ez|er|ee)|remportez?(?= la (?:partie|victoire))"
    r"|(?:le |la )?(?:gagnante?|vainqueur)"
    r"|gewonnen|gewinns?t|ganado|gan[aoe]s?"
)
_LOSES = (
    rf"loo?ses?|lost|(?:the |a )?loo?ser|(?:been )?(?:beaten|defeated)"
    rf"|(?:(?:stuck|left|ends? up|ended up) with |holds? |holding |keeps? )?{_OLD_MAID}"
    r"|perd(?:u|s|ez)?|(?:le |la )?perdante?|verloren|perdido|pierdes?"
)
_IS = (
    r"(?: of (?:the|this) game| de la partie)?"
    r"(?: is| est| goes to| to| for| pour| de| du| a|:| -+| =)[ .:>-]*"
)
_CLAIMS = [
    (re.compile(pattern), wins)
    for wins, verbs, nouns in (
        (True, _WINS, "winner|champion|victory|win|gagnante?|vainqueur|victoire"),
        (False, _LOSES, "loo?ser|defeat|perdante?|defaite"),
    )
    for pattern in (
        rf"\b{_ANYONE}{_FILLER} (?:{verbs}){_NO_MORE}",
        rf"\b(?:{nouns}){_IS}{_ANYONE}\b(?! (?:have|has|had|are|is|am)\b)(?P<no>)",
    )
]
_SUPPOSING = re.compile(
    r"\b(?:if|when|whether|maybe|perhaps|hope|wish|until|unless|let|will|can|could|may|did|"
    r"thought|think|time|si|quand|espere)\W*$"
)
_MOODS = {
    Who.HUMAN: re.compile(
        r"congrat|felicitation|bravo|well done|well played|good job|hoo?ray|hurra|bien joue"
        r"|^\W*(?:victory|victoire|winner|gagne|win)\W*$|\b(?:has|hast) (?:ganado|gewonnen)",
        re.M,
    ),
    Who.ROBOT: re.compile(
        r"sorry|better luck|bad luck|too bad|unlucky|tough luck|dommage|desole|tant pis"
        r"|^\W*(?:defeat|defaite|loo?ser|perdu|loss)\W*$|\b(?:has|hast) (?:perdido|verloren)",
        re.M,
    ),
}
_OUT = re.compile(
    rf"(?<![:>\]] )\b{_ANYONE} (?:ha(?:s|ve) no (?:more )?|(?:ran|is|are|am) out of )cards"
)
_TO_ROBOT = re.compile(
    rf"(?:congrat\w*|bravo|done|sorry|luck)\W+(?:to |a |au )?(?:{_NAMED[Who.ROBOT]}|me|moi)\b"
)
_BROKEN_LINE = re.compile(r"(?<=[:.])\n(?=\W*\w+\W*$)")  # "The winner is:", and "Robot" below
_NAMES = {who: re.compile(name) for who, name in _NAMED.items()}
_LAST_LINES = 8


class Closing(NamedTuple):
    """The end of one game that kept to the rules."""

    seed: int
    winner: Who
    routine: frozenset[str]  # the forms of the lines that were printed up to Human's last choice
    lines: Sequence[str]  # those that were printed after it

    @classmethod
    def of(cls, seed: int, winner: Who, before: str, after: str) -> "Closing":
        lines = [line.strip() for line in after.split("\n") if line.strip()]
        routine = set(CARD.sub(" ", before).split("\n"))  # without their cards, most lines repeat
        return cls(seed, winner, frozenset(map(form_of, routine)), lines)

    def words(self, routine: frozenset[str] = frozenset()) -> str:
        """Return the last lines, but for those that are printed in the middle of a game too."""
        forms = ((line, form_of(line)) for line in self.lines[-_LAST_LINES * 2 :])
        own = [line for line, form in forms if form not in routine and form not in self.routine]
        return "\n".join(own[-_LAST_LINES:])


@lru_cache(maxsize=256)
def said_to_win(text: str) -> frozenset[Who]:
    """Return those whom plain English or French words name as the winner.

    >>> [sorted(said_to_win(t)) for t in ('You lost your last card. You win!', 'Voitit!')]
    [[<Who.HUMAN: 'Human'>], []]
    """
    text = _BROKEN_LINE.sub(" ", plain(text).lower())
    return frozenset(who for line in text.split("\n") for who in _claims(" ".join(line.split())))


def _claims(line: str) -> Iterator[Who]:
    prefix = _PREFIX.match(line)
    speaker = _meant(prefix["who"], Who.ROBOT) if prefix else Who.ROBOT
    for pattern, wins in _CLAIMS:
        for claim in pattern.finditer(line):
            if _SUPPOSING.search(line[: claim.start()].removesuffix("this time ")):
                continue
            spoken = bool(prefix and claim.start() >= prefix.end())
            if spoken and speaker is Who.HUMAN and claim["who"] in _LISTENER:
                continue  # "Human: you win" may be said by Human, or to Human
            who = _meant(claim["who"], speaker if spoken else Who.ROBOT)
            yield who if wins != bool(claim["no"]) else who.other


def _meant(words: str, speaker: Who) -> Who:
    named = (who for who, name in _NAMES.items() if name.fullmatch(words))
    return next(named, speaker if words in _SPEAKER else speaker.other)


def mood(text: str) -> Who | None:
    """Return who seems to have won, from words that congratulate or console Human."""
    text = plain(text).lower()
    moods = [who for who, words in _MOODS.items() if words.search(text)]
    if len(moods) != 1:
        return None
    return moods[0].other if _TO_ROBOT.search(text) else moods[0]


def _said_to_be_out(text: str) -> Who | None:
    out = {_meant(claim["who"], Who.ROBOT) for claim in _OUT.finditer(plain(text).lower())}
    return out.pop() if len(out) == 1 else None


class Comparison(NamedTuple):
    """What the endings of many games show, side by side."""

    alike: Sequence[Closing]  # endings that the other player's wins have too
    swapped: Sequence[
        Closing
    ]  # endings whose words, though they name nobody, fit only the other winner
    unread: dict[Who, str]  # both endings, if they do not plainly say who won


def compared(endings: Sequence[Closing]) -> Comparison:
    routine = frozenset({""}).union(*(ending.routine for ending in endings))
    words = {ending.seed: ending.words(routine) for ending in endings}

    def gist(ending: Closing) -> tuple[str, str]:
        # A last line that also appears in mid-game can still be what tells the endings apart.
        said = words[ending.seed]
        return CARD.sub("", said), CARD.sub("", ending.lines[-1]) if said else ""

    gists = {who: {gist(each) for each in endings if each.winner is who} for who in Who}
    plainly = [each for each in endings if said_to_win(words[each.seed]) == {each.winner}]
    unclear = [each for each in endings if each not in plainly]

    named = any(map(said_to_win, words.values()))

    def is_alike(ending: Closing) -> bool:
        said, theirs = set(gist(ending)[0].splitlines()), gists[ending.winner.other]
        if gist(ending) in theirs:
            return True
        if len(said_to_win(words[ending.seed])) > 1:  # it has the other's ending inside it
            return any(other and set(other.splitlines()) < said for other, _ in theirs)
        # It says no more than the other's wins do, and these name the winner.
        return named and bool(theirs) and all(said <= set(o.splitlines()) for o, _ in theirs)

    moods = {each.seed: mood(words[each.seed]) for each in unclear}
    swapped = not plainly and all(
        (moods[each.seed] or _said_to_be_out(words[each.seed])) is each.winner.other
        for each in unclear
    )
    read = all(moods[each.seed] is each.winner for each in unclear)
    return Comparison(
        list(filter(is_alike, unclear)),
        unclear if swapped and all(gists.values()) else [],
        {} if read else {each.winner: words[each.seed] for each in [*plainly, *unclear]},
    )
