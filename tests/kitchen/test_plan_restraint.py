"""Times are told whole and once, a ratio predicts nothing, and a hole is named only where it is sure."""

from dataclasses import replace

import pytest

from assistant.plan.drafting import write_draft
from kitchen.comparison.cards import card_of
from kitchen.comparison.loose_ends import loose_ends
from kitchen.comparison.side_by_side import compare
from kitchen.table import Table
from kitchen.version.amounts import amounts_for
from tests.kitchen.cookbook import FUDGY, PLAIN, changed, stored
from tests.kitchen.test_comparison import figures


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        (
            "Let it cool in the switched-off oven. / Chill for at least 2 hours (or preferably overnight).",
            "cooling in the oven and chilling for at least 2 hours (or preferably overnight)",
        ),
        (
            "Let it rise overnight, and rest it for 1 hour next day. / Let it rise overnight. / Rest it for 1 hour.",
            "rising overnight and resting for 1 hour",
        ),
        ("Soak the oats for 6-8 hours. / Once soaked for 6-8 hours, drain them.", "soaking for 6-8 hours"),
        ("Store in the fridge for at least 6 hours. / Bake.", "chilling for at least 6 hours"),
        ("Leave to rise until doubled in size. / Bake.", "rising until doubled"),
        ("Chill for 1 hour. Overnight is even better.", "chilling for 1 hour, or preferably overnight"),
        ("Chill for several hours, or overnight if you have time.", "chilling for several hours, or overnight"),
        ("Add the soaked beans and leave on low for 8 hours. / Defrost in the fridge overnight.", ""),
        ("For the slow version, chill for 10 hours. / Cool completely before storing.", ""),
        ("Take it out of the fridge 1 hour before baking. / Refrigerate for up to 8 hours.", ""),
    ],
)
def test_a_wait_is_told_whole_and_once(steps, said):
    recipe = changed(PLAIN, directions=("Mix the flour and butter.", *steps.split(" / ")), total_minutes=600)
    assert card_of(recipe).more_time.removeprefix("Its steps mention ") == said


def brownie(name, *changes, **fields):
    lines = tuple(dict(changes).get(line, line) for line in FUDGY.recipe.ingredients)
    return replace(changed(FUDGY, ingredients=lines, site=name, **fields), id=name)


def test_the_leading_ratio_is_told_of_all_the_recipes_unless_their_own_words_pull_against_it():
    def advice(*others):
        return " ".join(one.text for one in write_draft("brownies", [FUDGY, *others], Table()).advice)

    butter = ("150 g butter", "350 g butter")
    assert "Range (B) has the richer batter, and Hob (A) the leaner." in advice(brownie("Range", butter))
    assert "of fat" in advice(brownie("Range", butter, ("250 g sugar", "150 g sugar")))
    assert "of fat" not in advice(brownie("Range", ("150 g butter", "40 g butter"), description="So fudgy."))
    assert "of fat" not in advice(brownie("Range", butter, title="Cakey Brownies"))
    assert "of fat" not in advice(brownie("Range", butter), brownie("Larder", ("150 g butter", "some butter")))


def test_an_ice_cream_has_no_figure_for_fat_that_leaves_out_its_yolks_and_chocolate():
    lines = ["300 ml double cream", "400 ml milk", "150 g sugar"]
    assert "fat" in figures("ice cream", stored("plain", lines, title="Ice Cream"))
    rich = stored("rich", [*lines, "4 egg yolks", "100 g dark chocolate"], title="Ice Cream")
    assert "fat" not in figures("ice cream", rich)


CAKE = ["200 g flour", "150 g sugar", "100 g butter", "2 eggs", "100 ml milk", "1 1/2 tsp baking soda"]


@pytest.mark.parametrize(
    ("lines", "holes"),
    [
        (CAKE, ["soda"]),
        ([*CAKE, "100 g yoghurt"], []),
        ([*CAKE, "2 tbsp honey"], []),
        (["Plain version", *CAKE[:5], "Rich version", *CAKE[:5]], ["versions"]),
        ([*CAKE[:5], "Custard, or toffee sauce (recipe below)"], ["below"]),
    ],
)
def test_a_hole_is_named_only_where_it_is_sure(lines, holes):
    cake = stored("cake", lines, ["Mix everything.", "Bake at 180°C for 30 minutes."], title="Cake")
    assert [one.name for one in loose_ends(compare([cake], Table(), "cake").columns[0])] == holes


def test_a_borrowed_amount_is_told_in_words_that_are_true_of_both_recipes():
    def stew(name, cut, grams):
        lines = [f"1 kg beef {cut}", f"{grams} g mushrooms", "500 ml red wine"]
        steps = ["Brown the beef.", "Add the wine and the mushrooms, and simmer for 2 hours."]
        return stored(name, lines, steps, title="Beef Bourguignon")

    base, other = compare([stew("a", "chuck", 100), stew("b", "shin", 300)], Table(), "beef bourguignon").columns
    ((_, change),) = amounts_for(base, [base, other], set())
    assert change.why.startswith("For its weight of beef, ")
