"""What belongs to the pan keeps its size, and what the food fills is told its new one."""

from fractions import Fraction

import pytest

from kitchen.portions import Portion, size_for_household
from kitchen.recipe import Recipe

HALF = Fraction(1, 2)


def sized(lines, step, factor=HALF, units="original"):
    return Portion(Recipe("Supper", tuple(lines.split("; ")), (step,), yields="4 servings"), factor, units).recipe


@pytest.mark.parametrize(
    ("lines", "step"),
    [
        ("oil for deep frying (at least 1 litre)", "Heat the oil. It takes at least 1 litre (4 cups) of oil."),
        ("3 cups vegetable oil, for frying", "Heat 3 cups vegetable oil in a wok."),
        ("12 chicken wings", "Lower 4 of the chicken wings into the oil and fry until crisp."),
        ("500 g potatoes", "Boil the potatoes in 6 cups water. Drain them."),
        ("2 cups flour", "Line two baking sheets with paper."),
    ],
)
def test_an_amount_of_the_pans_is_neither_halved_nor_marked(lines, step):
    assert sized(lines, step).directions == (step,)


def test_oil_is_kept_on_the_list_only_when_it_is_fried_in():
    assert sized("2 cups oil, for frying", "Fry in the oil.").ingredients == ("2 cups oil, for frying",)
    assert sized("2 cups oil; 2 eggs", "Whisk the oil into the eggs.").ingredients[0] == "1 cup oil"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("Spread the potatoes on 2 oven trays.", "on 3 oven trays"),
        ("Butter a 10-inch skillet. Pour in the batter.", "skillet (about 12 inches at this size)"),
        ("Butter an 8-inch skillet. Pour in the batter, a ladleful at a time.", "skillet. Pour"),
        ("Grease a 12-hole muffin tin.", "tin (about 18 holes at this size)"),
    ],
)
def test_what_the_food_fills_grows_with_it(step, words):
    assert words in sized("500 g potatoes", step, Fraction(3, 2)).directions[0]


@pytest.mark.parametrize(
    ("line", "factor", "units", "written"),
    [
        ("20g (3/4 oz) ginger", HALF, "original", "10g ginger"),
        ("3/4 teaspoon salt", HALF, "metric", "1/4 teaspoon + 1/8 teaspoon salt"),
        ("Handful of ice", Fraction(4), "original", "4 handfuls of ice"),
        ("3-4 tbsp butter", Fraction(2), "metric", "85–115 g butter"),
        ("4-5 cups strawberries, sliced", Fraction(1), "metric", "650–850 g strawberries, sliced"),
    ],
)
def test_amounts_read_as_a_cook_writes_them(line, factor, units, written):
    assert sized(line, "Mix.", factor, units).ingredients == (written,)


def test_a_yield_keeps_its_course_and_its_pieces():
    assert Portion(Recipe("Slaw", (), (), yields="8 as a side (4 as a main)")).course == "as a side"
    assert Portion(Recipe("Thins", (), ("Slice the log into 48 cookies.",), yields="48 servings")).pieces == "cookies"


def test_an_exact_third_is_preferred():
    soup = Recipe("Soup", ("1 onion", "1 carrot", "1 red pepper", "3 cups stock"), ("Simmer.",), yields="6 servings")
    assert size_for_household(soup, 2).factor == Fraction(1, 3)
