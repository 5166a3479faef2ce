"""Judging a game of Old Maid that a learner's play has played. Start at `game`.

game           runs play once, and calls the referee at each choice of a card and at the end
replies        what Human types, also to questions of the play's own
turns          the referee: do legal turns lead to the hands that play holds?
card_lists     finds those hands among the variables
screen         finds cards in what was printed
violations     the rules that can be broken
endings        over many games: is the winner announced?
fairness       over many games: is Robot's pick fair? It uses forced_chance.
wrong_step     for the one game that a report shows: which step broke the rule? It uses
               hand_history.
drafts         for a play that is right so far: what comes next?
"""
