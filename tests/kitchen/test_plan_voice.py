"""Tastes and ways of cooking: each is told of every recipe that has it, and of no other."""

from dataclasses import replace

import pytest

from assistant.plan.critic import numbers_in
from assistant.plan.drafting import write_draft
from kitchen.comparison.tastes import tastes
from kitchen.comparison.tips import tips
from kitchen.table import Table
from tests.kitchen.cookbook import PLAIN, changed, stored
from tests.kitchen.test_comparison import found
from tests.kitchen.test_version import version

BRAISE = "Bake the pork for 4 hours, then shred the meat."


def pork(name, *lines, steps=(BRAISE,)):
    return stored(name, ["1.5 kg pork shoulder", *lines], steps, title="Pulled pork", site=name)


def drafted(*recipes, table=Table()):
    return write_draft("pulled pork", recipes, table)


def test_every_taste_has_a_kind_and_strengths():
    assert all(one.kind in ("sweet", "savoury") for one in tastes())
    assert all(grams > 0 for one in tastes() for _, grams in one.foods)


def test_no_tip_s_reason_has_a_number_that_the_critic_would_refuse():
    assert [tip.name for tip in tips() if any(unit for unit, _ in numbers_in(f"{tip.title}. {tip.why}"))] == []


@pytest.mark.parametrize(
    ("line", "smoky"),
    [("2 tbsp smoked paprika", True), ("1 pinch smoked paprika", False), ("2 tbsp smoked paprika (optional)", False)],
)
def test_a_taste_needs_enough_of_a_food_that_is_sure_to_go_in(line, smoky):
    draft = drafted(pork("Hob", line), pork("Range", "350 ml cola"))
    assert ("smoky, from the smoked paprika" in draft.characters[0].text) == smoky
    assert draft.characters[1].text.startswith("It is the only one that calls for cola.")
    assert ("smoky, from the smoked paprika" in draft.verdict.text) == smoky


def test_a_taste_that_two_share_is_told_of_both_and_is_no_reason_to_choose():
    draft = drafted(
        pork("Hob", "2 tbsp smoked paprika"), pork("Range", "2 tsp liquid smoke"), pork("Larder", "1 onion")
    )
    assert ["smoky" in one.text for one in draft.characters] == [True, True, False]
    assert "if you like it smoky" not in draft.verdict.text


def test_a_taste_that_the_household_swaps_out_is_no_reason_to_choose():
    recipes = pork("Hob", "1 onion"), pork("Range", "300 ml heavy cream")
    assert "heavy cream" in drafted(*recipes).verdict.text
    assert "uses heavy cream" not in drafted(*recipes, table=Table(allergies=("milk",))).verdict.text


def test_several_ways_are_told_as_a_choice_and_a_tip_stands_in_each():
    slow = "Put the pork in a slow cooker for 8 hours, then shred the meat."
    both = pork("Hob", "350 ml cola", steps=(f"Oven method: {BRAISE}", f"Slow cooker method: {slow}"))
    draft = drafted(both, pork("Range", "1 onion", steps=(slow,)))
    assert "gives methods for the oven and a slow cooker" in draft.characters[0].text
    assert not any("slow cooker" in point.text for point in draft.advice)
    ways = version(both, ticked=("tip-pork-juices",)).recipe.directions
    assert len(ways) == 2 and all("boil them down" in one for one in ways)


@pytest.mark.parametrize(
    ("step", "bath"),
    [
        ("Bake it in a water bath for 1 hour.", True),
        ("Bake for 1 hour. If you prefer, wrap the tin. Set it in a water bath.", False),
        ("Put a pan of water at the bottom of the oven as a water bath, and bake for 1 hour.", False),
    ],
)
def test_a_water_bath_is_neither_a_choice_nor_a_pan_of_steam(step, bath):
    lines, first = ["600 g cream cheese", "150 g sugar", "3 eggs"], "Beat the cream cheese, sugar and eggs."
    assert ("bake in a water bath" in found("cheesecake", stored("cake", lines, [first, step], "Cheesecake"))) == bath


def test_a_trait_that_a_third_recipe_may_share_is_not_claimed_over_it():
    def said(*lines):
        yolk = changed(PLAIN, ingredients=(*PLAIN.recipe.ingredients, "1 egg yolk"))
        plain = replace(changed(PLAIN, site="Range"), id="range")
        third = changed(PLAIN, site="Larder", directions=(*lines, *PLAIN.recipe.directions))
        draft = write_draft("cookies", [yolk, plain, replace(third, id="third")], Table())
        return draft.verdict.text

    assert "adds extra yolk" in said() and "yolk" not in said("Beat in a yolk as well.")
