"""What the Assistant writes on a plan."""

from dataclasses import dataclass

RULES = "rules"
LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True)
class Evidence:
    recipe_id: str
    quote: str
    """It stands word for word in that recipe: its title, its yield, a line, or a part of a step or its description."""
    note: str = ""
    """What Trivet made of it, such as "115 g of fat"."""


@dataclass(frozen=True, slots=True)
class Point:
    text: str
    recipe_ids: tuple[str, ...]
    """The recipes that it rests on."""
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    variations: tuple[Point, ...] = ()
    """What the other recipes do differently here."""
    uses: tuple[str, ...] = ()
    """The base recipe's ingredient lines that are first needed here."""

    @property
    def heading(self) -> bool:
        """Such as "Sauce:", "For the sauce" or "Make the Sauce". It is shown without a number."""
        text, words = self.text, self.text.split()
        titled = (
            1 < len(words) < 7 and all(word[0].isupper() for word in words if len(word) > 3) and words[-1].istitle()
        )
        bare = (titled or text.lower().startswith(("for the ", "to make "))) and not set(text) & set(",.:!°0123456789")
        return len(text) < LONGEST_HEADING and (text.endswith(":") or bare)


@dataclass(frozen=True, slots=True)
class Translation:
    """A recipe in English, line for line and step for step."""

    recipe_id: str
    title: str
    ingredients: tuple[str, ...]
    directions: tuple[str, ...]
    headings: tuple[str, ...]
    author: str
    rests_on: str = ""
    """A digest of the original."""


@dataclass(frozen=True, slots=True)
class Saved:
    """A draft as the first release wrote it, which had no evidence and cannot be checked."""

    summary: str
    advice: tuple[Point, ...]
    directions: tuple[Step, ...]
    base_id: str
    author: str


@dataclass(frozen=True, slots=True)
class Draft:
    summary: str
    """The verdict, the characters and the changes to make, as paragraphs of plain text."""
    advice: tuple[Point, ...]
    directions: tuple[Step, ...]
    base_id: str
    """The recipe that the directions follow."""
    warnings: tuple[Point, ...] = ()
    author: str = RULES
    """RULES, or the model that wrote the characters and the advice."""
    dish: str = ""
    verdict: Point | None = None
    characters: tuple[Point, ...] = ()
    """One for each recipe, in the plan's order."""
    translations: tuple[Translation, ...] = ()
    rests_on: str = ""
    """A digest of all that it was made from. When that has changed, the draft is made again."""
    model_due: float = 0
    """While a model is at work on the plan, the time after which it is no longer expected."""
    saved: Saved | None = None
    """What the plan said before it was made again, if the first release wrote it. Only its owner is given this."""
