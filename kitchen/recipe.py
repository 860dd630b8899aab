"""A recipe as its source wrote it, and a recipe as an installation keeps it."""

from dataclasses import dataclass
from typing import Literal

MAX_TITLE = 200
MAX_LINES = 300
"""Of ingredients, and of steps."""
NOTES_MARK, NOTES_BREAK = "The page’s notes: ", " • "
"""A description is one line. The notes of a recipe's page end it, after this mark and with this between them."""

LEFT_OUT_MARK = "[The page also has this by its steps, which Trivet did not take for a step: "
"""In a description, it opens the words that may be a missed step."""


@dataclass(frozen=True, slots=True)
class Section:
    """A heading among the ingredients, such as "Glaze". It stands before `Recipe.ingredients[start]`."""

    title: str
    start: int


@dataclass(frozen=True, slots=True)
class Recipe:
    """All text is plain, never HTML. An empty string or None means that the source did not say."""

    title: str
    ingredients: tuple[str, ...]
    directions: tuple[str, ...]
    sections: tuple[Section, ...] = ()
    description: str = ""
    yields: str = ""
    """As written: "4 servings", "16 squares", "2.5 cups"."""
    prep_minutes: int | None = None
    cook_minutes: int | None = None
    total_minutes: int | None = None
    nutrition: tuple[tuple[str, str], ...] = ()
    """Per serving, as pairs of a schema.org NutritionInformation property and its text."""
    keywords: tuple[str, ...] = ()
    language: str = ""
    """An ISO 639-1 code."""
    author: str = ""
    site: str = ""
    source_url: str = ""
    picture_url: str = ""
    rating: float | None = None
    """The source's own, out of 5."""
    rating_count: int | None = None

    @property
    def minutes(self) -> int | None:
        """The stated total, unless it is shorter than one of its own parts."""
        parts = (self.prep_minutes or 0, self.cook_minutes or 0)
        return self.total_minutes if self.total_minutes and self.total_minutes >= max(parts) else sum(parts) or None

    @property
    def introduction(self) -> str:
        """The description without the page's notes."""
        return self.description.partition(NOTES_MARK)[0].rstrip()

    @property
    def page_notes(self) -> list[str]:
        return [*filter(None, self.description.partition(NOTES_MARK)[2].split(NOTES_BREAK))]

    def grouped_ingredients(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each heading with its lines. Lines before the first heading have the heading ""."""
        headings = [Section("", 0), *self.sections]
        ends = [*(section.start for section in self.sections), len(self.ingredients)]
        groups = [(head.title, self.ingredients[head.start : end]) for head, end in zip(headings, ends, strict=True)]
        return [(title, lines) for title, lines in groups if lines]


RecipeKind = Literal["web", "own", "starter"]


@dataclass(frozen=True, slots=True)
class StoredRecipe:
    id: str
    recipe: Recipe
    kind: RecipeKind
    """`web` was found by research; `own` was typed, scanned or imported; `starter` is from the starter cookbook."""
    owner_id: str | None = None
    public: bool = False
    """Offered to everyone's seeding and search. A starter recipe is readable by all, but never public."""
    picture_id: str | None = None
    created_at: float = 0.0
