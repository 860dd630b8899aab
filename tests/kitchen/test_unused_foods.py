"""A recipe whose steps leave most of its foods unused is not a sound choice."""

import pytest

from kitchen.choosing import judge
from kitchen.recipe import Recipe

LINES = ("300 g risotto rice", "1 onion", "250 g mushrooms", "1 litre stock", "50 g parmesan", "salt")


@pytest.mark.parametrize(
    ("steps", "is_whole"),
    [
        (("Set a wide pan over a low flame.",), False),
        (("Chop the onion.", "Fry it for 5 minutes."), False),
        (("Fry the onion.", "Add everything else and simmer for 20 minutes."), True),
        (("Fry the onion and mushrooms.", "Add the rice and stock, and simmer for 20 minutes."), True),
    ],
)
def test_steps_must_use_the_main_foods(steps, is_whole):
    judged = judge("mushroom risotto", Recipe("Mushroom Risotto", LINES, steps))
    assert judged.sound is is_whole
    assert ("never uses most" in judged.drawback) is not is_whole
