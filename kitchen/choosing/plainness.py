"""How near a recipe is to the plain dish, by its title and by what it is made of."""

from collections.abc import Iterator
from functools import lru_cache

from kitchen.analysis.warnings import avoided_tags, concerns_of
from kitchen.comparison.columns import Column
from kitchen.comparison.families import Family, families_named, taste_of
from kitchen.dishes.lexicon import lexicon, phrases_in, phrases_of
from kitchen.dishes.matching import match, read_request, usual_in
from kitchen.dishes.titles import read_title, stems_of
from kitchen.food.base import Food
from kitchen.food.lookup import foods_in
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.wishes import claims_for
from kitchen.words import stems

TWIST = 0.12
MADE_OTHERWISE = 0.15
MADE_OF_ANOTHER_DISH = 0.2
OTHER_MEAT = 0.2
A_RELATIVE = 0.3
NAMED_FOR_A_DRINK = 0.3
OTHER_TASTE = 0.1
FLESH = ("meat", "seafood")
SLIGHT_ROLES = frozenset({"salt", "spice", "herb", "flavouring", "heat", "tool"})
ANY_MEAT = frozenset({"meat", "steak", "mince"})

Fault = tuple[float, str]
"""A cost on the scale of `match`, and a clause that gives the reason."""


def title_fit(dish: str, title: str, table: Table, ingredients: tuple[str, ...] = ()) -> float:
    """As `match`, but a diet that the table keeps is no variation: "Vegan Chili" is a vegetarian's plain chili."""
    claims = claims_for(table.diet, table.allergies)
    names = [dish, *(f"{claim} {dish}" for claim in claims), *[f"vegan {dish}"] * bool(table.diet)]
    if len(claims) > 1:
        names.append(" ".join((*claims[:2], dish)))
    return max(match(name, title, ingredients) for name in names)


def name_for_table(dish: str, table: Table) -> str:
    """The dish as a title that suits the table would name it, such as "vegetarian chili", or empty if none would.

    Nobody calls a cake vegetarian, so that word is not asked of a dish that is never savoury.
    """
    families, said = families_named(dish), stems(dish)
    meatless = bool(families) and not any("savoury" in family.kinds for family in families)
    claims = [
        claim
        for claim in claims_for(table.diet, table.allergies)
        if not set(stems(claim)) <= set(said) and not (claim == "vegetarian" and (meatless or "vegan" in said))
    ]
    return " ".join((*claims[:2], dish)) if claims else ""


def twist_in(dish: str, title: str) -> bool:
    """The title has a word such as "campfire" or "mug" that was not asked for."""
    said, asked = stems(title), set(stems(dish))
    return any(not asked.issuperset(said[start:end]) for start, end in phrases_in(said, phrases_of("twists.txt")))


def is_sweet_for_a_meal(dish: str, column: Column) -> bool:
    """Such as a cinnamon roll casserole for "casserole", which is too broad a word to have a family."""
    is_a_meal = tuple(stems(dish)) in phrases_of("savoury.txt")
    return is_a_meal and not column.unread and taste_of(column.analysis) == "sweet"


def wrong_taste(dish: str, column: Column) -> str:
    """The recipe's taste, `sweet` or `savoury`, when the dish is surely of the other one; else empty."""
    families = families_named(dish)
    if not families or column.unread or not _asks_for_no_more(dish, families):
        return ""
    taste = taste_of(column.analysis)
    usual = "savoury" if taste == "sweet" else "sweet"
    # Little sugar does not make a recipe savoury. Meat, fish or stock does.
    roles = {line.food.role for line in column.lines if line.food and not line.optional and not line.garnish}
    sure = taste == "sweet" or not roles.isdisjoint({"meat", "seafood", "stock"})
    return taste if sure and all(usual in family.kinds for family in families) else ""


def _asks_for_no_more(dish: str, families: tuple[Family, ...]) -> bool:
    """Whoever asks for chocolate lasagna or salmon cheesecake knows that it is not the usual kind."""
    names = {word for family in families for name in family.names for word in stems(name)}
    harmless = {"place", "diet", *(["meat"] if "savoury" in families[0].kinds else [])}
    return all(word.stem in names or word.role in harmless for word in read_request(dish).needed)


def lacks_the_makings(dish: str, column: Column) -> bool:
    """It has not got what any family of this name is made of, as a lasagna with no pasta has not."""
    families = families_named(dish)
    foods = [named.food for line in column.lines for named in line.resolved.named if named.food]
    return bool(families) and not column.unread and not any(family.fits(foods) for family in families)


def departures(dish: str, column: Column, table: Table) -> Iterator[Fault]:
    """What takes a recipe away from the plain dish, beyond what `title_fit` counts."""
    if twist_in(dish, column.recipe.title):
        yield TWIST, "its title suggests a twist on the dish"
    if _has_a_name_of_its_own(dish, column.recipe.title):
        yield A_RELATIVE, "its title also gives it another name"
    if drink := _drink_in_title(dish, column):
        yield NAMED_FOR_A_DRINK, f"it is named for {drink}"
    # A table that does without meat or eggs needs the dish made otherwise.
    for_a_diet = concerns_of(table) or any(word.role == "diet" for word in read_request(dish).needed)
    if not for_a_diet and lacks_the_makings(dish, column):
        yield MADE_OTHERWISE, "its ingredients do not seem to be the usual ones"
    elif _lacks_the_usual_meat(dish, column, table):
        yield OTHER_MEAT, "Trivet did not find the usual meat in it"
    if taste := wrong_taste(dish, column):
        yield OTHER_TASTE, f"it seems unusually {taste} for the dish"
    if other := _dish_within(dish, column):
        yield MADE_OF_ANOTHER_DISH, f"it calls for {other}, which is a dish of its own"


def _lacks_the_usual_meat(dish: str, column: Column, table: Table) -> bool:
    """An allergy to nuts does not make a vegetable lasagna the plain one, but doing without beef does."""
    meats = {word for word in usual_in(read_request(dish)) if lexicon().roles.get((word,)) == "meat"}
    foods = [food for word in meats for food in foods_in(word) if food.role == "meat"]
    if not foods or column.unread or table.diet or any(_is_avoided(food, table) for food in foods):
        return False
    kinds = (kind for food in column.listed if food.role == "meat" for kind in food.lineage)
    return not any(_is_one_of(kind.key, meats) for kind in kinds)


def _is_one_of(key: str, meats: set[str]) -> bool:
    """Every meat is a kind of "meat", and elk has steaks too, so those words count only with another."""
    said = set(stems(key))
    return bool(said & (meats - ANY_MEAT)) or (len(said) > 1 and said <= meats | {"ground", "minced"})


def _is_avoided(food: Food, table: Table) -> bool:
    return not avoided_tags(table).isdisjoint({*food.contains, *(kind.key for kind in food.lineage)})


@lru_cache(maxsize=256)
def foods_named(title: str) -> tuple[Food, ...]:
    """A name that is also a bought dish is taken word by word: "broccoli cheese soup" names broccoli and cheese."""
    foods = foods_in(title)
    within = (food for word in title.split() for food in foods_in(word)) if any(map(_is_a_dish, foods)) else ()
    return (*foods, *within)


def _is_a_dish(food: Food) -> bool:
    return food.role == "prepared" or lexicon().roles.get(tuple(stems(food.key)[-1:])) in ("dish", "name")


def meat_in_title(dish: str, column: Column, table: Table) -> str:
    """The meat or fish that a recipe is named for, if the table does without it and the request did not name it."""
    if any(food.role in FLESH for food in foods_named(dish)):
        return ""
    named = [food for food in foods_named(column.recipe.title) if food.role in FLESH and _is_avoided(food, table)]
    is_listed = any(food.role in FLESH and _is_avoided(food, table) for food in column.listed)
    return named[0].key if named and is_listed else ""


def _dish_within(dish: str, column: Column) -> str:
    """A bought dish that the recipe is built on, such as the ravioli of a short-cut lasagna."""
    asked = read_request(dish).words
    for line in column.lines:
        if line.food and line.food.role in ("pasta", "prepared") and not line.optional and not line.garnish:
            kind = line.food.lineage[-1].key
            usual = any(line.food.is_a(key) for wanted in column.family.needs for key in wanted.keys)
            if tuple(stems(kind)) in lexicon().dishes and asked.isdisjoint(stems(kind)) and not usual:
                return kind
    return ""


def _drink_in_title(dish: str, column: Column) -> str:
    """The alcohol that a recipe is named for, which not everyone at a table can have, unless it was asked for."""
    if not column.english or not any(food.role == "alcohol" for food in column.listed):
        return ""
    named = (food for food in foods_in(column.recipe.title) if food.role == "alcohol" and food not in foods_in(dish))
    return next((food.key for food in named), "")


def _has_a_name_of_its_own(dish: str, title: str) -> bool:
    """One part of the title names another dish, as in "Torn Pancakes (Kaiserschmarrn)"."""
    asked = read_request(dish).words
    return any(
        asked.isdisjoint(stems_of(part.main)) and any(word.role == "name" for word in part.main)
        for part in read_title(title)
    )


def is_in_the_words_of(dish: str, recipe: Recipe) -> bool:
    """The dish was asked for in another language than English, and the title has those very words."""
    foreign = any(word.translated for word in read_request(dish).needed) or not any(map(str.isascii, dish.split()))
    title = " ".join(stems(recipe.title))
    return foreign and all(word in title for word in stems(dish))
