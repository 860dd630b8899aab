"""Swaps that any cook knows are made, and a food that a dish depends on stays a gap."""

import pytest

from kitchen.table import Table
from tests.kitchen.test_swap_checks import EGGS, GLUTEN, MILK, NUTS, VEGAN, VEGETARIAN, recipe_of, swapped, told

BAKE = "250 g flour|2 tsp baking powder|80 g sugar|60 g butter|120 ml milk|1 egg"


@pytest.mark.parametrize(
    ("title", "lines", "step", "table", "said"),
    [
        ("Walnut salad", "1 lettuce|100 g walnuts", "Toss the lettuce and walnuts.", NUTS, "lettuce and pumpkin seeds"),
        ("Leeks with pecans", "3 leeks|90 g pecans", "Fry the leeks and pecans.", NUTS, "leeks and pumpkin seeds"),
        ("Slaw", "1 cabbage|90 g pecans (or use zorbs)", "Mix the cabbage, and the pecans.", NUTS, "1 cabbage"),
        ("Scones", BAKE, "Rub the butter into the flour. Add the milk and egg.", EGGS, "milk and soaked flaxseed"),
        ("Plum buckle", BAKE, "Stir the egg into the rest, and bake.", EGGS, "Stir the soaked flaxseed"),
        (
            "Cod fingers",
            "400 g cod|2 eggs|100 g breadcrumbs",
            "Dip the cod in the beaten eggs, then the breadcrumbs.",
            EGGS,
            "in the soaked flaxseed, then",
        ),
        ("Dump cake", "1 box cake mix|2 cans peaches", "Tip the cake mix on top.", GLUTEN, "gluten-free cake mix on"),
        (
            "Bean bake",
            "500 g green beans|1 can cream of chicken soup",
            "Mix the beans and soup, and bake.",
            VEGETARIAN,
            "1 can condensed cream of mushroom soup",
        ),
        (
            "Leek soup",
            "3 leeks|2 tbsp flour|1 litre water",
            "Add the flour, and cook off the flour taste.",
            GLUTEN,
            "the gluten-free flour, and cook off the flour taste",
        ),
        (
            "Chicken fried rice",
            "1 lb chicken tenderloins|3 cups cooked rice",
            "Fry the chicken for 6 minutes. Add the rice.",
            VEGETARIAN,
            "Whatever this step says, cook vegan chicken only",
        ),
    ],
)
def test_an_everyday_swap_is_written_in(title, lines, step, table, said):
    swaps, made = swapped(recipe_of(title, lines, step), table)
    assert swaps.changes and not swaps.gaps
    assert said in " ".join((*made.ingredients, *made.directions))
    assert "Contains" not in told(made, table) and "Mentions" not in told(made, table)


@pytest.mark.parametrize(
    ("title", "lines", "step", "table"),
    [
        ("Pasta with walnut sauce", "200 g pasta|150 g walnuts", "Pound the walnuts. Toss with the pasta.", NUTS),
        ("Scotch eggs", "2 eggs|200 g sausage meat|80 g breadcrumbs", "Dip the eggs in the breadcrumbs.", EGGS),
        ("Cloud pudding", BAKE, "Whisk the egg and sugar until pale and thick. Fold in the rest.", EGGS),
        ("Slaw", "1 cabbage|90 g pecans (plus 1 cup zorbs)", "Mix the cabbage and the pecans.", NUTS),
    ],
)
def test_what_a_dish_depends_on_or_is_not_known_stays_a_gap(title, lines, step, table):
    assert swapped(recipe_of(title, lines, step), table)[0].gaps


def test_prawns_can_be_left_out_only_where_another_filling_remains():
    table, lines = Table(allergies=("crustaceans",)), "150 g prawns|6 tortillas"
    (mixed,) = swapped(recipe_of("Tacos", f"{lines}|300 g pork mince", "Fry and fill."), table)[0].gaps
    (alone,) = swapped(recipe_of("Tacos", lines, "Fry and fill."), table)[0].gaps
    assert mixed.title == "Leave out the prawns" and not alone.title.startswith("Leave out")


def test_a_pudding_that_the_recipe_thickens_is_its_own():
    lines, step = "500 ml milk|40 g cornflour|60 g sugar", "Stir the milk until it thickens into a pudding."
    recipe = recipe_of("Cream pie", lines, step)
    assert "pudding" not in told(recipe, MILK) + told(swapped(recipe, VEGAN)[1], VEGAN)
    assert "pudding" in told(recipe_of("Pie", "3 apples|40 g cornflour", "Bake. Serve with pudding."), MILK)


def test_a_crusts_size_is_no_part_of_its_name():
    said = told(recipe_of("Pie", "2 8-serving graham cracker or cookie crusts", "Fill them."), GLUTEN)
    assert "graham cracker crust" in said and "serving" not in said
