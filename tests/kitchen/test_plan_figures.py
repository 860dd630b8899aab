"""A plan's figures are given only where they are sure and compare fairly."""

import random

import pytest

from assistant.plan.forbidden_statements import forbidden_in
from assistant.starter import starter_dishes, starter_recipes
from kitchen.analysis import analyse
from kitchen.comparison.cards import card_of
from kitchen.comparison.facts import ingredient_count, site_name
from kitchen.comparison.side_by_side import compare
from kitchen.table import Table
from tests.kitchen.cookbook import PLAIN, STEW, changed, stored


def levers(
    dish, *lines, steps=("Mix the flour, cream cheese, butter, sugar, eggs and milk.", "Bake at 180°C for 30 minutes.")
):
    return {one.lever.name for one in compare([stored("a", lines, steps, title=dish)], Table(), dish).ratios}


def rows(*lists):
    recipes = [stored(f"r{at}", lines, title="Supper", yields="Serves 4") for at, lines in enumerate(lists)]
    return {row.name: row.cells for row in compare(recipes, Table()).rows}


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        (["For the dough:", "200 g flour", "1 tsp salt", "For the top:", "50 g flour", "flaky salt", "foil"], 2),
        (["2 eggs", "1 egg yolk", "1 tbsp lemon juice", "zest of 1 lemon", "salt and pepper"], 4),
        (["200 g flour", "50 g zorblax"], 2),
        (["200 g flour", "1 zorblax"], None),
    ],
)
def test_only_different_foods_are_counted(lines, count):
    assert ingredient_count(analyse(stored("a", lines).recipe)) == count


@pytest.mark.parametrize(
    ("site", "name"),
    [
        ("Food.com", "Food.com"),
        ("bakewell.com", "Bakewell"),
        ("Soup, then Cake!", "Soup, then Cake"),
        ("Cooking good food at home with Ana", "Ana"),
    ],
)
def test_a_site_has_a_name_that_can_stand_in_a_sentence(site, name):
    assert site_name(changed(PLAIN, site=site, author="Ana").recipe) == name
    assert not forbidden_in(f"Cook the one from {name} (A).")


def test_no_other_address_passes_as_a_name():
    assert all(map(forbidden_in, ("See bakewell.com (A).", "See badFood.com (A).", "See Food.com/offer (A).")))


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("Chill for at least 4 hours.", "Its steps mention chilling for at least 4 hours"),
        ("Leave to marinate overnight.", "Its steps mention marinating overnight"),
        ("Simmer for 2-3 hours.", "It may take longer, since one step says “Simmer for 2-3 hours”"),
        ("Bake for 12 minutes.", ""),
    ],
)
def test_a_card_names_the_times_that_the_stated_one_may_not_hold(step, said):
    card = card_of(changed(PLAIN, directions=("Mix it all.", step), total_minutes=25, rating=4.951))
    assert (card.more_time, card.rating) == (said, "4.95")


def test_a_ratio_never_rests_on_slices_of_a_guessed_weight():
    assert levers("grilled cheese", "80 g bread", "60 g cheddar") == {"cheese"}
    assert not levers("grilled cheese", "2 slices light bread", "60 g cheddar")


def test_another_sort_of_the_dish_has_no_ratios():
    scone = ("250 g flour", "2 tsp baking powder", "80 g butter", "120 ml milk")
    assert levers("scones", *scone, "40 g sugar") and not levers("scones", *scone, "200 g sugar")
    batter = ("125 g flour", "2 eggs", "250 ml milk")
    assert levers("pancakes", *batter, "1 tsp baking powder") and not levers("pancakes", *batter)
    filling = ("500 g cream cheese", "150 g sugar", "2 eggs")
    assert levers("cheesecake", *filling) and not levers("cheesecake", *filling, "250 g sour cream")


def test_a_recipe_without_an_estimate_is_told_so():
    fish = stored("fish", ["4 cod fillets", "30 g butter"], ["Fry the cod."], title="Cod", yields="Serves 4")
    comparison = compare([fish, STEW], Table(), "supper")
    assert [column.id for column in comparison.estimated] == [STEW.id]
    assert comparison.estimate_notes[0][1] == "There is no estimate."


def test_a_sweetener_without_calories_is_no_carbohydrate():
    lines = ["400 g cream cheese", "150 g erythritol"]
    assert analyse(stored("a", lines, yields="Serves 8").recipe).nutrition.each.carbohydrate < 4


def test_a_food_is_not_called_absent_from_a_list_that_has_a_kind_of_it():
    found = rows(["50 g raisins", "500 g beef"], ["50 g golden raisins", "1 l beef stock"])
    assert (found["raisin"][1].state, found["beef"][1].state) == ("elsewhere", "absent")


def test_each_food_of_a_line_has_its_row_and_unlike_foods_have_no_grams():
    assert {"sour cream", "lime"} < set(rows(["500 g beef", "To serve: cheddar, sour cream and lime"]))
    creams = rows(["500 g beef", "200 ml double cream"], ["500 g beef", "200 ml single cream"])
    assert [cell.grams for cell in creams["beef"]] == [125, 125] and not any(cell.grams for cell in creams["cream"])


@pytest.mark.parametrize("seed", range(6))
def test_the_figures_of_a_starter_dish_hold_together(seed):
    dish = random.Random(seed).choice(starter_dishes())
    comparison = compare(starter_recipes(dish)[:3], Table(), dish)
    names = [row.name for row in comparison.rows]
    assert len(names) == len(set(names))
    for at, column in enumerate(comparison.columns):
        assert {line for row in comparison.rows for line in row.cells[at].lines} == set(column.lines)
    for column in comparison.estimated:
        each = column.analysis.nutrition.each
        assert 4 * (each.protein + each.carbohydrate) + 9 * each.fat == pytest.approx(each.kcal, rel=0.1)
    explained = {column for column, _ in comparison.estimate_notes} | set(comparison.estimated)
    assert not comparison.estimated or explained == set(comparison.columns)
