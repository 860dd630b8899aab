"""Putting imported recipes into a person's catalog, once."""

import hashlib
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from household.catalog import entry_of
from household.transfer.exporting import catalog_of
from household.transfer.incoming import Found, Incoming, Unreadable
from kitchen.recipe import Recipe, StoredRecipe
from storage.graph.store import Graph
from storage.graph.values import Entry
from storage.pictures import Pictures
from trivet.errors import BadInput, TooLarge
from trivet.ids import id_for

MARKED_AFTER_SECONDS = 0.001
"""An entry is dated apart from its recipe once it has its marks, which tells a finished save from one cut short."""


@dataclass(frozen=True)
class Outcome:
    status: Literal["added", "known", "failed"]
    title: str
    recipe_id: str = ""
    remark: str = ""
    wants_picture: bool = False
    """It has only a picture's address, which the caller hands to the Researcher."""


def _wording(recipe: Recipe) -> str:
    return id_for(recipe.title, *recipe.ingredients, "", *recipe.directions)


class Importer:
    """One run of one import. A recipe's id comes from what the file says, so later edits do not hide it."""

    def __init__(self, graph: Graph, pictures: Pictures, person_id: str, begun_at: float | None = None) -> None:
        """`begun_at` is for a run that takes over from a lost one: what that one added counts as added."""
        self.graph, self.pictures, self.person_id = graph, pictures, person_id
        self.begun_at = begun_at or time.time()
        self.seen: set[str] = set()
        self.spellings = {tag.casefold(): tag for tag in graph.tags(person_id)}

    @cached_property
    def _had(self) -> dict[tuple[str, str | None], str]:
        """The ids of the catalog before this run, by wording and picture. No picture stands for any."""
        catalog = catalog_of(self.graph, self.person_id)
        return {(_wording(s.recipe), picture): s.id for s, _ in catalog for picture in (s.picture_id, None)}

    def save(self, found: Found) -> Outcome:
        if isinstance(found, Unreadable):
            return Outcome("failed", found.name, remark=found.reason)
        title, recipe_id = found.recipe.title, self._id_of(found)
        is_repeat = recipe_id in self.seen
        self.seen.add(recipe_id)
        if found.exported_id and entry_of(self.graph, self.person_id, id_ := found.exported_id).in_catalog:
            return Outcome("known", title, id_)
        if (stored := self.graph.recipe(recipe_id)) is None:
            return self._add(found, recipe_id)
        if entry_of(self.graph, self.person_id, recipe_id) == Entry(own=True, added_at=stored.created_at):
            self._mark(found, stored)
        is_new = stored.created_at >= self.begun_at and not is_repeat
        return Outcome("added" if is_new else "known", title, recipe_id, " ".join(found.remarks) if is_new else "")

    def _id_of(self, found: Incoming) -> str:
        if found.exported_id:
            return id_for("exported", self.person_id, found.exported_id)
        picture = hashlib.sha256(found.picture).hexdigest()
        return id_for("imported", self.person_id, _wording(found.recipe), found.recipe.source_url, picture)

    def _add(self, found: Incoming, recipe_id: str) -> Outcome:
        recipe, remarks, picture_id = found.recipe, list(found.remarks), None
        try:
            picture_id = self.pictures.put(found.picture) if found.picture else None
        except (BadInput, TooLarge) as error:
            remarks.append(f"Its picture was left out. {error}")
        if twin_id := self._had.get((_wording(recipe), picture_id)):
            return Outcome("known", recipe.title, twin_id)
        stored = StoredRecipe(recipe_id, recipe, "own", self.person_id, picture_id=picture_id, created_at=time.time())
        if not self.graph.add_recipe(stored):
            return Outcome("known", recipe.title, recipe_id)
        self._mark(found, stored)
        wants_picture = bool(recipe.picture_url) and not picture_id and not found.exported_id
        return Outcome("added", recipe.title, recipe_id, " ".join(remarks), wants_picture)

    def _mark(self, found: Incoming, stored: StoredRecipe) -> None:
        tags = tuple(self.spellings.setdefault(tag.casefold(), tag) for tag in found.tags)
        is_dated = 0 < found.added_at < stored.created_at
        added_at = found.added_at if is_dated else stored.created_at + MARKED_AFTER_SECONDS
        self.graph.keep(self.person_id, stored.id, Entry(True, found.starred, tags, found.note, found.rating, added_at))
