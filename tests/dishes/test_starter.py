import re
from itertools import combinations

import pytest

from assistant.starter import starter_dishes, starter_recipes
from kitchen.ingredients import parse_ingredient
from kitchen.words import stems

COOKBOOK = {stored.id: stored for dish in starter_dishes() for stored in starter_recipes(dish)}
each_recipe = pytest.mark.parametrize(
    "recipe", [each.recipe for each in COOKBOOK.values()], ids=lambda each: each.title
)

NOT_THE_FOOD = {
    "ground",
    "dried",
    "canned",
    "large",
    "fresh",
    "black",
    "white",
    "red",
    "powder",
    "and",
    "in",
    "of",
    "the",
}
STAPLES = {"salt", "sugar", "egg", "milk", "garlic", "onion", "vinegar", "vanilla", "butter", "cream", "stock", "cumin"}


def foods(recipe):
    return [set(stems(parse_ingredient(line).food)) - NOT_THE_FOOD for line in recipe.ingredients]


def test_twenty_dishes_have_three_recipes_each():
    assert len(starter_dishes()) >= 20
    assert {dish: len(starter_recipes(dish)) for dish in starter_dishes()} == dict.fromkeys(starter_dishes(), 3)


@pytest.mark.parametrize("dish", starter_dishes())
def test_a_dishs_recipes_differ(dish):
    lists = [{frozenset(food) for food in foods(stored.recipe)} for stored in starter_recipes(dish)]
    assert all(len(one & other) / len(one | other) < 0.6 for one, other in combinations(lists, 2))


@each_recipe
def test_the_steps_and_the_ingredients_agree(recipe):
    steps = set(stems(" ".join(recipe.directions)))
    assert [food for food in foods(recipe) if not food & steps] == []
    assert steps & STAPLES <= set(stems(" ".join((*recipe.ingredients, recipe.title))))
    assert all(parse_ingredient(line).quantity for line in recipe.ingredients)


@each_recipe
def test_temperatures_are_sound(recipe):
    steps = " ".join(recipe.directions)
    for fahrenheit, celsius in re.findall(r"(\d+)°F \((\d+)°C\)", steps):
        assert abs((int(fahrenheit) - 32) / 1.8 - int(celsius)) < 5
    if any(re.search("chicken(?! stock)|turkey", line) for line in recipe.ingredients):
        assert "165°F (74°C)" in steps


def test_recipes_say_who_wrote_them_and_invent_nothing():
    for stored in COOKBOOK.values():
        recipe = stored.recipe
        assert (stored.kind, stored.public) == ("starter", False)
        assert (recipe.site, recipe.author) == ("Trivet starter cookbook", "Model-written")
        assert not (recipe.source_url or recipe.nutrition or recipe.rating or recipe.picture_url)


def test_ids_last_from_release_to_release():
    assert starter_recipes("pancakes")[0].id == "a432b27f4f4af37c0be9b847"


@pytest.mark.parametrize(
    "dish", ["vegan pancakes", "pizza dough", "chili oil", "lasagna soup", "toast", "bread", "", "?"]
)
def test_a_near_miss_gets_nothing(dish):
    assert starter_recipes(dish) == []


def test_a_narrower_request_gets_only_what_fits():
    assert [stored.recipe.title for stored in starter_recipes("vegetarian chilli")] == ["Vegan Three-Bean Chili"]
