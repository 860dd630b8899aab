"""Scaled lines, estimated weights and swaps claim no more than the recipe gives."""

from fractions import Fraction

import pytest

from kitchen.analysis import analyse
from kitchen.comparison.side_by_side import compare
from kitchen.portions import Portion, size_for_household
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.changes import with_changes
from kitchen.version.swaps import swaps_for
from tests.kitchen.cookbook import STEW, changed, stored

HALF = Fraction(1, 2)
NOTE = " (later figures are for the original size)"


def recipe(*lines, steps=(), yields="Serves 4", language="en"):
    return Recipe("Supper", lines, steps, yields=yields, language=language)


@pytest.mark.parametrize(
    ("line", "halved"),
    [
        ("2 cups couscous (one box makes about 3 cups)", "1 cup couscous (one box makes about 3 cups)" + NOTE),
        ("2 cups passata (500 ml jar)", "1 cup passata (500 ml jar)" + NOTE),
        ("200 ml milk 1 cup", "100 ml milk 1 cup" + NOTE),
        ("4 slices bread (about 6-by-4 inches)", "2 slices bread (about 6-by-4 inches)"),
        ("4 pears, grated to make about 2 cups", "2 pears, grated to make about 1 cup"),
        ("2 tsp cornflour mixed with 4 tbsp (60 ml) water", "1 tsp cornflour mixed with 2 tbsp (30 ml) water"),
        ("1¾ cups flour", "¾ cup + 2 tbsp flour"),
        ("⅛ tsp nutmeg", "1 pinch nutmeg"),
    ],
)
def test_a_halved_line_is_true_and_can_be_measured(line, halved):
    assert Portion(recipe(line), HALF).recipe.ingredients == (halved,)


def test_metric_reaches_asides_amounts_for_one_piece_and_a_low_oven():
    steps = ("Pour ¼ cup milk into each glass.", "Keep the chard in a 200°F oven.")
    made = Portion(recipe("2 cups milk", "2 bunches chard (about 16 ounces)", steps=steps), HALF, "metric").recipe
    assert made.ingredients == ("240 ml milk", "1 bunch chard (about 225 g)")
    assert made.directions == ("Pour 60 ml milk into each glass.", "Keep the chard in a 95°C oven.")


def test_a_range_of_servings_grows_only_until_it_takes_the_household_in():
    assert size_for_household(recipe("200 g rice", yields="Serves 2-4"), 6).factor == 2


def test_guessed_weights_are_rough_or_absent():
    lines = ("800 g beef", "1 cup milk", "10 very small potatoes")
    rows = compare([stored(name, lines, title="Supper", yields="Serves 4") for name in "ab"], Table()).rows
    beef, milk, potatoes = (row.cells[0] for row in rows)
    assert (beef.grams, beef.rough) == (200, False)
    assert milk.grams
    assert milk.rough
    assert potatoes.grams is None


def test_a_decilitre_is_no_spoon_of_spice():
    assert analyse(recipe("0,5 dl chili", "2 ss smør", language="no")).lines[0].food.key == "chilli"


def test_nutrition_names_what_it_leaves_out_and_is_withheld_for_unmeasured_frying_oil():
    buttered = changed(STEW, ingredients=(*STEW.recipe.ingredients, "sour cream, to serve"))
    ((_, note),) = compare([buttered], Table(), "stew").estimate_notes
    assert "left out, such as the sour cream." in note
    fried = changed(STEW, directions=("Pour in oil to cover the base of a pan.", *STEW.recipe.directions))
    assert not compare([fried], Table(), "stew").estimated


@pytest.mark.parametrize(
    ("line", "swapped"),
    [
        ("2 cups turkey or chicken broth or stock", "2 cups vegetable stock"),
        ("50 g chocolate (dark or milk chocolate)", "50 g dark chocolate"),
    ],
)
def test_a_swap_names_the_kind_that_suits(line, swapped):
    table = Table(4, "vegan")
    (column,) = compare([stored("a", (line, "200 g rice"), title="Supper")], table).columns
    assert with_changes(column, swaps_for(column, table).changes).recipe.ingredients[0] == swapped
