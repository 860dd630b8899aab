"""A plan warns of what only a step names, says what a swap may cost, and gives amounts as a cook would."""

from fractions import Fraction

import pytest

from kitchen.analysis import analyse
from kitchen.comparison.cards import card_of
from kitchen.comparison.columns import read_columns
from kitchen.ingredients import parse_ingredient
from kitchen.portions import Portion
from kitchen.recipe import Recipe, StoredRecipe
from kitchen.version.swaps import is_chancy
from scrapers.slots.explaining import why_nothing, why_passed_over
from tests.kitchen.test_swap_checks import GLUTEN, MILK, NUTS, VEGAN, VEGETARIAN, recipe_of, swapped, told


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("On each plate goes a heap of rice, and a grating of cheddar.", "Contains milk: butter (line 2), cheddar"),
        ("A spoonful of whipped cream is never wrong.", "whipped cream (step 2"),
    ],
)
def test_an_allergen_in_the_list_does_not_hide_another_food_in_a_step(step, said):
    assert said in told(recipe_of("Rice", "200 g rice|30 g butter", "Boil the rice.", step), MILK)


def test_an_option_names_what_to_use():
    assert "Use sunflower oil instead." in told(recipe_of("Salad", "2 tbsp sunflower oil or walnut oil"), NUTS)


@pytest.mark.parametrize("line", ["8 small tortillas flour or corn", "8 tortillas, flour or corn"])
def test_kinds_after_a_name_are_kinds_of_it(line):
    assert [one.food.key for one in parse_ingredient(line).resolved.named] == ["tortilla", "corn tortilla"]


def test_kimchi_depends_on_its_label():
    assert told(recipe_of("Bowl", "100 g kimchi"), VEGETARIAN).startswith("May not be vegetarian")


@pytest.mark.parametrize(("eggs", "chancy"), [("", True), ("|2 eggs", False)])
def test_gluten_free_flour_is_a_risk_in_a_batter_without_egg(eggs, chancy):
    recipe = recipe_of("Pancakes", f"150 g plain flour|300 ml milk|1 tsp baking powder{eggs}", "Whisk, then fry.")
    (column,) = read_columns("pancakes", [StoredRecipe("r", recipe, "web")])
    assert is_chancy(column, GLUTEN) == chancy == ("gummy" in swapped(recipe, GLUTEN)[0].changes[0].why)


@pytest.mark.parametrize("eggs", ["4 eggs", "3 eggs and 1 egg yolk"])
def test_brownies_with_many_eggs_get_an_idea_and_their_other_swaps(eggs):
    lines = f"200 g butter|300 g sugar|{eggs}|60 g cocoa powder|120 g plain flour"
    swaps, made = swapped(recipe_of("Brownies", lines, "Mix it all.", "Bake for 25 minutes."), VEGAN)
    assert "aquafaba" in swaps.gaps[0].title
    assert made.ingredients[0] == "200 g vegan butter"


def test_steps_say_the_new_mince():
    steps = "Add ground chicken.", "Break up the meat.", "Stir the beans into the chicken."
    _, made = swapped(recipe_of("Chili", "500 g ground chicken|400 g kidney beans", *steps), VEGETARIAN)
    assert [step.count("plant-based mince") for step in made.directions] == [1, 1, 1]


def test_two_equal_waits_are_both_told():
    steps = "Chill the custard for 4 hours.", "Fill the crust.", "Refrigerate for 4 hours."
    recipe = Recipe("Pie", ("500 ml milk",), steps, total_minutes=30, language="en")
    assert "chilling for 4 hours (in 2 separate steps)" in card_of(StoredRecipe("r", recipe, "web")).more_time


def test_the_fat_of_mince_is_as_the_recipe_says():
    def fat(line, step):
        return round(analyse(recipe_of("Ragù", line, step)).nutrition.each.fat)

    assert fat("500 g ground beef, preferably 90 percent lean", "Simmer.") == 50
    assert fat("500 g ground beef (80/20)", "Simmer, and top with shredded basil. Cool on a rack.") == 100
    assert fat("500 g ground beef (80/20)", "Brown it, and drain off the fat.") == 60


@pytest.mark.parametrize(
    ("line", "factor", "scaled"),
    [
        ("8 tablespoons butter", "8", "4 cups butter"),
        ("1 bay leaf", "1/2", "1 bay leaf"),
        ("1 15-ounce can tomatoes", "1/2", "½ of a 15-ounce can tomatoes"),
    ],
)
def test_amounts_are_as_a_cook_would_say_them(line, factor, scaled):
    assert Portion(recipe_of("Stew", line), Fraction(factor)).recipe.ingredients == (scaled,)


def test_a_part_that_the_recipe_makes_is_not_weighed_as_if_bought():
    lines = "#For the nut spread|2 cups hazelnuts|2 tbsp sugar|1 tbsp cocoa|#To finish|8 crêpes|2 cups nut spread"
    assert Portion(recipe_of("Crêpes", lines), units="metric").recipe.ingredients[-1] == "2 cups nut spread"


def test_a_page_that_was_read_is_not_said_to_have_failed():
    assert "fetched" not in why_nothing("chili", (), ["accepted", "bettered", "unsuitable"], False)
    assert why_passed_over("it has no yield", [""]) == "This page was passed over: it has no yield."
