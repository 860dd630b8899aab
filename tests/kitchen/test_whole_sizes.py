"""A version is never half scaled, never too small unsaid, and converts one thing in one way."""

import random
import re
from fractions import Fraction

import pytest

from kitchen.dividing import divides
from kitchen.portions import Portion, size_for_household
from kitchen.recipe import Recipe
from tests.kitchen.test_sizes import made, yours

MARK = "(not scaled)"
LINES = ("1 egg", "2 cans cinnamon rolls", "300 g pasta", "1 cup filling")


@pytest.mark.parametrize(
    ("step", "scaled"),
    [
        ("Crack in an egg.", "Crack in the egg."),
        ("Divide the dough into 8.", "Divide the dough into 16."),
        ("Squeeze over one icing packet.", f"Squeeze over one icing packet {MARK}."),
        ("Share between two or three plates.", f"Share between two or three plates {MARK}."),
        ("Line two baking sheets.", "Line 4 baking sheets."),
        ("Spread it in a dish (7 x 10 inches).", "Spread it in a dish (7 x 10 inches) (2 of them at this size)."),
        ("Fold 3 times, shred with two forks and keep for 2 weeks (see note 4).", None),
        ("Put 3 olives on each, and fill them 2/3 full.", None),
    ],
)
def test_a_number_in_a_step_is_scaled_or_fixed_or_marked(step, scaled):
    assert made(2, LINES, (step,)).directions == (scaled or step,)


def test_no_count_of_things_passes_unchanged_and_unmarked():
    rng = random.Random(7)
    verbs = ("Arrange", "Top with", "Divide it into", "You should have", "Lay out", "Tuck in the last")
    things = ("noodles", "small patties", "plates", "bay leaves", "thin strips", "sachets", "ramekins", "dumplings")
    for _ in range(60):
        step = f"{rng.choice(verbs)} {rng.choice(('4', 'six', '9', '12', '5-6'))} {rng.choice(things)}."
        (scaled,) = made(rng.choice(("1/2", "3/2", "2")), ("12 lasagna noodles", "9 bay leaves"), (step,)).directions
        assert scaled != step


@pytest.mark.parametrize(
    ("line", "step", "served", "people", "factor"),
    [
        ("2 pizza crusts", "Bake.", 8, 6, 1),
        ("1 pie crust", "Bake.", 4, 6, 2),
        ("2 cans cinnamon rolls", "Bake.", 8, 2, "1/2"),
        ("1 packet taco seasoning", "Stir.", 4, 2, 1),
        ("12 lasagna noodles", "Lay 3 noodles in a layer.", 8, 4, 1),
        ("300 g pasta", "Share between two or three plates.", 4, 6, 2),
        ("3 tuna steaks", "Sear.", 3, 4, "4/3"),
        ("600 g beef", "Put it in the slow cooker.", 8, 2, "1/2"),
    ],
)
def test_what_cannot_be_divided_moves_the_size_up(line, step, served, people, factor):
    recipe = Recipe("Supper", (line,), (step,), yields=f"Serves {served}", language="en")
    assert size_for_household(recipe, people).factor == Fraction(factor)


def test_an_unasked_size_feeds_everyone_divides_and_shows_one_count():
    rng = random.Random(3)
    lines = ("1 egg", "1 pie crust", "1 can chickpeas", "300 g rice", "4 burger buns", "1 onion")
    for _ in range(80):
        low, people = rng.randint(2, 12), rng.randint(1, 10)
        yields = rng.choice((f"Serves {low}", f"{low}-{low + 2} servings"))
        recipe = Recipe("Supper", tuple(rng.sample(lines, 2)), (), yields=yields, language="en")
        if size := size_for_household(recipe, people):
            portion = Portion(recipe, size.factor)
            assert divides(recipe, size.factor)
            assert int(re.findall(r"\d+", yields)[-1]) * size.factor >= people
            assert portion.count in portion.recipe.yields.replace("-", "–") and "/" not in portion.count


def test_too_few_steaks_are_made_up_and_too_few_pieces_are_owned_up_to():
    steaks = yours("Tuna", ("3 tuna steaks", "3 tbsp olive oil"), ("Sear the tuna.",), "", 4)
    assert steaks.recipe.ingredients == ("4 tuna steaks", "4 tbsp olive oil")
    assert "fewer than one each" in yours("Buns", ("300 g flour",), ("Bake.",), "6 buns", 8).size_note
    assert not yours("Sauce", ("100 g tahini",), ("Stir.",), "0.75", 4).portion.count


@pytest.mark.parametrize(
    ("line", "units", "converted"),
    [
        ("100ml/3½oz icing sugar", "metric", "100 g icing sugar"),
        ("30g (1½ oz) cashews", "us", "30g (1½ oz) cashews"),
        ("750g (1 lb 10 oz) chicken thighs", "us", "26 oz chicken thighs"),
        ("1 cup frozen spinach or kale", "metric", "1 cup frozen spinach or kale"),
        ("1 onion, in ½-inch dice (about 1 cup)", "metric", "1 onion, in ½-inch (1.3 cm) dice (about 1 cup)"),
    ],
)
def test_a_line_converts_only_as_far_as_is_sure(line, units, converted):
    assert made(1, (line,), units=units).ingredients == (converted,)


def test_one_oven_has_one_temperature():
    steps = ("Heat the oven to 325°F.", "Bake at 325°F (160°C).", "Keep it at 325°F.")
    assert all("160°C" in step for step in made(1, steps=steps, units="metric").directions)


def test_a_cup_in_a_step_weighs_as_in_the_list_or_stays_a_cup():
    lines = ("2 cups cooked rice", "2 cups sliced mushrooms")
    steps = ("Boil 1 cup of uncooked rice.", "Fry 2 cups mushrooms.", "You should have about 3 cups of sauce.")
    recipe = made(1, lines, steps, "metric")
    assert recipe.directions[0] == "Boil 1 cup of uncooked rice."
    assert recipe.ingredients[1].removesuffix("sliced mushrooms") in recipe.directions[1]
    assert " g " not in recipe.directions[2]


def test_a_pinch_grows_with_a_doubled_recipe_and_stays_in_a_halved_one():
    recipe = Recipe("Risotto", ("300 g arborio rice", "pinch saffron"), ("Cook the rice with the saffron.",))
    assert Portion(recipe, Fraction(2)).recipe.ingredients[1] == "2 pinches saffron"
    assert Portion(recipe, Fraction(1, 2)).recipe.ingredients[1] == "pinch saffron"


def test_a_sum_that_the_steps_divide_is_not_converted_into_one_total():
    lines = ("1 stick + 4 tablespoons butter", "1 onion")
    once = made("1", lines, ("Fry the onion in the butter.",), "metric")
    twice = made("1", lines, ("Fry the onion in 4 tablespoons of butter.", "Fold in the remaining butter."), "metric")
    assert once.ingredients[0] == "170 g butter" and twice.ingredients[0].startswith("1 stick")
