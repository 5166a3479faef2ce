import random
import secrets

import pytest

from cardlab.assignments.old_maid.referee.forced_chance import forced


@pytest.mark.parametrize("size", [2, 3, 7])
def test_a_shuffle_is_one_number_that_puts_each_card_in_each_place(size):
    orders, bounds = [], []
    for step in range(size):
        with forced(lambda bound, step=step: bounds.append(bound) or (step + 0.5) / size, {}):
            orders.append(cards := list(range(size)))
            random.shuffle(cards)
    assert bounds == [size] * size
    assert all(sorted(place) == list(range(size)) for place in zip(*orders, strict=True))


def test_every_kind_of_random_number_is_decided_and_then_put_back():
    before, variables = (dict(vars(random.Random)), random.random), {"luck": random.random}
    with forced(lambda bound: 0.75, variables):
        drawn = [random.randint(1, 4), secrets.choice("abcd"), random.Random().uniform(0, 4)]
        assert [*drawn, random.random(), variables["luck"]()] == [4, "d", 3, 0.75, 0.75]
    assert (dict(vars(random.Random)), random.random) == before
    assert variables == {"luck": random.random}
