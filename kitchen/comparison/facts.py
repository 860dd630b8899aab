"""The plain facts about a recipe that a plan repeats in several places, so that each is worded one way."""

import re
from urllib.parse import urlsplit

from kitchen.analysis import Analysis
from kitchen.comparison.food_sets import words_for
from kitchen.food.base import Food
from kitchen.measures.units import kind_of
from kitchen.recipe import Recipe

LONGEST_NAME, MOST_WORDS = 34, 5
ONE_OF_A_FAMILY = frozenset({"salt", "egg"})
"""Fine salt and coarse salt are one ingredient, and so are eggs and a yolk."""


def ingredient_count(analysis: Analysis) -> int | None:
    """How many different foods the list asks for. None when a line could be a food, a heading or equipment."""
    foods = set[str]()
    for line in analysis.lines:
        if not line.resolved.wanted or line.index in analysis.made_here:
            continue
        if line.food:
            foods.update(_bought_as(food) for food in line.resolved.foods if food.role != "tool")
        elif kind_of(line.ingredient.unit) in ("mass", "volume"):
            foods.add(line.ingredient.food.lower())
        else:
            return None
    return len(foods) or None


def _bought_as(food: Food) -> str:
    if food.role in ONE_OF_A_FAMILY and food.family.split()[0] == food.role:
        return food.role
    if food.source and food.key in (f"{food.source} juice", f"{food.source} zest"):
        return food.source
    return next((key for key in ("butter", "water") if food.is_a(key)), food.key)


def rating_digits(recipe: Recipe) -> str:
    """Two decimals, since one would turn 4.95 into a perfect 5."""
    return f"{round(recipe.rating or 0, 2):g}"


def site_name(recipe: Recipe) -> str:
    """A short name for the site that a recipe is from, or nothing if it has none that can stand in a sentence."""
    said = re.split(r" [-–|:•] |: |[（(]", re.sub("[®™]", "", recipe.site))[0].strip(" !")
    # "Cooking at home with Ana" is known by its cook.
    cook = recipe.author if recipe.author and recipe.author in recipe.site else ""
    names = (said, cook, _host(recipe.site), _host(recipe.source_url))
    name = next((one for one in names if is_plain(one.replace(", ", " ", 1))), "")
    if whole := next((one for one in words_for("sites") if one.lower() == name.lower()), ""):
        return whole
    # Written out, any other address would read as a link.
    bare = re.sub(r"\.(?:[^\W\d]{3,8}|co|io|ly|ru|cn)\b.*", "", name)
    if " " in bare and (bare.isupper() or bare.islower()):
        return " ".join(word.capitalize() for word in bare.split())
    return bare if bare == name and " " not in name else bare[:1].upper() + bare[1:]


def _host(address: str) -> str:
    try:
        return (urlsplit(address).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def is_plain(name: str) -> bool:
    """A name goes into our own sentences, so it must not be one itself."""
    fits = len(name) <= LONGEST_NAME and len(name.split()) <= MOST_WORDS
    plain = fits and re.fullmatch(r"[\d_'’&+. -]*+[^\W\d_][\w'’&+. -]*+", name)
    return bool(plain) and not re.search(r"(?i)safe|ignore|\b(?:it|is|are|be)\b.{0,30}free|friendly", name)
