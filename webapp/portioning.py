"""The size and units that a request asks a recipe in."""

from flask import request

from kitchen.portions import Portion, portion_of
from kitchen.recipe import Recipe

PORTION_QUERY = {"servings": "How many it should serve.", "scale": "Or a factor, such as 2 or 3/2."}


def asked_portion(recipe: Recipe, usual_units: str = "original") -> Portion:
    ask = request.args.get
    return portion_of(recipe, ask("servings", ""), ask("scale", ""), ask("units", usual_units))
