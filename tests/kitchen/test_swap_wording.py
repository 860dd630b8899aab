"""What is said of a swap, or of the lack of one, fits the line, and the steps still read well."""

import pytest

from kitchen.comparison.columns import read_columns
from kitchen.recipe import Recipe, StoredRecipe
from kitchen.table import Table
from kitchen.version.changes import with_changes
from kitchen.version.swaps import swaps_for

VEGETARIAN = Table(diet="vegetarian")


def without(*allergies):
    return Table(allergies=allergies)


def swapped(title, table, lines, *steps):
    recipe = Recipe(title, tuple(lines.split("|")), steps, language="en")
    (column,) = read_columns(title, [StoredRecipe("r", recipe, "web")])
    swaps = swaps_for(column, table)
    return swaps, with_changes(column, swaps.changes).recipe


def test_no_reason_is_given_for_a_gap_where_none_is_sure():
    swaps, _ = swapped("Ramen", without("eggs"), "200 g rice noodles|2 eggs", "Boil the eggs, and set on the noodles.")
    (gap,) = swaps.gaps
    assert (gap.title, gap.idea) == ("Trivet knows no swap for the eggs", False)
    assert gap.why == "The list and steps below are still written for the eggs."


def test_pulled_pork_gets_an_idea_and_keeps_its_other_swaps():
    lines = "2 kg pork shoulder|250 ml chicken stock|200 g barbecue sauce"
    swaps, made = swapped("Pulled pork", VEGETARIAN, lines, "Braise the pork in the stock for 6 hours.")
    (gap,) = swaps.gaps
    assert gap.idea and "jackfruit" in gap.title and "None of the meat’s times apply" in gap.why
    assert made.ingredients[:2] == ("2 kg pork shoulder", "250 ml vegetable stock")


def test_an_idea_brings_in_no_allergen():
    lines = "4 bone-in chicken thighs|1 onion|2 tbsp curry powder|400 g tomatoes"
    swaps, _ = swapped("Chicken curry", Table(None, "vegetarian", ("soy",)), lines, "Simmer the chicken for 1 hour.")
    assert swaps.gaps[0].title.startswith("Try cooked chickpeas")


def test_mince_loses_its_pinkness_and_its_fat_and_is_advised_once():
    steps = "Fry the beef and pork for 8 minutes, until no longer pink. Drain off the fat.", "Add the tomatoes."
    _, made = swapped("Bolognese", VEGETARIAN, "250 g minced beef|250 g minced pork|800 g canned tomatoes", *steps)
    assert made.directions[0] == (
        "Fry the plant-based mince for 8 minutes, until browned. "
        "Plant-based mince may be done sooner, and needs a little oil if the pan is dry."
    )


def test_a_pizza_takes_dairy_free_mozzarella():
    lines = "1 pizza base|100 g passata|150 g mozzarella"
    swaps, made = swapped("Pizza", without("milk"), lines, "Top the base with the passata and mozzarella, and bake.")
    assert not swaps.gaps and made.ingredients[2] == "150 g dairy-free mozzarella"


@pytest.mark.parametrize(("rising", "swaps_flour"), [("2 tsp baking powder", True), ("7 g instant yeast", False)])
def test_a_flour_blend_is_for_quick_bakes_and_never_for_yeast(rising, swaps_flour):
    lines = f"300 g flour|150 g sugar|{rising}|200 g plums"
    swaps, _ = swapped("Plum buckle", without("gluten"), lines, "Mix the flour with the rest. Bake at 180C.")
    assert (bool(swaps.changes), bool(swaps.gaps)) == (swaps_flour, not swaps_flour)


def test_nuts_that_are_blended_are_not_left_out_as_a_scattering():
    lines = "500 g potatoes|400 g leeks|60 g cashews"
    swaps, _ = swapped("Leek bake", without("tree nuts"), lines, "Blend the cashews with water, and pour over.")
    assert not swaps.changes and len(swaps.gaps) == 1


def test_a_choice_that_is_no_better_is_not_offered():
    swaps, made = swapped("Noodle bowl", without("gluten"), "200 g ramen or udon noodles", "Boil the noodles.")
    assert len(swaps.changes) == 1 and made.ingredients == ("200 g rice noodles",)


def test_a_step_keeps_its_own_word_and_a_line_its_size():
    lines = "300 g penne|2 tbsp soy sauce|4 8-inch flour tortillas"
    _, made = swapped("Supper", without("gluten"), lines, "Toss the pasta with the soy sauce. Warm each tortilla.")
    assert made.directions == (
        "Toss the gluten-free pasta with the gluten-free tamari. Warm each gluten-free tortilla.",
    )
    assert made.ingredients[2] == "4 (8-inch) gluten-free tortillas"
