"""A plan withholds what the recipe's own words would contradict."""

from dataclasses import replace

from kitchen.analysis import analyse
from kitchen.analysis.warnings import warnings_for
from kitchen.comparison.side_by_side import compare
from kitchen.comparison.tips import tips_for
from kitchen.measures.conversion import convert_line
from kitchen.measures.yields import set_apart
from kitchen.recipe import LEFT_OUT_MARK
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from tests.kitchen.test_plan_improvements import recipe


def column(stored):
    return compare([stored], Table(), stored.recipe.title).columns[0]


def test_a_ring_is_a_tool_unless_it_is_eaten():
    def mentioned(step):
        found = analyse(recipe("Hash", "2 potatoes; 1 tbsp oil", step).recipe)
        return [one.words for one in (*found.mentioned, *found.unlisted)]

    assert not mentioned("Set four crumpet rings in the pan.")
    assert mentioned("Add the squid rings to the pan.")


def test_a_nested_bracket_gives_no_second_weight_and_no_choice():
    line = "1/2 cup vanilla protein powder (60 grams (whey or casein))"
    assert convert_line(line, "metric") == line
    assert not warnings_for(recipe("Shake", f"{line}; 1 banana", "Blend.").recipe, Table(allergies=("eggs",))).picks


def test_eggs_are_swapped_whether_or_not_the_step_counts_them():
    lines = "250 g flour; 200 g sugar; 2 tsp baking powder; 2 eggs; 200 ml milk; 100 ml oil"
    for eggs in ("the eggs", "2 eggs"):
        cake = recipe("Cake", lines, f"Mix the flour, sugar and baking powder. / Add {eggs}, milk and oil. / Bake.")
        assert [one.stand_in for one in swaps_for(column(cake), Table(allergies=("eggs",))).changes] == [
            "soaked flaxseed"
        ]


def test_a_creamy_cheese_gets_a_creamy_stand_in():
    bake = recipe("Pasta bake", "300 g pasta; 200 g creamy goat cheese", "Boil the pasta. / Stir in the goat cheese.")
    assert swaps_for(column(bake), Table(allergies=("milk",))).changes[0].stand_in == "vegan cream cheese"


def test_no_step_is_called_missing_where_the_page_has_more():
    pie = recipe("Cream pie", "1 pie crust; 2 cups milk", "Fill the crust with pie weights. / Chill for 2 hours.")
    more = replace(pie, recipe=replace(pie.recipe, description=f"{LEFT_OUT_MARK}“Give it 20 minutes.”]"))
    told = ["unbaked shell" in [one.tip.name for one in tips_for(it, (it,))] for it in map(column, (pie, more))]
    assert told == [True, False]


def test_a_count_is_set_apart_from_a_size():
    assert (set_apart("4 1.5 cups"), set_apart("4 1/2 cups")) == ("4 × 1.5 cups", "4 1/2 cups")
