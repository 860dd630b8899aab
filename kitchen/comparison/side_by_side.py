"""Up to three recipes, compared. Each part is worked out when it is first read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kitchen.comparison.columns import Column, read_columns
from kitchen.comparison.estimates import assumptions, estimated_of, why_none
from kitchen.comparison.findings import Contrast, contrasts_of
from kitchen.comparison.ratios import Ratio, ratios_of
from kitchen.comparison.rows import Basis, Row, basis_of, rows_of
from kitchen.recipe import StoredRecipe
from kitchen.table import Lesson, Table


@dataclass(frozen=True, eq=False)
class Comparison:
    dish: str
    columns: tuple[Column, ...]
    meatless: bool = False
    """The household eats no meat, so how much of it a recipe has decides nothing."""

    def column(self, recipe_id: str) -> Column:
        return next(column for column in self.columns if column.id == recipe_id)

    @cached_property
    def kin(self) -> tuple[Column, ...]:
        """The most recipes that are of one family. Only their ratios can be set side by side."""
        named = [column for column in self.columns if column.family.name and not column.is_a_cross]
        groups = [tuple(other for other in named if other.family is column.family) for column in named]
        return max(groups, key=len, default=())

    @cached_property
    def ratios(self) -> tuple[Ratio, ...]:
        """A figure that only one of several recipes has compares nothing."""
        ratios = (one for one in ratios_of(self.kin) if not (self.meatless and _is_of_meat(one)))
        return tuple(ratio for ratio in ratios if len(ratio.figures) >= min(2, len(self.columns)))

    @cached_property
    def contrasts(self) -> tuple[Contrast, ...]:
        return contrasts_of(self.columns)

    @cached_property
    def estimated(self) -> tuple[Column, ...]:
        """The recipes whose nutrition can be believed and compared."""
        return estimated_of(self.columns)

    @property
    def estimated_per(self) -> str:
        """Pieces stand beside servings only where each is one."""
        pieces = all(one.analysis.nutrition and one.analysis.nutrition.per == "piece" for one in self.estimated)
        return "piece" if pieces else "serving"

    @cached_property
    def estimate_notes(self) -> tuple[tuple[Column, str], ...]:
        """What each estimate assumes, or that a recipe has none when another has one."""
        notes = (
            (one, " ".join(assumptions(one)) if one in self.estimated else why_none(one))
            for one in self.columns
            if self.estimated
        )
        return tuple((column, note) for column, note in notes if note)

    @cached_property
    def basis(self) -> Basis:
        return basis_of(self.columns, self.kin)

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return rows_of(self.columns, self.basis, {ratio.name for ratio in self.ratios})

    @cached_property
    def weighed(self) -> tuple[Column, ...]:
        """The recipes that have grams in the table."""
        return tuple(one for at, one in enumerate(self.columns) if any(row.cells[at].grams for row in self.rows))


def _is_of_meat(ratio: Ratio) -> bool:
    foods = (share.line.food for figure in ratio.figures for share in figure.shares)
    return any(food and food.role == "meat" for food in foods)


def compare(recipes: Sequence[StoredRecipe], table: Table, dish: str = "") -> Comparison:
    """Without a dish, each recipe's title says what family it is of."""
    return _compared(dish, tuple(recipes), table.lessons, bool(table.diet))


@lru_cache(maxsize=16)
def _compared(dish: str, recipes: tuple[StoredRecipe, ...], lessons: tuple[Lesson, ...], meatless: bool) -> Comparison:
    return Comparison(dish, read_columns(dish, recipes, lessons), meatless)
