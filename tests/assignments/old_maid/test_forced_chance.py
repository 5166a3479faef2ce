import random
import secrets

from cardlab.assignments.old_maid.referee.forced_chance import forced


def test_every_kind_of_random_number_is_decided_and_then_put_back():
    before, variables = (dict(vars(random.Random)), random.random), {"luck": random.random}
    with forced(lambda bound: 0.75, variables):
        drawn = [random.randint(1, 4), secrets.choice("abcd"), random.Random().uniform(0, 4)]
        assert [*drawn, random.random(), variables["luck"]()] == [4, "d", 3, 0.75, 0.75]
    assert (dict(vars(random.Random)), random.random) == before
    assert variables == {"luck": random.random}
