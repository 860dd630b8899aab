"""The one recipe to cook from: a base, the ticked changes, a size and units."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from kitchen.comparison.columns import Column
from kitchen.comparison.phrases import listed
from kitchen.comparison.side_by_side import Comparison, compare
from kitchen.draft import Draft, Translation
from kitchen.plan import Plan
from kitchen.portions import (
    Portion,
)
from kitchen.recipe import Recipe, Section, StoredRecipe
from kitchen.table import Table
from kitchen.version.borrowings import borrowings_for
from kitchen.version.changes import Change, Changed, with_changes
from kitchen.version.sizing import Sizing
from kitchen.version.swaps import Gap, swaps_for
from kitchen.words import words


@dataclass(frozen=True, slots=True)
class Choices:
    """What a person has set on a plan's page. Whatever they have not set follows the draft and their household."""

    base_id: str = ""
    ticked: tuple[str, ...] = ()
    unticked: tuple[str, ...] = ()
    """Ids of changes. Swaps start ticked, and borrowings do not."""
    scale: Fraction | None = None
    units: str = ""

    def ticks(self, change: Change) -> bool:
        return change.id not in self.unticked if change.kind == "swap" else change.id in self.ticked


@dataclass(frozen=True, eq=False)
class Version:
    comparison: Comparison
    base: Column
    table: Table
    choices: Choices
    translator: str = ""
    """The model that put the base into English, if one did."""
    asked: int | None = None
    """The number of people that this plan was asked for, as in "brownies for 6"."""

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """All that can be ticked."""
        return swaps_for(self.base, self.table).changes + borrowings_for(self.comparison, self.base, self.table)

    @property
    def made(self) -> tuple[Change, ...]:
        return tuple(filter(self.choices.ticks, self.changes))

    @property
    def own_choices(self) -> tuple[Change, ...]:
        """The changes made that only take a choice which a line offers. The page tells them in passing."""
        return tuple(change for change in self.made if change.offered)

    @property
    def gaps(self) -> tuple[Gap, ...]:
        return swaps_for(self.base, self.table).gaps

    @cached_property
    def changed(self) -> Changed:
        return with_changes(self.base, self.made)

    @property
    def is_as_stored(self) -> bool:
        return not self.made and not self.translator

    @cached_property
    def sizing(self) -> Sizing:
        return Sizing(self.base, self.changed.recipe, self.table, self.asked, self.choices.scale, self.choices.units)

    @property
    def portion(self) -> Portion:
        return self.sizing.portion

    @property
    def size_note(self) -> str:
        return self.sizing.size_note

    @cached_property
    def recipe(self) -> Recipe:
        return self.portion.recipe

    @property
    def credits(self) -> str:
        """Whose recipe it is, and what was changed."""
        said = [f"Based on {_credit(self.base.stored)}."]
        said += [f"Translated by {self.translator}."] * bool(self.translator)
        for change in self.made:
            source = f", from {_credit(self.comparison.column(change.source_id).stored)}" if change.source_id else ""
            said.append(f"{change.title}{source}.")
        return " ".join(said)


def _credit(stored: StoredRecipe) -> str:
    recipe = stored.recipe
    if stored.kind == "starter":
        return f"“{recipe.title}” in Trivet’s model-written starter cookbook"
    author, site = ("".join(words(name)) for name in (recipe.author, recipe.site))
    by = recipe.author if site in author else listed(filter(None, (recipe.author, recipe.site)))
    return f"“{recipe.title}”" + f" by {by}" * bool(by) + f" ({recipe.source_url})" * bool(recipe.source_url)


def version_of(draft: Draft, recipes: Sequence[StoredRecipe], table: Table, choices: Choices | None = None) -> Version:
    """Choices that were made for a recipe that has left the plan keep only their units."""
    choices = choices or Choices()
    if choices.base_id and all(stored.id != choices.base_id for stored in recipes):
        choices = Choices(units=choices.units)
    base_id = choices.base_id or draft.base_id
    translation = next((one for one in draft.translations if one.recipe_id == base_id), None)
    if translation:
        recipes = [translated(stored, translation) if stored.id == base_id else stored for stored in recipes]
    comparison = compare(recipes, table, draft.dish)
    return Version(comparison, comparison.column(base_id), table, choices, translation.author if translation else "")


def translated(stored: StoredRecipe, translation: Translation) -> StoredRecipe:
    recipe = stored.recipe
    sections = tuple(
        Section(title, one.start) for title, one in zip(translation.headings, recipe.sections, strict=True)
    )
    english = replace(
        recipe,
        title=translation.title,
        ingredients=translation.ingredients,
        directions=translation.directions,
        sections=sections,
        language="en",
    )
    return replace(stored, recipe=english)


def version_for(plan: Plan, choices: Choices | None = None) -> Version | None:
    """`plan` is as its reader sees it. It has no version until it is ready."""
    ready = plan.status == "ready" and plan.slots
    if not ready or not plan.draft:
        return None
    return replace(version_of(plan.draft, plan.recipes, plan.prompt.table, choices), asked=plan.prompt.wishes.servings)
