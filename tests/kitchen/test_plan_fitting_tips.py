"""A tip fits the sort of recipe that it is given for, and its witness backs it."""

from kitchen.comparison.defects import unused_lines
from kitchen.comparison.side_by_side import compare
from kitchen.comparison.tips import tips_for
from kitchen.table import Table
from kitchen.version.borrowings import borrowings_for
from kitchen.version.changes import with_changes
from tests.kitchen.cookbook import stored


def compared(title, *recipes):
    return compare([stored(f"r{at}", *one, title=title) for at, one in enumerate(recipes)], Table(), title)


def tips_of(title, *recipes):
    columns = compared(title, *recipes).columns
    return {one.tip.name: one for one in tips_for(columns[0], columns)}


def test_a_recipe_that_allows_a_short_chill_is_no_witness_for_a_long_one():
    def cake(chill):
        lines = ["500 g cream cheese", "100 g sugar", "200 g digestive biscuits", "80 g butter"]
        return lines, ["Beat the cream cheese and sugar, and spread it on the base.", f"Chill for {chill}."]

    assert not tips_of("Cheesecake", cake("3 hours"), cake("4 hours or overnight"))["long set"].lender
    assert tips_of("Cheesecake", cake("3 hours"), cake("8 hours or overnight"))["long set"].lender


def test_a_line_whose_amount_is_cut_is_marked():
    lines = ["2 cups flour", "2 tbsp baking powder", "2 eggs", "1 1/2 cups milk", "1 tsp salt"]
    steps = ["Mix the flour, salt and baking powder.", "Whisk in the eggs and milk.", "Fry for 2 minutes a side."]
    comparison = compared("Pancakes", (lines, steps))
    base = comparison.columns[0]
    changed = with_changes(base, borrowings_for(comparison, base, Table()))
    assert "4 tsp baking powder (cut down)" in changed.recipe.ingredients


def test_adjusting_the_seasoning_does_not_use_a_listed_spice():
    lines = ["500 g minced beef", "1 onion", "400 g kidney beans", "2 tsp cumin", "1 tsp paprika", "1 tsp salt"]
    steps = ["Fry the beef and onion.", "Add the beans, cumin and salt, and simmer for 40 minutes."]
    for last, unused in (("Adjust the seasoning.", ["1 tsp paprika"]), ("Stir in the seasonings.", [])):
        assert [one.text for one in unused_lines(compared("Chili", (lines, [*steps, last])).columns[0])] == unused
