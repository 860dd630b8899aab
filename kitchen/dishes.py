"""Whether a recipe is the dish that was asked for."""

from collections.abc import Sequence

from kitchen.words import stems


def match(dish: str, title: str, ingredients: Sequence[str] = ()) -> float:
    """0 when the title is not that dish, up to 1 for the plain dish."""
    wanted, found = stems(dish), [word for word in stems(title) if word != "recipe"]
    return len(wanted) / len(found) if wanted and found[-len(wanted) :] == wanted else 0.0


def search_words(dish: str) -> list[list[str]]:
    """Alternatives, each of stems that a title must all have."""
    return [stems(dish)] if stems(dish) else []
