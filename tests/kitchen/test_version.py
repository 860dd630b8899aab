"""Swaps and borrowings, made in both the list and the steps."""

from fractions import Fraction

import pytest

from assistant.plan.drafting import write_draft
from kitchen.analysis.warnings import clashes
from kitchen.table import Table
from kitchen.version.version import Choices, version_of
from tests.kitchen.cookbook import FUDGY, ICED, PLAIN, STEW, SWEET, changed, stored

GLUTEN, NUTS = Table(allergies=("gluten",)), Table(allergies=("tree nuts",))


def version(base, table=Table(), others=(), **choices):
    recipes = [base, *others]
    return version_of(write_draft(base.recipe.title, recipes, table), recipes, table, Choices(base.id, **choices))


def certain(recipe, table):
    return [clash.what for clash in clashes(recipe, table) if clash.certain]


def test_swaps_reach_the_list_and_the_steps_at_the_household_s_size():
    table = Table(8, allergies=("gluten",))
    recipe = version(STEW, table).recipe
    assert (recipe.ingredients[1], recipe.ingredients[-1]) == (
        "4 tbsp gluten-free flour blend",
        "4 tbsp gluten-free tamari",
    )
    assert (
        recipe.directions[1]
        == "Stir in 4 tbsp gluten-free flour, then the stock and the gluten-free tamari. Simmer for 2 hours."
    )
    assert (certain(STEW.recipe, table), certain(recipe, table)) == (["gluten"], [])


def test_an_unticked_swap_brings_its_warning_back():
    yours = version(ICED, NUTS, unticked=("leave-out-the-walnuts",))
    assert yours.recipe == ICED.recipe and certain(yours.recipe, NUTS) == ["tree nuts"]


def test_bread_has_no_flour_swap_and_says_why():
    bread = stored("bread", ["500 g bread flour", "7 g yeast", "350 ml water"], title="Bread")
    yours = version(bread, GLUTEN)
    assert not yours.changes and "A yeast dough needs gluten" in yours.gaps[0].why


def test_nothing_is_swapped_for_a_diet_that_the_dish_cannot_meet():
    yours = version(STEW, Table(diet="vegetarian"))
    assert (yours.changes, [gap.line.text for gap in yours.gaps]) == ((), ["600 g stewing beef"])


def test_what_the_dish_is_named_for_is_not_left_out():
    assert not version(changed(ICED, title="Walnut brownies"), NUTS).changes


def test_a_swap_never_brings_in_another_of_the_household_s_allergens():
    pancakes = stored("pancakes", ["200 g flour", "1 tsp baking powder", "300 ml milk"], title="Pancakes")
    assert version(pancakes, Table(allergies=("milk", "soy"))).recipe.ingredients[-1] == "300 ml unsweetened oat milk"


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("Fold in the flour, cocoa and chopped walnuts.", "Fold in the flour and cocoa."),
        ("Fold in the flour, the walnuts and the cocoa.", "Fold in the flour and the cocoa."),
        ("Fold in the walnuts and the flour.", "Fold in the flour."),
        ("Fold in the flour. Stir in 80 g walnuts.", "Fold in the flour."),
        ("Pour into the tin and sprinkle with the nuts.", "Pour into the tin."),
        ("Scatter the walnuts on top and bake for 30 minutes.", "Bake for 30 minutes."),
    ],
)
def test_a_food_that_is_left_out_leaves_a_whole_sentence(step, left):
    recipe = version(changed(ICED, directions=(step,)), NUTS).recipe
    assert recipe.directions == (left,) and "80 g walnuts" not in recipe.ingredients


def test_a_borrowed_food_is_scaled_to_the_base_and_has_its_place_in_a_step():
    assert version(ICED, others=[FUDGY]).recipe == ICED.recipe
    yours = version(ICED, others=[FUDGY], ticked=("borrow-coffee-in-chocolate",), scale=Fraction(1, 2))
    assert "1 tsp espresso powder" in yours.recipe.ingredients
    assert yours.recipe.directions[1] == "Change to the next step: Add the espresso powder along with the cocoa."
    assert "Add espresso powder, from “Brownies” by Hob." in yours.credits


def test_a_borrowed_rest_comes_between_the_mixing_and_the_shaping():
    steps = version(changed(PLAIN, total_minutes=50), others=[SWEET], ticked=("borrow-cookie-chill",)).recipe.directions
    assert steps[1].endswith("is mixed, cover it and chill it for 1 hour. Heat the oven only after that.")


def test_a_cake_is_not_cut_down_to_the_household_but_a_stew_is():
    assert version(changed(FUDGY, yields="Serves 12"), Table(4)).portion.factor == 1
    assert version(STEW, Table(2)).recipe.ingredients[0] == "300 g stewing beef"


def test_an_unwanted_food_is_left_out_only_where_the_dish_can_spare_it():
    stew = changed(STEW, ingredients=(*STEW.recipe.ingredients, "100 g mushrooms"))
    assert version(stew, Table(without=("mushroom",))).recipe.ingredients == STEW.recipe.ingredients
    assert version(stew, Table(without=("beef",))).gaps


def test_a_food_used_as_a_verb_is_not_renamed_and_a_garnish_leaves_the_filling_alone():
    steps = ("Butter the tin. Whip the cream, and fold the whipped cream into the melted butter.", "Chill it.")
    pie = stored("pie", ["50 g butter", "200 ml cream", "50 g sugar", "whipped cream, to serve"], steps, title="Fool")
    assert version(pie, Table(allergies=("milk",))).recipe.directions[0] == (
        "Butter (with vegan butter) the tin. Whip the dairy-free cream, and fold the whipped cream into the melted "
        "vegan butter."
    )
