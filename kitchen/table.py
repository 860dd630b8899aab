"""Who a person cooks for."""

from dataclasses import dataclass

DIETS = ("vegetarian", "vegan", "pescatarian")
ALLERGENS = (
    "gluten",
    "milk",
    "eggs",
    "peanuts",
    "tree nuts",
    "soy",
    "sesame",
    "fish",
    "crustaceans",
    "molluscs",
    "celery",
    "mustard",
    "lupin",
    "sulphites",
)
UNIT_SYSTEMS = ("original", "metric", "us")


@dataclass(frozen=True, slots=True)
class Table:
    servings: int | None = None
    """The household's size."""
    diet: str = ""
    """One of DIETS, or empty."""
    allergies: tuple[str, ...] = ()
    """From ALLERGENS."""
    units: str = "original"
    """One of UNIT_SYSTEMS."""
