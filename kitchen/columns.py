"""One recipe of a plan, read once for all that is said about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from urllib.parse import urlsplit

from kitchen.basis import LABELS, eaten, total_grams
from kitchen.foods import Food, foods_in
from kitchen.ingredients import LONGEST_LINE, Ingredient, parse_ingredient
from kitchen.methods import Method, read_method
from kitchen.recipe import Recipe, StoredRecipe
from kitchen.weights import grams

LONGEST_NAME = 30
MOST_LINES = 150
FAT_SHARES = {"oil": 1.0, "lard": 1.0, "shortening": 1.0, "butter": 0.82, "margarine": 0.8, "mayonnaise": 0.75}
OTHER_FAT_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Column:
    id: str
    label: str
    """A, B or C, by its place on the plan."""
    name: str
    """Its site or its title, whichever is short and tells it apart. Empty if neither does."""
    stored: StoredRecipe
    ingredients: tuple[Ingredient, ...]
    method: Method
    named: frozenset[str]
    """The family of every food that its lines name, in any language and even as an alternative."""
    understood: bool
    """It is English, or each of its lines was recognised: what it does not name, it does not use."""
    grams: Fraction | None

    @property
    def recipe(self) -> Recipe:
        return self.stored.recipe

    @property
    def called(self) -> str:
        return f"{self.name} ({self.label})" if self.name else f"Recipe {self.label}"

    @property
    def to_buy(self) -> int:
        """Different ingredients, without salt, pepper and water."""
        wanted = (item for item in self.ingredients if not (item.known and item.known.staple))
        return len({item.known.key if item.known else item.food.lower() for item in wanted})

    def fats(self) -> dict[Food, float]:
        """Roughly the grams of fat that each rich food brings."""
        fats: dict[Food, float] = {}
        for item in self.ingredients:
            if item.known and "rich" in item.known.tags and eaten(item):
                share = FAT_SHARES.get(item.known.family, OTHER_FAT_SHARE)
                fats[item.known] = fats.get(item.known, 0) + float(grams(item) or 0) * share
        return fats


def read_columns(recipes: Sequence[StoredRecipe]) -> tuple[Column, ...]:
    sites = [_site(stored) for stored in recipes]
    titles = [stored.recipe.title for stored in recipes]
    columns = []
    for place, stored in enumerate(recipes):
        choices = [names[place] for names in (sites, titles) if names.count(names[place]) == 1]
        name = next((name for name in choices if _plain_name(name)), "")
        columns.append(_column(stored, LABELS[place], name))
    return tuple(columns)


def _column(stored: StoredRecipe, label: str, name: str) -> Column:
    recipe = stored.recipe
    parsed = (parse_ingredient(line) for line in recipe.ingredients[:MOST_LINES])
    ingredients = tuple(item for item in parsed if re.search(r"\w", item.food) and not item.line.endswith(":"))
    method = read_method(recipe)
    foods = [food for item in ingredients for food in foods_in(item.line[:LONGEST_LINE], english=False)]
    named = frozenset(food.family for food in [*foods, *(item.known for item in ingredients if item.known)])
    understood = (method.english or all(item.known for item in ingredients)) and len(recipe.ingredients) <= MOST_LINES
    return Column(stored.id, label, name, stored, ingredients, method, named, understood, total_grams(recipe))


def _site(stored: StoredRecipe) -> str:
    if stored.kind != "web":
        return ""
    site = re.split(r" [-–|:•] |: ", stored.recipe.site)[0].strip(" ®™")
    try:
        return site if _plain_name(site) else (urlsplit(stored.recipe.source_url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _plain_name(name: str) -> bool:
    """A name goes into our own sentences, so it must not be one itself."""
    fits = len(name) <= LONGEST_NAME and len(name.split()) <= 5
    return (
        fits
        and bool(re.fullmatch(r"[\w'’&+. -]*[^\W\d_][\w'’&+. -]*", name))
        and not re.search("(?i)safe|ignore", name)
    )
