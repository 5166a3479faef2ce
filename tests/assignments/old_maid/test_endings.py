import pytest

from cardlab.assignments.old_maid.referee.endings import named_winners
from cardlab.assignments.old_maid.rules import Who

HUMAN_WINS = """\
Congratulations! You, Human, win.
You have no cards left, so you win
sorry I lost
YOU WON!!!
*** HUMAN WINS ***
The winner is... Human
And the winner is:\\nHuman
Human: I win!
Robot: you win!
[Robot] I lose.
You beat me!
Robot is stuck with J♠ and loses.
Robot holds the Old Maid.
Victory goes to the human
Player wins the game
You are the winner
This time you win.
J'ai perdu.
Felicitations! Vous, Humain, vous avez gagne.
L'HUMAIN A GAGNÉ
Victoire de l'humain
Tu as gagné la partie
You win, 13 pairs to 12""".split("\n")

ROBOT_WINS = """\
You lost! I, Robot, win.
Sorry you lost
You loose
The computer won
Robot: I win!
Human: I lose
Loser: Human
You are left with the Old Maid
Robot wins this game
ROBOT A GAGNE
Vous avez perdu! Moi, Robot, j'ai gagne.
Le gagnant est le robot
Désolé, vous perdez""".split("\n")

NOBODY = """\
You lost your last card.
You lost 5♠
Maybe you win next time
If you lose, try again
Did you win?
Robot wins: 0
Robot wins this round
You win a pair
Human: you win!
The first with no cards wins
I didn't win.
Vous n'avez pas gagné
I thought you won
Too bad for me!
Congratulations!
You have no cards left.
Voitit!""".split("\n")


@pytest.mark.parametrize(
    ("texts", "winners"), [(HUMAN_WINS, {Who.HUMAN}), (ROBOT_WINS, {Who.ROBOT}), (NOBODY, set())]
)
def test_the_winner_is_read_only_from_plain_words(texts, winners):
    assert [text for text in texts if named_winners(text.replace("\\n", "\n")) != winners] == []
