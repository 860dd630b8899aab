"""The end of a method: steps that stop before the oven, and flour that only thickens."""

import pytest

from assistant.plan.drafting import write_draft
from kitchen.comparison.columns import read_columns
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from tests.kitchen.cookbook import stored

LASAGNA = ["12 lasagna sheets", "500 g ground beef", "800 g canned tomatoes", "250 g ricotta", "200 g mozzarella"]
SAUCE = ["Fry the beef for 10 minutes.", "Add the tomatoes and simmer for 20 minutes."]


def lasagna(key, *ending):
    return stored(key, LASAGNA, [*SAUCE, *ending], title="Lasagna")


def test_a_lasagna_that_stops_after_its_sauce_is_not_picked():
    whole = lasagna("whole", "Layer with the sheets, ricotta and mozzarella, and bake for 40 minutes.")
    draft = write_draft("lasagna", [lasagna("cut"), whole], Table())
    assert draft.base_id == "whole" and "never says how to bake it" in draft.verdict.text


@pytest.mark.parametrize(
    "ending",
    ["Add the lasagna sheets, ricotta and mozzarella, cover and cook for 20 minutes.", "Assemble it and bake it."],
)
def test_one_that_is_finished_on_the_stove_or_in_few_words_is_whole(ending):
    assert read_columns("lasagna", [lasagna("one", ending)])[0].stops_short == ""


@pytest.mark.parametrize(
    ("step", "cornflour"),
    [
        ("Mix the flour with a little cold water and stir it in to thicken the stew.", True),
        ("Toss the beef in the flour. Add cold water and simmer to thicken.", False),
    ],
)
def test_cornflour_stands_in_for_flour_that_only_thickens(step, cornflour):
    lines, first = ["600 g beef", "2 carrots", "2 tbsp flour"], "Simmer the beef and carrots for 2 hours."
    (stew,) = read_columns("beef stew", [stored("stew", lines, [first, step], title="Beef stew")])
    (swap,) = swaps_for(stew, Table(allergies=("gluten",))).changes
    assert ("cornflour" in swap.title) == cornflour
