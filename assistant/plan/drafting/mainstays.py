"""What a dish is chiefly made of or named for, and the parts that it has beside its body."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kitchen.analysis.lines import Line
from kitchen.choosing.plainness import foods_named
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import food_set, sort_of, words_for
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.tastes import eaten_lines, name_of
from kitchen.food.lookup import foods_in

FLESH = frozenset({"meat", "seafood", "protein"})
BULKY = FLESH | {"cheese", "pulse", "nut", "vegetable", "fruit", "chocolate", "confection", "alcohol", "sauce"}
STARCHES = frozenset({"pasta", "grain"})
KIN = ("$made of tomato", "$soured")
"""Within each of these, one food in place of another is no difference."""
LEAST_SHARE = 0.04
"""Of the weight of the dish."""
RUNNER_UP = 0.45
"""A second meat is named when it has this share of the first one's weight."""
_SERVED_ON = r"\b(?:serve|spoon|ladle)\w*\b[^.]{0,60}\b(?:with|over|on|alongside)\b[^.]{0,40}\b"
_HEADING = re.compile(r"(?:(?:for|to|make|the|homemade|easy|simple|quick) ){0,4}((?:[^\W\d]{1,24}[ -]){0,3}?)(%s)")


@lru_cache(maxsize=16)
def main_lines(column: Column) -> list[Line]:
    """The meat or fish of a savoury dish. What is not weighed may be the main thing, so it is never passed over."""
    if "sweet" in column.family.kinds:
        return []
    flesh = [one for one in eaten_lines(column) if one.food and one.food.role in FLESH]
    flesh = [one for one in flesh if one.food in food_set("$protein") and one.ingredient.quantity]
    heaviest = max((one.grams or 0 for one in flesh), default=0)
    least = max(RUNNER_UP * heaviest, LEAST_SHARE * column.grams)
    return sorted((one for one in flesh if (one.grams or least) >= least), key=lambda one: -(one.grams or 0))[:3]


@lru_cache(maxsize=16)
def titled_lines(column: Column, comparison: Comparison) -> list[Line]:
    """The lines that its title names beyond the dish. "Pepper" in a title is not the pinch that seasons everything."""
    asked = {food.family for food in foods_in(comparison.dish)}
    named = foods_named(column.recipe.title) if column.english else foods_in(column.recipe.title, False)
    titled = [food for food in named if food.family not in asked]
    titled = [food for food in titled if food.key != food.role]  # "vegetable" names no one food
    lines = (
        line
        for line in column.lines
        if (food := line.food) and line.checked and not line.optional and is_one_food(line)
        if not food.staple and food.family not in comparison.dish.lower()
        if food.role not in ("flour", "fat") or "savoury" not in column.family.kinds
        if any(food.is_a(one.key) or food.source == one.key for one in titled)
    )
    return sorted(lines, key=lambda line: -(line.grams or 0))


def bulky_lines(column: Column) -> list[Line]:
    """The foods that it has much of, the heaviest first. Flour, fat, sugar, stock and onions are in everything."""

    def is_bulky(line: Line) -> bool:
        food = line.food
        if not food or (line.grams or 0) <= LEAST_SHARE * column.grams:
            return False
        if food.role in STARCHES:
            return not re.search(_SERVED_ON + re.escape(food.family), column.method)
        if food.role == "cream" or food in food_set("$soured, coconut milk"):
            return line in column.body.lines
        return food.role in BULKY and ("salad" in column.family.kinds or not food.is_a("lettuce"))

    return sorted(filter(is_bulky, eaten_lines(column)), key=lambda line: -(line.grams or 0))


def parts_of(column: Column, dish: str) -> Iterator[tuple[str, list[Line]]]:
    """Its icing, crust or salsa, in the words of its own heading, with the lines under that."""
    alone, named = words_for("telling parts"), words_for("named parts")
    proper = {word.lower(): word for word in words_for("proper")}
    pattern = re.compile(_HEADING.pattern % "|".join(one.removeprefix("a ") for one in (*alone, *named)))
    for heading in dict.fromkeys(line.part for line in column.lines) if column.english else ():
        lines = [line for line in column.lines if line.part == heading and not line.optional]
        found = pattern.fullmatch(heading.lower().strip(" :-"))
        if not found or len(lines) < 2 or found[2] in dish.lower() or any(line in lines for line in main_lines(column)):
            continue
        kind, noun = re.sub(r"\w+", lambda word: proper.get(word[0], word[0]), found[1]), found[2]
        counted = f"a {noun}" in (*alone, *named)
        heaviest = max(lines, key=lambda line: line.grams or 0)
        if noun in alone or f"a {noun}" in alone or any(food.key not in dish.lower() for food in foods_in(kind)):
            yield f"{('an ' if (kind + noun)[0] in 'aeiouAEIOU' else 'a ') * counted}{kind}{noun}", lines
        elif noun == "crust" and heaviest.food and heaviest.food.role in ("confection", "nut"):
            yield f"a crust of {name_of(column, heaviest)}", lines


def is_one_food(line: Line) -> bool:
    """ "Cherry or grape tomatoes" are tomatoes either way."""
    return len({one.food and one.food.family for one in line.resolved.named}) == 1


def kind_of(line: Line) -> str:
    """A lemon's juice and its zest are one food."""
    return (line.food.source or line.food.family) if line.food else ""


def may_have(column: Column, line: Line) -> bool:
    """It lists that food, or one so vague that it may be that: "cheese" may be cheddar."""
    food = line.food
    if not food or column.unread:
        return True
    kinds = {food.family, food.source} - {""}
    alike = (one.family in kinds or one.source in kinds or food.is_a(one.key) for one in column.listed)
    vague = "meat" in line.ingredient.food.lower().split()
    return any(alike) or any(one.is_a(food.key) or (vague and one.role == "meat") for one in column.listed)


def is_only_in(column: Column, line: Line, others: Sequence[Column]) -> bool:
    """No other recipe lists the food, another of its sort or a choice that may be it, or has a word of it."""
    if not (others and line.checked) or any(may_have(other, line) for other in others):
        return False
    foods = [one.food for one in line.resolved.named if one.food]
    words = {word[:5] for food in foods for word in (food.key.split()[-1], food.source or food.family)}
    sorts = {sort_of(food) for food in foods if food.role not in ("cheese", "nut", "meat")}
    kin = [one for one in map(food_set, KIN) if line.food in one]

    def goes_without(other: Column) -> bool:
        if any(food in one for one in kin for food in other.listed):
            return False
        if any(sort_of(food) in sorts for food in other.listed):
            return False
        if not other.english:
            return other.known and other.spoken_of.isdisjoint(foods)
        if not other.spoken_of.isdisjoint(foods) or any(word in other.wording for word in words):
            return False
        # An aside may name it by another of its names.
        asides = (one.text for one in other.lines if "(" in one.text or "," in one.text)
        return not any(food in foods for text in asides for food in foods_in(text))

    return all(map(goes_without, others))


def goes_without_saying(line: Line, column: Column, dish: str) -> bool:
    """Every brownie has cocoa, but which meat or fruit a dish is made of is news."""
    food = line.food
    if not food or food.key.split()[-1] in dish.lower():
        return True
    if food.role == "vegetable" and "burger" in column.family.kinds:
        return True  # It is a garnish there.
    # A cupcake or a pie needs some flavour, and which one is news unless it was asked for.
    if column.family.name in ("chocolate cake", "sweet pie") and "chocolate" not in dish.lower():
        return False
    needed = any(food in foods for foods in column.family.needs)
    return needed and food.role not in (*FLESH, "fruit", "cheese", "pulse", "vegetable") and food.key != "coconut milk"
