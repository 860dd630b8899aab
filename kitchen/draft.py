"""What the Assistant writes on a plan."""

from dataclasses import dataclass

RULES = "rules"
LONGEST_HEADING = 60


@dataclass(frozen=True, slots=True)
class Point:
    text: str
    recipe_ids: tuple[str, ...]
    """The recipes that it rests on."""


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
class Draft:
    summary: str
    advice: tuple[Point, ...]
    directions: tuple[Step, ...]
    base_id: str
    """The recipe that the directions follow."""
    warnings: tuple[Point, ...] = ()
    author: str = RULES
    """RULES, or the model that worded it."""
