"""A recipe at another size can be measured, and its list, its steps and its notes agree."""

from fractions import Fraction

import pytest

from kitchen.comparison.side_by_side import compare
from kitchen.portions import Portion, size_for_household
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.version import Choices, Version
from tests.kitchen.cookbook import stored

LINES = ("8 tortillas", "2 cups rice", "½ lime", "3 tbsp olive oil", "4 garlic cloves", "1 cup cream")


def made(factor, lines=LINES, steps=(), units="original", yields="Serves 4"):
    return Portion(Recipe("Supper", lines, steps, yields=yields, language="en"), Fraction(factor), units).recipe


def yours(title, lines, steps, yields, people):
    table = Table(people)
    comparison = compare([stored("a", lines, steps, title=title, yields=yields)], table, title)
    return Version(comparison, comparison.columns[0], table, Choices())


@pytest.mark.parametrize(
    ("line", "factor", "units", "scaled"),
    [
        ("3¾ cups icing sugar", "1/2", "original", "1¾ cups + 2 tbsp icing sugar"),
        ("0.5 teaspoon salt", "1/2", "original", "¼ teaspoon salt"),
        ("3 spring onions", "3/2", "original", "4–5 spring onions"),
        ("Juice of ½ lemon", "1/4", "original", "A squeeze of lemon"),
        ("⅓-½ cup milk", "1/2", "original", "2½–4 tbsp milk"),
        ("1.2 kg potatoes", "1/2", "original", "600 g potatoes"),
        ("600g (1 lb 6 oz) leeks", "1/2", "original", "300g (11 oz) leeks"),
        ("½ cup lime juice (4 limes)", "1/2", "original", "¼ cup lime juice (2 limes)"),
        ("2 cups diced onion (1 large)", "2", "original", "4 cups diced onion (2 large)"),
        ("1 block butter (250 g)", "1/2", "original", "½ block butter (250 g per block)"),
        ("3 shallots, 2 sliced", "2", "original", "6 shallots, 2 sliced (later figures are for the original size)"),
        ("1 lb minced beef (80/20)", "2", "original", "2 lb minced beef (80/20)"),
        ("Can of tomatoes", "2", "original", "Can of tomatoes (use twice this amount)"),
        ("1 cup (250 ml) butter", "1", "metric", "225 g butter"),
        ("1 cup passata (500 ml jar)", "1", "metric", "250 g passata (500 ml jar)"),
        ("140 g flour", "1", "us", "1 cup + 2 tbsp flour"),
    ],
)
def test_a_line_is_as_a_cook_would_write_it(line, factor, units, scaled):
    assert made(factor, (line,), units=units).ingredients == (scaled,)


@pytest.mark.parametrize(
    ("step", "factor", "scaled"),
    [
        ("Line 2 x 20cm tins.", "1/2", "Line 2 x 20cm tins (about 14 cm at this size)."),
        ("Grease a 9x13 baking dish.", "2", "Grease a 9x13 baking dish (2 of them at this size)."),
        ("Butter a 2lb loaf tin.", "1/2", "Butter a 2lb loaf tin (about 1 lb at this size)."),
        ("Heat a 12-inch frying pan.", "2", "Heat a 12-inch frying pan."),
        ("Rest about 10 minutes before serving.", "2", "Rest about 10 minutes before serving."),
        ("Divide among four bowls.", "3/2", "Divide among 6 bowls."),
        ("Add the juice of half a lime.", "2", "Add the juice of 1 lime."),
        ("Whisk in 1/2 a cup of the cream.", "2", "Whisk in 1 cup of the cream."),
        ("Add the last tablespoon of oil.", "2", "Add the remaining oil."),
        ("Spoon ¼ cup rice onto a tortilla.", "2", "Spoon ¼ cup rice onto a tortilla."),
        ("Season with ¾ tsp salt.", "1/2", "Season with ¼ tsp + ⅛ tsp salt."),
        ("Add two of the garlic cloves.", "1/2", "Add one of the garlic cloves."),
    ],
)
def test_a_step_follows_the_size(step, factor, scaled):
    assert made(factor, steps=(step, "Add the remaining garlic.")).directions[0] == scaled


@pytest.mark.parametrize(
    ("served", "people", "factor"),
    [(4, 5, "3/2"), (6, 8, "3/2"), (5, 2, "1/2"), (6, 4, "2/3"), (8, 1, "1/4"), (8, 5, "2/3")],
)
def test_a_household_gets_a_size_that_is_easy_to_measure(served, people, factor):
    recipe = Recipe("Pilaf", ("300 g rice",), (), yields=f"Serves {served}")
    assert size_for_household(recipe, people).factor == Fraction(factor)


def test_a_recipe_of_single_things_is_not_cut_in_thirds():
    recipe = Recipe("Guacamole", ("1 avocado", "1 lime", "1 tomato"), (), yields="Serves 3")
    assert size_for_household(recipe, 2).factor == 1


def test_the_size_says_whom_it_feeds_and_what_else_changes():
    version = yours("Supper", ("600 g beef", "1 onion"), ("Brown the beef.", "Add the onion."), "Serves 4", 5)
    assert version.sizing.size_line.startswith("This is 1½ times the recipe")
    assert version.size_note.startswith("It is rounded up from what you need for 5.")
    assert "crowded pan" in version.size_note


def test_pancakes_are_halved_for_two_and_a_side_is_not_taken_for_a_main():
    pancakes = yours("Pancakes", ("200 g flour", "2 eggs", "300 ml milk"), ("Whisk and fry.",), "10 pancakes", 2)
    assert pancakes.portion.factor == Fraction(1, 2)
    assert pancakes.size_note == "That makes 2 or 3 pancakes each."
    salad = yours("Salad", ("500 g pasta",), ("Boil the pasta.",), "10 as a side (6 as a main)", 8)
    assert salad.portion.factor == 1
    assert "depends on how you serve it" in salad.size_note
