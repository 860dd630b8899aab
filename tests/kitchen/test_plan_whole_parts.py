"""A part of a recipe is taken whole: in a ratio, in a missing step, and when it is bought."""

from dataclasses import replace

from kitchen.comparison.loose_ends import loose_ends
from kitchen.comparison.ratios import ratios_of
from kitchen.comparison.side_by_side import compare
from kitchen.recipe import Section
from kitchen.table import Table
from tests.kitchen.test_plan_improvements import recipe


def column(title, lines, steps, *sections):
    stored = recipe(title, lines, steps)
    stored = replace(stored, recipe=replace(stored.recipe, sections=tuple(Section(*one) for one in sections)))
    return compare([stored], Table(), title).columns[0]


def test_there_is_no_ratio_when_another_part_brings_more_of_it():
    def levers(last):
        lines = "500 g cream cheese; 150 g sugar; 200 ml heavy cream; 40 g powdered sugar"
        steps = f"Whip the heavy cream and powdered sugar. / Beat the cream cheese and sugar. / {last} / Chill."
        cake = column("Cheesecake", lines, steps, ("Filling", 0), ("Whipped cream", 2))
        return {ratio.lever.name for ratio in ratios_of([cake])}

    assert "sugar" in levers("Top with the whipped cream.")
    assert "sugar" not in levers("Fold in the whipped cream.")


def test_the_cream_is_whipped_with_the_rest_of_its_part():
    lines = "500 g strawberries; 300 ml heavy cream; 2 tbsp powdered sugar; 1 tsp vanilla"
    steps = "Slice the strawberries. / Top with whipped cream."
    (end,) = loose_ends(column("Berry cups", lines, steps, ("Fruit", 0), ("Whipped cream", 1)))
    assert "with the powdered sugar and vanilla" in end.remedy
