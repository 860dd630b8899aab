"""Families of dish: what each is built on, and the ratios that decide how it turns out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from kitchen.analysis import Analysis
from kitchen.comparison.food_sets import FoodSet, blocks_of, fields_of, food_set, span_of
from kitchen.dishes.matching import match
from kitchen.food.base import Food
from kitchen.food.data_files import entries
from kitchen.food.vocabulary import ENGLISH
from kitchen.measures.temperatures import temperatures_in
from kitchen.words import stems

SWEET_SHARE = 0.08
"""The share of a recipe's weight in sugar and chocolate from which a dish of no known family is taken for sweet."""


@dataclass(frozen=True, slots=True)
class Lever:
    name: str
    foods: FoodSet
    nutrient: str
    """`fat` or `sugar` when only that much of each food counts, else empty."""
    usual: tuple[float, float]
    """Grams to 100 g of the backbone, or for a serving."""
    less: str = ""
    more: str = ""
    """A word for a recipe below the usual range, and one for a recipe above it."""
    meaning: str = ""
    per_serving: bool = False

    def side_of(self, value: float, times: float = 1) -> int:
        """-1 for a figure more than so many times below the usual range, 1 for one as far above it, and else 0."""
        low, high = self.usual
        return (value > high * times) - (value < low / times)


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    names: tuple[str, ...] = ()
    kinds: frozenset[str] = frozenset()
    """Its own name, that of the family that it is like, and its flags. Traits and swaps are filed under these."""
    needs: tuple[FoodSet, ...] = ()
    avoids: FoodSet = FoodSet()  # noqa: RUF009 - it is immutable
    backbone_name: str = ""
    backbone: FoodSet = FoodSet()  # noqa: RUF009
    levers: tuple[Lever, ...] = ()
    unlike: tuple[str, ...] = ()
    """Words of a title that mark a sort of the dish to which its usual ranges do not apply."""
    typical: tuple[FoodSet, ...] = ()
    """The ranges apply only to a recipe with one of each: a pancake with nothing to raise it is a crêpe."""

    def is_unlike(self, title: str) -> bool:
        said = set(stems(title))
        return any(said.issuperset(stems(words)) for words in self.unlike)

    def fits(self, foods: Sequence[Food]) -> bool:
        needed = all(any(food in wanted for food in foods) for wanted in self.needs)
        return needed and not any(food in self.avoids for food in foods)


@cache
def families() -> tuple[Family, ...]:
    blocks = {name: (names, lines) for name, names, lines in blocks_of("families.txt")}

    def build(name: str) -> Family:
        names, lines = blocks[name]
        facts = [line.partition(" ")[::2] for line in lines]
        like = next((build(value) for key, value in facts if key == "like"), Family(""))
        family = replace(like, name=name, names=tuple(entries(names)), kinds=like.kinds | {name})
        if any(key == "ratio" for key, _ in facts):
            family = replace(family, levers=tuple(lever for lever in family.levers if lever.per_serving))
        for key, value in facts:
            family = _with_fact(family, key, value)
        return family

    return tuple(map(build, blocks))


def _with_fact(family: Family, key: str, value: str) -> Family:
    match key:
        case "like":
            return family
        case "is":
            return replace(family, kinds=family.kinds.union(entries(value)))
        case "needs":
            return replace(family, needs=tuple(food_set(one) for one in value.split(";")))
        case "avoids":
            return replace(family, avoids=food_set(value))
        case "unlike":
            return replace(family, unlike=tuple(entries(value)))
        case "typical":
            return replace(family, typical=tuple(food_set(one) for one in value.split(";")))
        case "per":
            name, foods = fields_of(value)
            return replace(family, backbone_name=name, backbone=food_set(foods))
        case "serving":
            lever = Lever(family.backbone_name, family.backbone, "", span_of(value), per_serving=True)
            return replace(family, levers=(*family.levers, lever))
        case "ratio":
            name, foods, usual, words, meaning = fields_of(value)
            nutrient, of, rest = foods.partition(" of ")
            nutrient, foods = (nutrient, rest) if of and nutrient in ("fat", "sugar") else ("", foods)
            less, more = (word.strip() for word in words.split("/"))
            lever = Lever(name, food_set(foods), nutrient, span_of(usual), less, more, meaning)
            return replace(family, levers=(*family.levers, lever))
    raise ValueError(f"The family {family.name} has an unknown fact: {key}.")


@cache
def _names() -> tuple[tuple[frozenset[str], str, Family], ...]:
    return tuple((frozenset(stems(name)), name, family) for family in families() for name in family.names)


@lru_cache(maxsize=512)
def _named_by(text: str) -> tuple[Family, ...]:
    """The families that a dish or a title names: the longest name first, then in the order of the file."""
    said = set(stems(text))
    found = [(len(words), family) for words, name, family in _names() if words <= said and match(name, text)]
    return tuple(family for _, family in sorted(found, key=lambda pair: -pair[0]))


def families_named(dish: str) -> tuple[Family, ...]:
    """The families that a recipe for this dish could be of, the likeliest first."""
    return _named_by(dish)


def taste_of(analysis: Analysis) -> str:
    """`sweet` or `savoury`, by the recipe's ingredients alone."""
    return _taste(analysis)


def is_a_cross(title: str, family: Family) -> bool:
    """The title of a bake also names another sort of bake, as "Brownie Cookies" and "Cheesecake Roll" do."""
    said = set(stems(title)) - {word for name in family.names for word in stems(name)}
    others = (other for words, _, other in _names() if words <= said and other.name not in family.kinds)
    return "parts" in family.kinds and any("parts" in other.kinds for other in others)


def family_of(dish: str, analysis: Analysis) -> Family:
    """A name alone is not enough: a recipe must have what the family is made of, so a crab cake is no cake.

    The title speaks first when it narrows the dish, as "Pumpkin Pie" does for pie.
    """
    foods = [line.food for line in analysis.lines if line.food]
    asked = next((family for family in _named_by(dish) if family.fits(foods)), None)
    titled = next((family for family in _named_by(analysis.recipe.title) if family.fits(foods)), None)
    if asked and titled and "pie" in asked.kinds & titled.kinds:
        return titled
    # Pizzelle are sold as cookies, but never see an oven, so what is known of cookies is untrue of them.
    steps = analysis.recipe.directions
    if asked and not titled and "baked" in asked.kinds and analysis.language == ENGLISH and steps:
        asked = asked if any(map(temperatures_in, steps)) else None
    return asked or titled or Family("", kinds=frozenset({_taste(analysis)}))


def families_of(dish: str, analyses: Sequence[Analysis]) -> list[Family]:
    """A chocolate cake beside two plain ones is compared with them as a cake."""
    own = [family_of(dish, analysis) for analysis in analyses]
    foods = [
        [line.food for line in one.lines if line.food] for one, family in zip(analyses, own, strict=True) if family.name
    ]
    shared = next((family for family in _named_by(dish) if family.levers and all(map(family.fits, foods))), None)
    differing = len({family.name for family in own if family.name}) > 1
    return [shared if shared and differing and family.name else family for family in own]


def _taste(analysis: Analysis) -> str:
    weighed = [(line.food.role, float(line.grams or 0)) for line in analysis.lines if line.food]
    sweet = sum(weight for role, weight in weighed if role in ("sweet", "chocolate", "confection"))
    savoury = any(role in ("meat", "seafood", "stock") for role, _ in weighed)
    return "sweet" if not savoury and sweet > SWEET_SHARE * sum(weight for _, weight in weighed) else "savoury"
