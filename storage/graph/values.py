"""What the graph keeps besides recipes and plans."""

from dataclasses import dataclass
from typing import Literal

from kitchen.recipe import StoredRecipe

Order = Literal["newest", "title", "rating"]
Shareable = Literal["plan", "recipe"]
Standing = Literal["friend", "asked", "asking"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One person's marks on one recipe. It outlives the star, so that starring again brings the notes back."""

    own: bool = False
    starred: bool = False
    tags: tuple[str, ...] = ()
    note: str = ""
    rating: int | None = None
    added_at: float = 0.0

    @property
    def in_catalog(self) -> bool:
        return self.own or self.starred


@dataclass(frozen=True, slots=True)
class Shelf:
    """A set of recipes to browse or search: a person's catalog, a part of it, or without a person the public ones."""

    person_id: str = ""
    part: Literal["all", "starred", "own", "tag"] = "all"
    tag: str = ""


PUBLIC = Shelf()


@dataclass(frozen=True, slots=True)
class Overlap:
    stored: StoredRecipe
    foods: tuple[str, ...]
    """The keys of all its foods, shared or not."""


@dataclass(frozen=True, slots=True)
class Friendship:
    other_id: str
    standing: Standing
    """`asked`: this person waits for the other's answer. `asking`: the other waits for this person's."""

    @classmethod
    def between(cls, other_id: str, asked: bool, asking: bool) -> "Friendship":
        return cls(other_id, "friend" if asked and asking else "asked" if asked else "asking")


@dataclass(frozen=True, slots=True)
class Share:
    kind: Shareable
    item_id: str
    from_id: str
    to_id: str
    shared_at: float = 0.0


@dataclass(frozen=True, slots=True)
class Counts:
    recipes: int
    plans: int
    stars: int
