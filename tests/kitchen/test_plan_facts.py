"""The table, the figures and the resized recipe say no more than their sources do."""

from fractions import Fraction

import pytest

from kitchen.analysis import analyse
from kitchen.analysis.cautions import cautions_for
from kitchen.comparison.side_by_side import compare
from kitchen.ingredients import parse_ingredient
from kitchen.measures.scaling import scale_line
from kitchen.portions import Portion, size_for_household
from kitchen.recipe import Recipe, Section
from kitchen.table import Table
from kitchen.version.changes import with_changes
from kitchen.version.swaps import swaps_for
from tests.kitchen.cookbook import PLAIN, STEW, changed, stored


def recipe(*lines, steps=(), yields="Serves 4"):
    return Recipe("Supper", lines, steps, yields=yields, language="en")


def rows(*lists):
    recipes = [stored(f"r{place}", lines, title="Supper") for place, lines in enumerate(lists)]
    return {row.name: row.cells for row in compare(recipes, Table()).rows}


def test_the_table_has_the_authors_words_and_not_the_food_bases():
    found = rows(["4 slices whole grain bread", "60 g Swiss cheese", "3 scallions"], ["2 slices bread", "50 g cheese"])
    assert found["bread"][0].written == (("4 slices", "whole grain bread"),)
    assert [cell.written for cell in found["cheese"]] == [(("60 g", "Swiss cheese"),), (("50 g", ""),)]
    assert found["scallions"][0].written == (("3", "scallions"),)


@pytest.mark.parametrize(
    ("line", "food"),
    [
        ("2 kg pork roast shoulder", "pork shoulder"),
        ("6 fresh mint leaves, rinsed, dried", "mint"),
        ("1 tsp mint, dried", "dried mint"),
        ("3 tbsp crushed peppermint", "candy cane"),
        ("70 g tomato purée", "tomato paste"),
        ("500 g tomato purée", "passata"),
        ("100 g passata", "passata"),
        ("3 egss", "egg"),
        ("1 chicken (about 1.5 kg)", "whole chicken"),
    ],
)
def test_a_line_is_taken_for_the_right_food(line, food):
    assert parse_ingredient(line, "en").known.key == food


@pytest.mark.parametrize(
    ("line", "optional"),
    [
        ("300 g penne (gluten-free if preferred)", False),
        ("80 g honey, plus more to finish, if desired", False),
        ("2 slices gluten-free bread (optional)", True),
        ("1 chilli, for extra heat, optional", True),
    ],
)
def test_a_choice_of_kind_or_of_more_does_not_make_a_food_optional(line, optional):
    assert parse_ingredient(line, "en").optional is optional


def test_two_doughs_and_what_they_share_are_one_mixture():
    lines = ("150 g butter", "200 g sugar", "100 g flour", "100 g flour", "15 g cocoa", "50 g icing sugar")
    parts = (Section("Dough", 0), Section("Pale dough", 2), Section("Dark dough", 3), Section("Icing", 5))
    (column,) = compare([changed(PLAIN, ingredients=lines, sections=parts)], Table(), "cookies").columns
    assert [line.index for line in column.body.lines] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("line", ["1 whole trout fillet", "1 cod fillet (or three 6-oz pieces)"])
def test_there_is_no_nutrition_when_the_fish_could_be_any_size(line):
    assert analyse(recipe("2 cod fillets", "20 g butter")).nutrition
    assert analyse(recipe(line, "20 g butter")).nutrition is None


def test_a_plan_shows_no_nutrition_that_is_disputed_or_rests_on_a_guessed_joint():
    (column,) = compare([STEW], Table(), "stew").estimated
    kcal = round(column.analysis.nutrition.each.kcal)
    for said, shown in ((kcal + 40, True), (kcal * 4, True), (kcal * 2 + 50, False)):
        assert (
            bool(compare([changed(STEW, nutrition=(("calories", f"{said} kcal"),))], Table(), "stew").estimated)
            is shown
        )
    assert not compare([changed(STEW, ingredients=("1 pork roast", "2 onions"))], Table(), "stew").estimated


def test_a_drained_can_counts_for_what_is_left():
    whole, drained = (analyse(recipe(f"1 (400 g) can tomatoes{how}")).nutrition.each.kcal for how in ("", ", drained"))
    assert drained == pytest.approx(0.6 * whole)


def test_a_pint_is_british_in_a_british_recipe():
    british = recipe("1 pint milk", "50 g plain flour", steps=("Warm ½ pint of the milk in a 2-pint dish.",))
    metric = Portion(british, units="metric").recipe
    assert (metric.ingredients[0], metric.directions) == ("570 ml milk", ("Warm 285 ml of the milk in a 2-pint dish.",))
    assert analyse(british).lines[0].grams > 560
    assert Portion(british).recipe == british
    assert Portion(recipe("1 pint milk", "1 cup flour"), units="metric").recipe.ingredients[0] == "480 ml milk"


def test_a_can_in_a_step_follows_the_list():
    beans = recipe("1 can kidney beans", "1 onion", steps=("Fry the onion, and tip in a can of kidney beans.",))
    assert Portion(beans, Fraction(1, 2)).recipe.directions == ("Fry the onion, and tip in the kidney beans.",)


def test_a_households_size_leaves_half_a_can_and_not_a_third():
    size = size_for_household(recipe("1 can kidney beans", "1 onion", yields="Serves 6"), 2)
    assert (size.factor, size.for_wholes) == (Fraction(1, 2), True)
    assert size_for_household(recipe("3 cans kidney beans", yields="Serves 6"), 2).factor == Fraction(1, 3)


def test_what_a_step_packs_into_a_cup_stays_in_cups():
    green = recipe("2 cups kale", "1 cup water", steps=("Pack the kale hard into a measuring cup.", "Add the water."))
    assert Portion(green, units="metric").recipe.ingredients == ("2 cups kale", "240 ml water")


def test_small_amounts_are_ones_that_spoons_can_measure():
    assert scale_line("¾ tsp salt", Fraction(1, 2)) == "¼ tsp + ⅛ tsp salt"
    assert scale_line("½ cup grated cheddar", Fraction(1, 3)) == "2½ tbsp grated cheddar"


def test_a_known_food_with_a_strange_word_is_not_said_to_be_unknown():
    said = [one.text for one in cautions_for(recipe("4 rolls, zorbled"), Table(allergies=("gluten",)))]
    assert said[1] == "Not checked: “zorbled” in the line for rolls (line 1). Check for yourself what that adds."


def test_chocolate_needs_its_label_read_for_a_nut_allergy():
    sweet = recipe("100 g chocolate chips", "50 g nut-free chocolate")
    (caution,) = cautions_for(sweet, Table(allergies=("peanuts",)))
    assert caution.text == "May have traces of nuts: chocolate chips (line 1). Check the label."
    assert not cautions_for(sweet, Table(allergies=("fish",)))


def swapped(table, lines, steps, title="Supper", sections=()):
    (column,) = compare(
        [changed(stored("one", lines, title=title), directions=steps, sections=sections)], table
    ).columns
    swaps = swaps_for(column, table)
    return with_changes(column, swaps.changes).recipe, swaps.gaps


def test_a_food_that_is_left_out_is_gone_from_every_step():
    lines = ["400 g tofu", "500 ml water", "Prawns, optional", "Clams, optional"]
    made, _ = swapped(Table(diet="vegetarian"), lines, ("Add the tofu, prawns and clams to the water.", "Serve hot."))
    assert made.ingredients == ("400 g tofu", "500 ml water")
    assert made.directions[0] == "Add the tofu to the water."


def test_a_step_offers_no_choice_that_the_table_avoids_and_says_its_food_once():
    lines = ["2 tbsp butter or olive oil", "200 ml coconut milk or double cream", "300 g leeks"]
    steps = ("Fry the leeks in the butter or olive oil.", "Stir in the coconut milk or double cream.")
    made, _ = swapped(Table(diet="vegan"), lines, steps)
    assert made.directions == ("Fry the leeks in the olive oil.", "Stir in the coconut milk.")


def test_a_stand_in_keeps_the_lines_shape_and_warmth():
    made, _ = swapped(Table(allergies=("gluten", "milk")), ["1 baguette", "1 cup spelt orzo", "200 ml warm milk"], ())
    assert made.ingredients == ("1 gluten-free baguette", "1 cup gluten-free orzo", "200 ml unsweetened soy milk, warm")


def test_an_optional_part_does_not_lose_only_its_flour():
    lines, parts = ["500 ml cream", "200 g flour", "100 g butter"], (Section("Biscuits (optional)", 1),)
    made, (gap,) = swapped(Table(allergies=("gluten",)), lines, ("Rub the flour and butter together.",), sections=parts)
    assert "200 g flour" in made.ingredients and "whole part" in gap.why


def test_the_ounces_of_a_drink_are_fluid():
    assert Portion(recipe("12 oz beer"), units="metric").recipe.ingredients == ("360 ml beer",)


def test_an_amount_for_each_piece_does_not_grow():
    patties = recipe("4 tsp paprika", "500 g beef mince", steps=("Shake 1 tsp of paprika over the patty.",))
    assert Portion(patties, Fraction(2)).recipe.directions == patties.directions


def test_a_weight_that_is_for_all_the_pieces_grows_and_a_price_goes():
    bought = recipe("3 to 4 (1 pound) chicken breasts", "1 onion ($0.40)")
    assert Portion(bought, Fraction(2)).recipe.ingredients == ("6–8 (2 pounds) chicken breasts", "2 onions")


def test_a_heat_that_is_given_both_ways_is_not_converted():
    hot = recipe("1 onion", steps=("Heat the oven to 425F/220C.",))
    assert Portion(hot, units="metric").recipe.directions == hot.directions


def test_what_another_part_makes_is_not_said_to_contain_what_a_bought_one_would():
    lines = ("50 g basil", "30 g walnuts", "60 ml olive oil", "300 g pasta", "100 g pesto")
    pasta = Recipe("Supper", lines, (), (Section("Pesto", 0), Section("Pasta", 3)))
    assert [one.heading for one in cautions_for(pasta, Table(allergies=("milk",)))] == ["May contain milk if bought"]


def test_a_second_amount_that_does_not_scale_is_marked():
    made = Portion(recipe("30 crackers (crush 6 of them)", "1 cup flour (125 g)"), Fraction(2)).recipe
    assert made.ingredients == (
        "60 crackers (crush 6 of them) (later figures are for the original size)",
        "2 cups flour (250 g)",
    )
    assert all(line.checked for line in analyse(made).lines)


def test_a_lines_own_spoons_are_its_us_amount():
    assert Portion(recipe("12 g salt (2 tsp)"), units="us").recipe.ingredients == ("2 tsp salt",)
