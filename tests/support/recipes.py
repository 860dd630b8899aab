"""Small recipes for tests, each unlike the others."""

import itertools
import time

from kitchen.recipe import Recipe, StoredRecipe
from kitchen.sources import page_key
from trivet.ids import id_for, new_id

FOODS = ("rice", "leeks", "carrots", "lentils", "onions", "potatoes", "peas", "spinach", "tomatoes", "beans", "corn")
_numbers = itertools.count(1)


def a_recipe(title, *more_ingredients, **fields):
    number = next(_numbers)
    foods = [FOODS[(number * 3 + step) % len(FOODS)] for step in range(3)]
    lines = (*(f"{number + 10 * place} g {food}" for place, food in enumerate(foods, 1)), *more_ingredients)
    steps = (f"Chop the {foods[0]} and the {foods[1]}.", f"Simmer with the {foods[2]} for {5 + number % 40} minutes.")
    return Recipe(title, lines, steps, **{"yields": "4 servings", **fields})


def a_web_recipe(title, *more_ingredients, **fields):
    site = f"site{next(_numbers)}.example"
    return a_recipe(title, *more_ingredients, **{"site": site, "source_url": f"https://{site}/recipe", **fields})


def store_public(graph, title, *more_ingredients, **fields):
    recipe = a_web_recipe(title, *more_ingredients, **fields)
    stored = StoredRecipe(
        id_for("web", page_key(recipe.source_url)), recipe, "web", public=True, created_at=time.time()
    )
    graph.add_recipe(stored)
    return stored


def store_own(graph, person_id, title, *more_ingredients, **fields):
    recipe = a_recipe(title, *more_ingredients, **fields)
    stored = StoredRecipe(new_id(), recipe, "own", person_id, created_at=time.time())
    graph.add_recipe(stored)
    return stored
