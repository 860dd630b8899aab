"""The size of your version: the household's where that makes sense, and what to know about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from kitchen.analysis.steps.pans import is_frying_oil
from kitchen.comparison.columns import Column
from kitchen.comparison.demands import demands_of
from kitchen.comparison.ratios import ratios_of
from kitchen.dividing import cooker_of, one_each
from kitchen.food.vocabulary import ENGLISH
from kitchen.measures.step_sizes import tin_for, tins_in
from kitchen.measures.timers import timers_in
from kitchen.measures.wholes import is_sold_at, wholes_in
from kitchen.measures.yields import is_a_serving
from kitchen.portions import (
    A_BATCH,
    MOST_IN_A_COOKER,
    MOST_NUDGE,
    Portion,
    dividing_size,
    in_words,
    kind_factors,
    size_for_household,
    unasked_factor,
)
from kitchen.recipe import Recipe
from kitchen.table import Table

IN_A_TIN = frozenset({"soft crumb", "cheesecake", "pie", "yeasted", "ice cream", "cookie", "rubbed", "pastry"})
"""Kinds of dish that are made as a whole batch, however few will eat them."""
SMALLEST_ASKED = Fraction(1, 6)
NEARLY_ALL = 0.8
FAR_MORE = (2, 3, 12)
"""From this many servings a head, or slices and the like, or smaller pieces, there will be leftovers."""
SMALL_SERVING = 0.75
"""Under this share of the least usual serving, a "serving" is one taco and not one dinner."""
LARGEST_PIECE = 90
"""In grams. A "serving" of dumplings that weighs less is one dumpling."""
ONE_EACH = (
    "burgers",
    "burritos",
    "sandwiches",
    "steaks",
    "fillets",
    "chops",
    "wraps",
    "quesadillas",
    "cheeses",
    "drink",
)
CUT_FROM_ONE = ("squares", "slices", "bars", "pieces", "wedges", "brownies")
"""Pieces of these names are a serving each, but they are baked as one."""
FROM_A_BATTER = (Fraction(3, 2), 5)
"""With fewer pancakes a head than the first the batch is doubled, and with as many as the second it is halved."""
_ONE_PAN = re.compile(r"\b(?:wok|skillet|frying pan)\b")
_TWO_WHOLES = re.compile(r"(?i)\b(?:2|two) (?:[\w-]{1,12} )?(pies|tarts|loaves|pizzas)\b")


@dataclass(frozen=True, eq=False)
class Sizing:
    base: Column
    recipe: Recipe
    """The base with its ticked changes."""
    table: Table
    asked: int | None
    """The number of people that the plan was asked for."""
    scale: Fraction | None
    units: str
    """These two are the person's own choices, where they have made any."""

    @property
    def _in_a_tin(self) -> bool:
        kinds = self.base.family.kinds
        baked = "baked" in kinds or bool(demands_of(self.base).oven)
        return ("batter" not in kinds and not IN_A_TIN.isdisjoint(kinds)) or ("sweet" in kinds and baked)

    @cached_property
    def _asked_scale(self) -> Fraction | None:
        """A number that was asked for is kept to exactly, where the recipe counts servings."""
        made = self.base.analysis.made
        if not made or not self.asked or self.asked != self.table.servings:
            return None
        counted = made.kind == "servings" or (made.kind == "pieces" and made.noun.lower() in CUT_FROM_ONE)
        factor = self.asked / made.amount.quantity
        return factor if counted and factor >= SMALLEST_ASKED and not self._unsold(factor) else None

    def _unsold(self, factor: Fraction) -> list[str]:
        """The birds and joints that no shop would have at this size."""
        kept = (line for line in self.base.lines if line.text in self.recipe.ingredients)
        return [self.base.word_for(line) for line in kept if not is_sold_at(line.ingredient, factor)]

    @property
    def _served_two_ways(self) -> bool:
        """It feeds one number as a main and another as a side, and the household is between the two."""
        people, yields = self.table.servings or 0, self.base.recipe.yields
        counts = [int(count) for count in re.findall(r"\d{1,3}", yields)]
        return "main" in yields.lower() and len(set(counts)) > 1 and min(counts) <= people <= max(counts)

    @cached_property
    def kept_whole(self) -> bool:
        """It serves more than the household, and is not cut down."""
        people, made = self.table.servings, self.base.analysis.made
        if not people or not made or made.kind != "servings" or self._asked_scale:
            return False
        if self._served_two_ways or people >= made.amount.quantity:
            return self._served_two_ways
        if self._in_a_tin or people >= NEARLY_ALL * made.amount.quantity or "pulled pork" in self.base.family.kinds:
            return True
        size = size_for_household(self.recipe, people)
        return not size or size.factor == 1 or self.base.serves_pieces or self._has_small_servings

    @property
    def _has_small_servings(self) -> bool:
        ratios = (ratio for ratio in ratios_of([self.base]) if ratio.lever.per_serving)
        return any(ratio.figures[0].value < SMALL_SERVING * ratio.lever.usual[0] for ratio in ratios)

    @property
    def size_line(self) -> str:
        """How much of the recipe this is. It is empty at the written size."""
        factor = self.portion.factor
        if factor == 1:
            return ""
        said = f"This is {in_words(factor)} the recipe."
        if self.base.analysis.language != ENGLISH:
            return f"{said} Times and counts in the steps are for the original size."
        return said + " The times are for the original size." * any(map(timers_in, self.recipe.directions))

    @property
    def size_note(self) -> str:
        """That the household's size was not applied, or what to watch for at the size that was.

        A reason is given only where it is sure.
        """
        factor, made, people = self.portion.factor, self.base.analysis.made, self.table.servings
        if factor != 1:
            return " ".join((*self._whom_it_feeds(factor), *self._cautions(factor)))
        if self._counts_pieces and self.portion.pieces:
            return "This is the whole batch, as written."
        if self._counts_pieces:
            return f"It is kept as written. Its “{self.base.recipe.yields}” seem to count pieces, not people."
        if not people:
            return ""
        if made and self.doubted and made.amount.most < people:
            return f"It is kept as written. It says “{self.base.recipe.yields}”, so check that it feeds your {people}."
        if self.doubted or not made or made.kind not in ("servings", "pieces"):
            unsaid = not self.doubted and not self.base.may_say_its_size
            return "It is kept as written" + ", and does not say how many people it serves" * unsaid + "."
        if self._served_two_ways and self.kept_whole:
            return "It is kept at full size, since how many it feeds depends on how you serve it."
        if self.base.serves_pieces:
            return "It is kept at full size. Each of its servings is one tortilla, so allow two or three a head."
        if self.kept_whole:
            return self._leftovers(factor) or "It is kept at full size, as written."
        if made.kind == "pieces" and made.amount.quantity > people and self.household_scale == 1:
            return self._leftovers(factor) or "This is the whole batch, as written."
        return " ".join(self._whom_it_feeds(factor))

    def _leftovers(self, factor: Fraction) -> str:
        """That it makes far more than the household will eat at once."""
        people, made = self.table.servings, self.base.analysis.made
        if not people or not made or self._served_two_ways or self.base.serves_pieces or self._has_small_servings:
            return ""
        a_head = FAR_MORE[0] if made.kind == "servings" else FAR_MORE[1 if is_a_serving(made) else 2]
        if made.amount.quantity * factor < a_head * people:
            return ""
        what = f"{self.portion.count} {self.portion.pieces or 'servings'}"
        size = "It is kept at full size, which is" if factor == 1 else "It still makes"
        pair = factor == 1 and _TWO_WHOLES.search(self.base.recipe.yields)
        return f"{size} {what} for your {people}, so expect leftovers." + (
            f" Half the recipe makes one of its two {pair[1].lower()}." if pair else ""
        )

    def _whom_it_feeds(self, factor: Fraction) -> Iterator[str]:
        people, made = self.table.servings, self.base.analysis.made
        if people and not made and factor == self.household_scale:
            yield f"It gives no number of servings, so it is sized to give each of your {people} a piece."
        if not people or not made or not self.portion.servings or self.doubted:
            return
        count = made.amount.quantity * factor
        short = people - made.amount.most * factor
        if short > 0 and made.kind == "pieces":
            yield f"It makes fewer than one each for your {people}."
        elif short > 0:
            which = "it" if factor == 1 else "this size"
            yield f"By the recipe’s own count, {which} serves {self.portion.count}, and you are {people}."
        if factor != self.household_scale or self._asked_scale:
            return
        size = size_for_household(self.recipe, people)
        if self._for_two_each:
            yield "Each of its servings is one tortilla, and this gives everyone at least two."
        elif not self._from_a_batter and (leftovers := self._leftovers(factor)):
            yield leftovers
        elif size and size.nudged and size.factor == factor and count >= people + 1:
            yield f"It is rounded up from what you need for {people}."
        elif self._from_a_batter:
            yield f"That makes {_about(count / people)} {made.noun.lower()} each."

    @property
    def _by_the_piece(self) -> Fraction | None:
        """The size of a recipe that counts burgers or pancakes, or that has too few steaks and no yield."""
        made, people, recipe = self.base.analysis.made, self.table.servings, self.recipe
        if people and not made and (each := one_each(recipe)) and each < people:
            return dividing_size(recipe, people / each)
        if made and people and made.noun.lower() in ONE_EACH and people * 4 >= made.amount.quantity:
            return dividing_size(recipe, kind_factors(people / made.amount.quantity, MOST_NUDGE)[0])
        return self._from_a_batter

    @property
    def _from_a_batter(self) -> Fraction | None:
        made, people = self.base.analysis.made, self.table.servings
        if not made or not people or made.kind != "pieces" or not made.noun or "batter" not in self.base.family.kinds:
            return None
        each = made.amount.quantity / people
        if each < FROM_A_BATTER[0] and "pancake" in made.noun.lower():
            return Fraction(ceil(FROM_A_BATTER[0] / each))
        halves = made.amount.quantity <= A_BATCH and all(count % 2 == 0 for count in self._eggs)
        return Fraction(1, 2) if each >= FROM_A_BATTER[1] and halves else None

    @property
    def _eggs(self) -> list[Fraction]:
        """Each count of whole eggs that is still on the list."""
        eggs = (line.ingredient for line in self.base.lines if line.food and line.food.key == "egg")
        return [egg.quantity for egg in eggs if egg.quantity and not egg.unit and egg.text in self.recipe.ingredients]

    @property
    def doubted(self) -> bool:
        """Its "servings" are too large to be those of one person, and may be loaves, or are single dumplings."""
        made = self.base.analysis.made
        return made is not None and made.kind == "servings" and (not self.base.servings or self._counts_pieces)

    @property
    def _counts_pieces(self) -> bool:
        count = self.base.servings or 0
        many = count >= A_BATCH and self.base.grams / count < LARGEST_PIECE
        kinds = self.base.family.kinds
        return many and ("filled" in kinds or ("cookie" in kinds and not self.asked))

    def _cautions(self, factor: Fraction) -> Iterator[str]:
        kinds = self.base.family.kinds
        tins = {found.group("one", "other"): found for found in tins_in(self.base.method)}
        actions = [action for step in self.base.analysis.steps for action in step.actions if not action.optional]
        meats = {line.index for line in self.base.lines if line.food and line.food.role in ("meat", "seafood")}
        browned = any(action.name in ("fry", "brown") and meats.intersection(action.lines) for action in actions)
        simmered = any(action.name == "simmer" for action in actions)
        for meat in self._unsold(factor)[:1]:
            yield f"You may not find the {meat} in this size."
        if factor > 1 and (cooker := cooker_of(self.base.recipe)):
            yield f"Your {cooker} may be too small for this much, so check before you shop."
        if len(tins) == 1 and "cookie" not in kinds and (self._in_a_tin or "baked" in kinds):
            (tin,) = tins.values()
            if factor.denominator == 1:
                yield "Divide it between tins of the written size, so that it bakes to the same depth."
            else:
                size = tin_for(tin, factor, self.portion.units)
                start = "check it early" if factor < 1 else "expect it to take a little longer"
                yield f"For the same depth, use a tin of the same shape and {size}, and {start}."
        elif factor <= Fraction(1, 2) and (simmered or not kinds.isdisjoint({"stewed", "pulled pork"})):
            yield "A small amount cooks dry sooner, so use a smaller pot or pan and check the liquid."
        elif any(action.name == "deep-fry" for action in actions) or any(
            is_frying_oil(line, self.base.analysis) for line in self.base.lines
        ):
            yield "The oil for frying depends on your pan, so use enough to give the depth that it needs."
        elif factor >= 3 and not self._in_a_tin and ("stir-fry" in kinds or _ONE_PAN.search(self.base.method)):
            yield "At this size, do the frying in batches, with no more in the pan at once than the original has."
        elif factor > 1 and "roast" in self.base.method and any(wholes_in(one.ingredient) for one in self.base.lines):
            yield "Use a pan that leaves space around each piece of meat or fish, or more than one pan."
        elif factor > 1 and browned:
            yield "Use a wider pan or work in batches, since a crowded pan steams what it should brown."
        elif factor >= 3:
            yield "At this size it may need making in batches."
        if any(count * factor % 1 and count * factor < 3 for count in self._eggs):
            yield "For part of an egg, beat one and measure it: a whole egg is about 3 tablespoons."

    @property
    def _for_two_each(self) -> Fraction | None:
        """Where a serving is one tortilla and there are too few, the size that gives everyone two."""
        people, count = self.table.servings or 0, self.base.servings
        if self.doubted or not self.base.serves_pieces or not count or count >= 2 * people:
            return None
        return dividing_size(self.recipe, Fraction(ceil(4 * people / count), 2))

    @cached_property
    def household_scale(self) -> Fraction:
        if self._for_two_each:
            return self._for_two_each
        if self.doubted or self.kept_whole:
            return Fraction(1)
        if self._asked_scale:
            return self._asked_scale
        if self._by_the_piece:
            return min(self._by_the_piece, MOST_IN_A_COOKER) if cooker_of(self.base.recipe) else self._by_the_piece
        return unasked_factor(self.recipe, self.table.servings)

    @cached_property
    def portion(self) -> Portion:
        scale = self.scale or self.household_scale
        return Portion(self.recipe, scale, self.units or self.table.units)


def _about(count: Fraction) -> str:
    return f"{floor(count)} or {ceil(count)}" if count % 1 else str(count)
