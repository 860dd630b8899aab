"""The facts on a recipe's card: its time, its count of ingredients and its rating."""

from dataclasses import dataclass

from kitchen.comparison.columns import Column, read_columns
from kitchen.comparison.facts import ingredient_count, rating_digits
from kitchen.comparison.waits import possible_wait, speaks_of_a_wait, told, waits_of
from kitchen.recipe import StoredRecipe
from kitchen.table import Lesson

LONGEST_QUOTE = 200


@dataclass(frozen=True, slots=True)
class Card:
    more_time: str
    """The long waits in its steps, and a step that its stated time cannot hold."""
    ingredients: int | None
    rating: str


def card_of(stored: StoredRecipe, lessons: tuple[Lesson, ...] = ()) -> Card:
    (column,) = read_columns("", [stored], lessons)
    rating = rating_digits(stored.recipe) if stored.recipe.rating else ""
    return Card(_more_time(column), ingredient_count(column.analysis), rating)


def _more_time(column: Column) -> str:
    """Every recipe's waits are told, whether or not its stated time holds them."""
    waits, quote = waits_of(column), overlong_step(column) or possible_wait(column).rstrip(".! ")
    said = [f"Its steps mention {told(waits)}"] if waits else []
    return ". ".join(said + [f"It may take longer, since one step says “{quote}”"] * (0 < len(quote) <= LONGEST_QUOTE))


def overlong_step(column: Column) -> str:
    """A short sentence, in any language, that alone takes longer than the stated time and is no English wait."""
    over = column.overrun
    if not over or len(over.quotes) > 1 or over.minutes <= (column.recipe.minutes or 0):
        return ""
    quote = over.quotes[0].rstrip(".! ")
    return "" if len(quote) > LONGEST_QUOTE or (column.english and speaks_of_a_wait(quote)) else quote
