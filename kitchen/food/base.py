"""The food base: what each food is, what it weighs, where it is sold and who must avoid it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache

from kitchen.food.data_files import DATA, entries, facts_of, files_in, lines_of
from kitchen.words import fold

Tags = frozenset[str]
"""Allergens as in `kitchen.table.ALLERGENS`, and `meat`, `rennet` and `animal` (honey, cochineal) for diets."""

NO_TAGS: Tags = frozenset()
CUP = 240
# What a role does in a dish, as `Food.tags` gives it.
EFFECTS = {
    "herb": ("seasoning",),
    "spice": ("seasoning",),
    "salt": ("seasoning",),
    "flavouring": ("seasoning",),
    "heat": ("heat", "seasoning"),
    "sweet": ("sweet",),
    "chocolate": ("sweet",),
    "confection": ("sweet",),
    "fat": ("rich",),
    "cream": ("rich",),
    "acid": ("acid",),
    "rising": ("rising",),
}
_NOT_WEIGHTS = frozenset({"usda", "role", "aisle", "has", "may", "not", "form", "of", "kind"})
_FLAGS = frozenset({"staple", "liquid", "group", "taken", "reusable", "traces", "buttery", "whisked", "thickened"})
_NOT_INHERITED = frozenset({"staple", "group", "form", "not", "kind"})


@dataclass(frozen=True, slots=True)
class Food:
    key: str
    """Its usual English name."""
    family: str
    """What it stands in for when recipes are compared: "sugar" for brown sugar. Often its own key."""
    aisle: str
    tags: frozenset[str] = NO_TAGS
    """All of `contains` and `may_contain`, its EFFECTS, and the flags of its row, such as `staple` and `group`."""
    density: Fraction | None = field(default=None, compare=False)
    """Grams in a millilitre."""
    pieces: tuple[tuple[str, Fraction], ...] = field(default=(), compare=False)
    """Grams in one piece, by unit; "each" for a whole one. It also holds the figures that `figure` gives."""
    parent: "Food | None" = field(default=None, compare=False, repr=False)
    """The food that this is a kind of."""
    role: str = ""
    contains: Tags = NO_TAGS
    may_contain: Tags = NO_TAGS
    """What depends on the brand."""
    forms: frozenset[str] = NO_TAGS
    source: str = ""
    """The key of the food that this is made from or a part of: "lemon" for lemon juice."""
    usda: str = ""
    """The number of the USDA row that gives its nutrients, or empty."""

    @property
    def id(self) -> str:
        """The key as a slug. A key never changes, so neither does this."""
        return food_id(self.key)

    @property
    def staple(self) -> bool:
        return "staple" in self.tags

    @property
    def lineage(self) -> tuple["Food", ...]:
        """This food, its parent, and so on up."""
        return (self, *self.parent.lineage) if self.parent else (self,)

    def is_a(self, key: str) -> bool:
        return self.key == key or (self.parent is not None and self.parent.is_a(key))

    def piece_grams(self, unit: str | None) -> Fraction | None:
        return self.figure("each" if unit in (None, "piece") else unit or "")

    def figure(self, name: str) -> Fraction | None:
        """Any number of its row, such as `small`, `cup.sliced`, `waste`, `drained` or `eaten`."""
        return next((value for known, value in self.pieces if known == name), None)

    def holding(self, contains: Tags, may_contain: Tags) -> "Food":
        """The same food with other allergens."""
        if (contains, may_contain - contains) == (self.contains, self.may_contain):
            return self
        tags = self.tags - self.contains - self.may_contain | contains | may_contain
        return replace(self, tags=tags, contains=contains, may_contain=may_contain - contains)


@dataclass(frozen=True, slots=True)
class Row:
    """A food as its file gives it."""

    names: list[str]
    facts: dict[str, str]
    aisle: str
    parent: str


def food_id(key: str) -> str:
    return "-".join(re.findall(r"\w+", fold(key).replace("'", "")))


def rows() -> Iterator[Row]:
    """Every food's line. Files of regional foods come last, since they name parents in other files."""
    for file in sorted(files_in("foods"), key=lambda file: file.name.startswith("regional")):
        aisle, above = "", list[str]()
        for line in lines_of(file):
            if line.startswith("["):
                aisle = line.strip("[] ")
                continue
            written, _, rest = line.partition("|")
            names, facts = entries(written), facts_of(rest)
            above = above[: (len(line) - len(line.lstrip())) // 2]
            yield Row(names, facts, aisle, above[-1] if above else facts.get("kind", ""))
            above.append(key_of(names[0]))


def key_of(name: str) -> str:
    return name.partition("@")[0]


@cache
def foods_by_key() -> dict[str, Food]:
    foods: dict[str, Food] = {}
    inherited: dict[str, dict[str, str]] = {"": {}}
    for row in rows():
        key, facts = key_of(row.names[0]), inherited[row.parent] | row.facts
        foods[key] = _food(key, facts, foods[row.parent] if row.parent else None, row.aisle)
        inherited[key] = {name: value for name, value in facts.items() if name not in _NOT_INHERITED}
    return foods


def _food(key: str, facts: dict[str, str], parent: Food | None, aisle: str) -> Food:
    removed = _tags(facts.get("not", ""))
    contains = _shared(_tags(facts.pop("has", "")) | (parent.contains - removed if parent else NO_TAGS))
    may = _shared((_tags(facts.pop("may", "")) | (parent.may_contain - removed if parent else NO_TAGS)) - contains)
    role, cup, usda = facts["role"], facts.get("cup"), facts.get("usda", "none")
    figures = [(name, value) for name, value in facts.items() if name not in _NOT_WEIGHTS and name not in _FLAGS]
    return Food(
        key,
        parent.family if parent and "group" not in parent.tags else key,
        facts.get("aisle", aisle),
        _shared(contains | may | _FLAGS.intersection(facts) | frozenset(EFFECTS.get(role, ()))),
        _density(cup) if cup else None,
        tuple(_figure(name, value) for name, value in figures if name != "cup"),
        parent,
        role,
        contains,
        may,
        _tags(facts.get("form", "")),
        facts.get("of", ""),
        "" if usda == "none" else usda,
    )


# Thousands of foods share a few hundred of these values.
@cache
def _shared(tags: Tags) -> Tags:
    return tags


@cache
def _tags(text: str) -> Tags:
    return frozenset(entries(text))


@cache
def _figure(name: str, value: str) -> tuple[str, Fraction]:
    return name, Fraction(value)


@cache
def _density(cup: str) -> Fraction:
    return Fraction(cup) / CUP


def all_foods() -> list[Food]:
    return list(foods_by_key().values())


def food_named(key: str) -> Food:
    """Raises KeyError."""
    return foods_by_key()[key]


@cache
def _by_id() -> dict[str, Food]:
    return {food.id: food for food in all_foods()}


def food_with_id(wanted: str) -> Food | None:
    return _by_id().get(wanted)


@cache
def _kinds() -> dict[str, list[Food]]:
    kinds: dict[str, list[Food]] = {}
    for food in all_foods():
        if food.parent:
            kinds.setdefault(food.parent.key, []).append(food)
    return kinds


def kinds_of(food: Food) -> list[Food]:
    """The foods directly under it."""
    return _kinds().get(food.key, [])


def in_forms(food: Food, forms: frozenset[str]) -> Food:
    """The nearest relative in the forms that a line gives: dried thyme for thyme. Else the food itself."""
    if forms <= food.forms or "group" in food.tags:
        return food
    relatives = [*kinds_of(food)]
    # A cup of cooked basmati is far nearer to cooked rice than to raw basmati.
    if food.forms or "cooked" in forms:
        above = [other for other in food.lineage[1:] if other.family == food.family]
        relatives += [near for other in above for near in (other, *kinds_of(other)) if near.contains == food.contains]
    fitting = [other for other in relatives if other.forms - food.forms and other.forms <= forms | food.forms]
    return max(fitting, key=lambda other: len(other.forms & forms), default=food)


@cache
def _claims() -> dict[str, tuple[Tags, Tags]]:
    split = (line.partition(" | ") for line in lines_of(DATA / "claims.txt"))
    return {name: (_tags(facts_of(rest)["not"]), _tags(facts_of(rest).get("may", ""))) for name, _, rest in split}


def with_claim(food: Food, claim: str) -> Food:
    """Vegan butter is a food of its own, without the milk. Vegan sugar is just sugar."""
    removed, instead = _claims()[claim]
    if removed.isdisjoint(food.tags):
        return food
    if not removed.isdisjoint(food.contains - {"rennet"}):
        remade = food.role in ("meat", "seafood", "milk", "cream", "cheese", "fat", "bread")
        stand_ins = instead if remade else instead & {"soy"}
        food = replace(food, key=f"{claim} {food.key}").holding(food.contains, food.may_contain | stand_ins)
    return food.holding(food.contains - removed, food.may_contain - removed)
