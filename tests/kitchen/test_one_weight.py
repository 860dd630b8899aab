"""One weight for a cup, birds and joints in sizes that are sold, and figures that are left unsaid when in doubt."""

import random
import re
from fractions import Fraction

import pytest

from kitchen.analysis import analyse
from kitchen.comparison.side_by_side import compare
from kitchen.recipe import Recipe
from kitchen.table import Table
from tests.kitchen.cookbook import stored
from tests.kitchen.test_sizes import made, yours


def grams_in(text):
    return float(re.search(r"([\d.]+) ?g\b", text)[1])


@pytest.mark.parametrize("seed", range(4))
def test_a_cup_weighs_the_same_in_the_list_and_in_a_step(seed):
    rng = random.Random(seed)
    for _ in range(8):
        food = rng.choice(("pecans", "Parmesan", "rolled oats", "raisins", "plain flour", "almonds"))
        line = rng.choice(("2 cups {}", "2 cups {} (chopped)", "7 ounces {} (2 cups)", "2 cups (215 g) {}, divided"))
        steps = (f"Weigh out 2 cups {food}.", f"Stir in 1/2 cup {food}.")
        recipe = made(rng.choice(("1", "1/2", "2/3", "3/2", "2")), (line.format(food),), steps, "metric")
        listed, whole, quarter = map(grams_in, (*recipe.ingredients, *recipe.directions))
        assert whole == listed and quarter == pytest.approx(listed / 4, rel=0.08), recipe


def test_a_weight_that_one_line_or_step_gives_holds_for_the_food():
    flours = made(1, ("2 cups (280 g) plain flour", "1/2 cup plain flour"), (), "metric")
    assert flours.ingredients[1] == "70 g plain flour"
    oats = made(1, ("2 cups rolled oats",), ("Toast 1 cup (100 g) rolled oats.",), "metric")
    assert oats.ingredients == ("200 g rolled oats",)


def test_only_what_is_poured_is_given_in_millilitres():
    lines = ("6 tablespoons Quixo", "1 cup frozen spinach or kale", "1 cup milk")
    recipe = made(1, lines, ("Blend 1 cup spinach with 1 cup milk.",), "metric")
    assert recipe.ingredients == (*lines[:2], "240 ml milk")
    assert recipe.directions == ("Blend 1 cup spinach with 240 ml milk.",)


@pytest.mark.parametrize(
    ("line", "factor", "units", "sold"),
    [
        ("1 (3-pound) pork loin roast, tied", "2/3", "original", "2 lb pork loin roast, tied"),
        ("1 beef brisket (about 2 kg), trimmed", "1/2", "original", "1 kg beef brisket, trimmed"),
        ("1.5 kg whole chicken", "2", "original", "2 × 1.5 kg whole chicken"),
        ("12 lb turkey", "2", "metric", "2 × 5.45 kg turkey"),
        ("3 lb chicken thighs", "2", "original", "6 lb chicken thighs"),
    ],
)
def test_meat_is_written_as_it_is_sold(line, factor, units, sold):
    assert made(factor, (line,), (), units).ingredients == (sold,)


@pytest.mark.parametrize(
    ("line", "factor"),
    [
        ("12 lb turkey, thawed", 1),
        ("1 sea bass (about 1.2 kg), gutted", 1),
        ("2 kg leg of lamb", 1),
        ("2 racks baby back ribs", "1/2"),
        ("1.6 kg beef topside joint", "1/2"),
        ("1.6 kg beef shin, cut into chunks", "1/4"),
    ],
)
def test_what_comes_whole_is_not_cut_for_a_small_household(line, factor):
    version = yours("Sunday lunch", [line, "1 tsp salt"], ["Cook it."], "Serves 8", 2)
    assert version.portion.factor == Fraction(factor)
    assert ("for your 2, so expect leftovers" in version.size_note) == (factor != "1/4")


def test_a_neighbouring_size_keeps_the_eggs_whole():
    version = yours("Fritters", ["3 eggs", "900 g potatoes"], ["Mix and cook."], "Serves 6", 3)
    assert version.recipe.ingredients[0] == "2 eggs"


def compared(*lists, steps=("Mix it all.",), yields=("Serves 4", "Serves 4")):
    recipes = [stored(str(at), lines, steps, title="Supper", yields=yields[at]) for at, lines in enumerate(lists)]
    return compare(recipes, Table(), "supper")


PLAIN = ["500 g potatoes", "100 g cheddar"]


@pytest.mark.parametrize(
    "lines",
    [
        [*PLAIN, "2 cups sunflower oil"],
        [*PLAIN, "3 kg turkey"],
        [*PLAIN, "200 g sun-dried tomatoes, drained"],
        ["Quick version", *PLAIN, "Slow version", *PLAIN],
        [
            "For the whipped cream:",
            "100 ml cream",
            "10 g sugar",
            "1 tsp vanilla",
            "Rest:",
            *PLAIN,
            "1 cup homemade whipped cream",
        ],
    ],
)
def test_there_is_no_estimate_in_doubt_and_no_reason_is_guessed(lines):
    comparison = compared(PLAIN, lines, steps=("Heat the oil to 180°C, cook the potatoes in it and lift them out.",))
    assert [note for _, note in comparison.estimate_notes] == ["There is no estimate."]


def test_a_slice_is_a_serving_and_a_missing_yield_is_a_reason():
    sliced = compared(PLAIN, PLAIN, yields=("4 slices", "Serves 4"))
    assert (len(sliced.estimated), sliced.estimated_per) == (2, "serving")
    assert "found no yield" in compared(PLAIN, PLAIN, yields=("Serves 4", "")).estimate_notes[0][1]


def test_a_part_is_counted_once():
    part = ("For the herb butter:", "100 g butter", "10 g parsley", "5 g garlic", "For the dish:", "500 g potatoes")
    once, twice = (analyse(Recipe("", lines, ())).nutrition for lines in (part, (*part, "100 g herb butter")))
    assert once.each == twice.each


def test_the_words_of_a_name_or_a_remark_make_no_rows():
    lines = ["500 g beef", "Smokehouse Apple n Brown Sugar Rib Candy", "Oil for toasting tortillas and cooking eggs"]
    assert {"apple", "candy", "egg"}.isdisjoint(row.name for row in compared(lines, PLAIN).rows)


def test_a_heading_is_not_shown_past_one_that_may_have_been_missed():
    lines = ["For the dough:", "20 g butter", "Once it has risen", "50 g butter"]
    (butter,) = (row for row in compared(lines, PLAIN).rows if row.name == "butter")
    assert [words for _, words in butter.cells[0].written][:2] == ["butter (dough)", "butter"]


def test_the_table_says_which_flour_it_goes_by():
    cake = ["For the cake:", "200 g plain flour", "100 g butter", "150 g sugar", "2 eggs", "100 ml milk"]
    steps = ["Beat the butter, sugar, eggs, milk and flour.", "Bake for 40 minutes."]
    crumbed = stored("a", [*cake, "For the topping:", "80 g plain flour", "50 g butter"], steps, title="Coffee cake")
    iced = stored("b", [*cake, "For the glaze:", "80 g icing sugar"], steps, title="Coffee cake")
    comparison = compare([crumbed, iced], Table(), "coffee cake")
    assert comparison.basis.lines == (("A", "“200 g plain flour”"),)
