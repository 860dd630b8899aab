"""A person's catalog: the recipes that they starred or wrote, with their tags, notes and ratings."""

import time
from collections.abc import Sequence
from dataclasses import replace

from household.access import NO_RECIPE, visible_recipe
from storage.graph.store import Graph
from storage.graph.values import Entry
from trivet.errors import BadInput, NotFound
from trivet.text import UNPRINTABLE, one_line

MAX_TAGS = 20
MAX_TAG = 40
MAX_NOTE = 5000


def entry_of(graph: Graph, person_id: str, recipe_id: str) -> Entry:
    return graph.entries(person_id, [recipe_id]).get(recipe_id, Entry())


def star(graph: Graph, person_id: str, recipe_id: str) -> None:
    """Raises NotFound for a recipe that they cannot see, as does everything here."""
    _keep(graph, person_id, recipe_id, _starred(entry_of(graph, person_id, recipe_id)))


def unstar(graph: Graph, person_id: str, recipe_id: str) -> None:
    """Their tags, note and rating are kept for the next star."""
    visible_recipe(graph, person_id, recipe_id)
    if (entry := entry_of(graph, person_id, recipe_id)).starred:
        _keep(graph, person_id, recipe_id, replace(entry, starred=False))


def annotate(
    graph: Graph,
    person_id: str,
    recipe_id: str,
    tags: Sequence[str] | None = None,
    note: str | None = None,
    rating: int | None = None,
) -> Entry:
    """Change the marks that are given; a rating of 0 removes it. Marking someone else's recipe stars it."""
    entry = entry_of(graph, person_id, recipe_id)
    if tags is not None:
        entry = replace(entry, tags=_clean_tags(tags, known=list(graph.tags(person_id)) if tags else []))
    if note is not None:
        entry = replace(entry, note=_clean_note(note))
    if rating is not None:
        if not 0 <= rating <= 5:
            raise BadInput("A rating is 1 to 5, or 0 for none.")
        entry = replace(entry, rating=rating or None)
    if not entry.in_catalog and (entry.tags or entry.note or entry.rating):
        entry = _starred(entry)
    _keep(graph, person_id, recipe_id, entry)
    return entry


def _starred(entry: Entry) -> Entry:
    return replace(entry, starred=True, added_at=entry.added_at if entry.in_catalog else time.time())


def _keep(graph: Graph, person_id: str, recipe_id: str, entry: Entry) -> None:
    if not graph.keep(person_id, recipe_id, entry):
        raise NotFound(NO_RECIPE)


def _clean_tags(tags: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    """As typed, except that "Soup" joins a "soup" that the catalog has already."""
    spellings = {tag.casefold(): tag for tag in known}
    typed = [tag for tag in map(one_line, tags) if tag]
    clean = tuple(dict.fromkeys(spellings.setdefault(tag.casefold(), tag) for tag in typed))
    if len(clean) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in clean):
        raise BadInput(f"A recipe can have {MAX_TAGS} tags, each of at most {MAX_TAG} characters.")
    return clean


def _clean_note(note: str) -> str:
    note = UNPRINTABLE.sub("", note).replace("\r\n", "\n").strip()
    if len(note) > MAX_NOTE:
        raise BadInput(f"A note can be at most {MAX_NOTE:,} characters long.")
    return note
