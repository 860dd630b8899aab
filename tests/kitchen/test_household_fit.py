"""A version is not far too large, reads as a cook would say it, and warns of what is bought, not of what is made."""

from fractions import Fraction

import pytest

from kitchen.analysis import analyse
from kitchen.analysis.cautions import cautions_for
from kitchen.recipe import Recipe
from kitchen.table import Table
from tests.kitchen.test_sizes import made, yours
from tests.kitchen.test_swap_wording import VEGETARIAN, swapped, without


def told(table, lines, *steps):
    return [one.text for one in cautions_for(Recipe("Supper", tuple(lines.split("|")), steps, language="en"), table)]


def test_a_recipe_that_can_only_be_doubled_is_kept_and_said_to_be_short():
    version = yours("Supper", ("600 g beef", "1 packet taco seasoning"), ("Stir.",), "Serves 5", 6)
    assert (version.portion.factor, version.size_note) == (1, "By the recipe’s own count, it serves 5, and you are 6.")


@pytest.mark.parametrize("pot", ["slow cooker", "pressure cooker"])
def test_a_cookers_batch_grows_by_half_at_most(pot):
    version = yours("Supper", ("600 g beef", "2 onions"), (f"Put it all in the {pot}.",), "Serves 4", 8)
    assert version.portion.factor == Fraction(3, 2)
    assert version.size_note.startswith(f"By the recipe’s own count, this size serves 6, and you are 8. Your {pot} may")


def test_a_cooker_that_is_only_another_way_sets_no_limit():
    steps = ("Simmer for 2 hours, or use a slow cooker.",)
    assert yours("Supper", ("600 g beef", "2 onions"), steps, "Serves 4", 8).portion.factor == 2


def test_a_size_that_is_rounded_up_gives_no_stock_reason():
    version = yours("Supper", ("1600 g beef",), ("Put it in the slow cooker.",), "Serves 8", 2)
    assert version.size_note == "It still makes 4 servings for your 2, so expect leftovers."


@pytest.mark.parametrize(
    ("line", "factor", "units", "scaled"),
    [
        ("750g (1 lb 10 oz) chicken", "2", "original", "1500g (3 lb 4 oz) chicken"),
        ("1 lb 8 oz potatoes", "2", "original", "3 lb potatoes"),
        ("1 lb 2 oz potatoes", "2", "original", "2 lb 4 oz potatoes"),
        ("1 bottle 750ml red wine", "1/2", "us", "½ of a 25 fl oz bottle red wine"),
        ("juice of ½ lime", "3/2", "original", "juice of 1 lime"),
        ("1 serrano", "3/2", "original", "1½ serranos"),
        ("2 dozen of small potatoes", "1/2", "original", "12 small potatoes"),
    ],
)
def test_an_amount_reads_as_a_cook_would_write_it(line, factor, units, scaled):
    assert made(factor, (line,), units=units).ingredients == (scaled,)


def test_a_steps_lime_is_squeezed_by_the_half():
    steps = ("Add the juice of 1/2 lime.",)
    assert made("3/2", ("1 lime", "2 avocados"), steps).directions == ("Add the juice of 1 lime.",)


@pytest.mark.parametrize(
    ("step", "leaves"),
    [
        ("Braise the pork, and shred it in the pot.", False),
        ("Roast the pork on the middle rack, and serve it with its juices.", False),
        ("Braise the pork. / Grill the bread.", False),
        ("Braise the pork, and skim off the fat.", True),
        ("Grill the pork.", True),
        ("Roast the pork on a rack set over a tin.", True),
    ],
)
def test_fat_cooks_out_only_where_it_can_leave(step, leaves):
    recipe = Recipe("Supper", ("500 g pork belly",), tuple(step.split(" / ")), language="en")
    assert any("cook out" in note for note in analyse(recipe).nutrition.notes) == leaves


def test_plant_mince_gets_its_note_where_the_pan_is_heated():
    steps = (
        "Roll the beef into two balls. Set a dry skillet over high heat.",
        "Drop in a beef ball and flatten it. Cook for 2 minutes, then turn the patty.",
    )
    _, recipe = swapped("Smash burgers", VEGETARIAN, "250 g ground beef|2 burger buns", *steps)
    assert "high heat. Plant-based mince sticks and scorches easily, so oil the pan" in recipe.directions[0]
    assert recipe.directions[1].startswith("Drop in a ball and")


def test_the_built_lasagna_keeps_its_name():
    steps = "Layer the lasagna noodles with the passata.", "Cover lasagna with foil, and bake."
    _, recipe = swapped("Lasagna", without("gluten"), "12 lasagna noodles|700 g passata", *steps)
    assert recipe.directions[1:] == ("Layer the gluten-free lasagne sheets with the passata.", steps[1])


def test_a_scattering_with_no_swap_is_left_off():
    lines = "4 bananas|500 ml heavy cream|2 tbsp crushed vanilla wafers"
    steps = "Whip the cream, and fold in the bananas.", "Top with the vanilla wafers."
    swaps, recipe = swapped("Banana fool", without("eggs"), lines, *steps)
    assert not swaps.gaps and len(recipe.ingredients) == 2


@pytest.mark.parametrize("allergen", ["eggs", "milk", "tree nuts"])
def test_a_bought_crumb_crust_sends_the_cook_to_its_label(allergen):
    (warning,) = told(without(allergen), "1 graham cracker or cookie crust|3 bananas")
    assert warning.startswith(f"May contain {allergen}")


def test_a_sauce_is_the_recipes_own_only_when_the_list_has_its_makings():
    step = "Make a roux and whisk in the milk. Spread béchamel over the leeks."
    assert told(without("gluten"), "30 g flour|30 g butter|500 ml milk|2 leeks", step) == [
        "Contains gluten: flour (line 1)."
    ]
    assert "béchamel" in " ".join(told(without("gluten"), "500 ml milk|2 leeks", step))


def test_a_choice_is_warned_of_in_its_authors_words():
    assert "Swiss cheese (line 1)" in told(Table(diet="vegan"), "8 slices Swiss or Le Gruyère cheese")[0]


def test_a_small_household_is_told_that_half_makes_one_of_two_pies():
    lines, steps = ("2 pie crusts", "8 eggs", "600 g sugar", "1 l milk"), ("Fill the crusts, and bake for 40 minutes.",)
    assert yours("Sugar pie", lines, steps, "16 servings (2 pies)", 2).size_note.endswith("one of its two pies.")


def test_a_simmered_dish_that_is_cut_down_is_told_to_use_a_smaller_pot():
    lines, steps = ("1 l chicken stock", "600 g potatoes", "300 g sweetcorn"), ("Simmer it all for 20 minutes.",)
    assert "smaller pot" in yours("Corn chowder", lines, steps, "Serves 4", 2).size_note


def test_tacos_that_count_a_tortilla_as_a_serving_grow_to_two_a_head():
    lines, steps = ("450 g minced beef", "8 corn tortillas"), ("Brown the beef, and fill the tortillas.",)
    version = yours("Beef tacos", lines, steps, "8 servings", 6)
    assert version.recipe.ingredients[1] == "12 corn tortillas" and "at least two" in version.size_note
