"""A recipe understood once. Everything above the kitchen reads this, and matches no food words of its own."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from kitchen.analysis.cups import densities_of, packed_in_cups
from kitchen.analysis.lead_notes import is_done_without, is_explained
from kitchen.analysis.lines import Line, read_lines
from kitchen.analysis.mentioned import Mentioned, mentioned_foods
from kitchen.analysis.nutrition import Nutrition, estimate_nutrition
from kitchen.analysis.steps import Step, read_steps
from kitchen.analysis.unlisted import Unlisted, unlisted_foods
from kitchen.food.language import language_of
from kitchen.measures.yields import Yield, read_yield
from kitchen.recipe import Recipe
from kitchen.table import Lesson

_HOME_MADE = re.compile(
    r"(?i)\b(?:(home[- ]?made|batch|quantity|recipes?|from scratch)|bought|frozen|refrigerated|ready)\b"
)
_OWN_MAKING = re.compile(r"^(?:for |the |home[- ]?made |prepared ){1,3}")
_MAKES_PASTRY = re.compile(r"(?i)\bmake (?:the|your) (?:\w{1,12} ){0,2}(?:pastry|pie crust|pie dough)\b(?! cream)")


@dataclass(frozen=True)
class Analysis:
    """Each part beyond the lines is worked out when it is first read."""

    recipe: Recipe
    language: str
    """The language that it was read in, which is not always the one that its source states."""
    lines: tuple[Line, ...]
    """One for each of the recipe's ingredient lines, headings included."""
    lessons: tuple[Lesson, ...] = ()

    @cached_property
    def made(self) -> Yield | None:
        return read_yield(self.recipe.yields)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """One for each of the recipe's directions, headings included."""
        return read_steps(self.recipe, self.lines, self.language)

    @cached_property
    def densities(self) -> dict[int, Fraction]:
        """Grams in a millilitre of each line's food, by this recipe's own weights where it gives any."""
        return densities_of(self.lines, self.steps)

    @cached_property
    def unconverted(self) -> frozenset[int]:
        """The lines that keep their units. The weight of a bought one would mislead for what the recipe makes.

        So would one total for "1 stick + 6 tbsp", where the sum may be all that says how the steps divide it.
        """
        used = [use.line for step in self.steps for use in step.uses]
        summed = (line for line in self.lines if "+" in line.ingredient.line[: line.ingredient.head[1]])
        return packed_in_cups(self.steps) | self.made_here | {one.index for one in summed if used.count(one.index) > 1}

    @cached_property
    def unlisted(self) -> tuple[Unlisted, ...]:
        """Foods that the steps use and the list leaves out."""
        found = unlisted_foods(self.recipe, self.lines, self.language, self.lessons)
        return tuple(one for one in found if not is_explained(one.words, self.recipe))

    @cached_property
    def mentioned(self) -> tuple[Mentioned, ...]:
        """Foods that are named anywhere and that no line asks for, whether or not they go in."""
        found = mentioned_foods(self.recipe, self.lines, self.language, self.lessons)
        kept = (one for one in found if not is_done_without(one.words, one.quote))
        return tuple(one for one in kept if one.line is not None or not is_explained(one.words, self.recipe))

    @cached_property
    def made_here(self) -> frozenset[int]:
        """The lines that ask for what another part of the list makes, as "1 cup pesto" does beside "For the pesto"."""
        return frozenset(self.parts_made)

    @cached_property
    def parts_made(self) -> dict[int, tuple[Line, ...]]:
        """For each of those, the lines of that part."""
        lines = [line for line in self.lines if line.resolved.wanted]
        parts = Counter(line.part.lower() for line in lines if line.part)
        names = {_OWN_MAKING.sub("", part): part for part, count in parts.items() if count > 2}
        asked = ((line, _OWN_MAKING.sub("", line.ingredient.food.lower())) for line in lines)
        return {
            line.index: tuple(one for one in lines if one.part.lower() == names[name])
            for line, name in asked
            if " " in name or (line.food and line.food.role == "sauce")
            if names.get(name, line.part.lower()) != line.part.lower()
        }

    def is_home_made(self, line: Line) -> bool:
        """It asks for what another recipe makes, which has no label, before it offers anything bought."""
        if first := _HOME_MADE.search(line.text):
            return bool(first[1])
        pastry = line.food is not None and "buttery" in line.food.tags
        return pastry and any(map(_MAKES_PASTRY.search, self.recipe.directions))

    @cached_property
    def nutrition(self) -> Nutrition | None:
        """An estimate, or None when too little is known."""
        return estimate_nutrition(self.lines, self.made, self.recipe.directions, self.made_here)


@lru_cache(maxsize=128)
def analyse(recipe: Recipe, lessons: tuple[Lesson, ...] = ()) -> Analysis:
    """Read a recipe, with what a person has taught. It never fails: what is not understood is marked as unknown."""
    language = language_of(recipe.ingredients, recipe.language)
    return Analysis(recipe, language, read_lines(recipe, language, lessons), lessons)
