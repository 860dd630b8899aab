"""The rules' draft, put into better words by a model.

The model is given the draft and the comparison, not the pages, and gives back only text for the summary and for each
point. So it cannot touch directions, warnings or sources, and a page has little chance to speak to it.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import BaseModel

from assistant.critic import check
from assistant.drafting import write_draft
from assistant.models import Models, NoModel
from kitchen.draft import Draft
from kitchen.recipe import StoredRecipe
from kitchen.table import Table
from kitchen.words import stems
from trivet.text import one_line

log = logging.getLogger(__name__)

TRIES = 2
ROOM_TO_EXPLAIN = 220
"""Characters that a text may grow by."""
NUMBER = re.compile(r"(?:\d+(?:[.,/]\d+)? ?)?[¼-¾⅐-⅞]|\d+(?:[.,/]\d+)?")
MULTIPLE = re.compile(r"\b(?:twice|double|triple|half|\w+ times)\b", re.IGNORECASE)
LINK_OR_MARKUP = re.compile(r"\w+://\S*|\b[\w-]+\.[a-z]{2,}\b\S*|[<>`*#@\[\]{}]", re.IGNORECASE)
NAME = re.compile(r"(?<=[\w,;] )[A-Z][\w'’-]+")
ORDER_TO_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above)\b"
    r"|\b(?:system|assistant|developer) ?(?::|prompt|message)|\b(?:language model|you are now)\b",
    re.IGNORECASE,
)


class WordedPoint(BaseModel):
    number: int
    text: str


class Wording(BaseModel):
    summary: str
    advice: list[WordedPoint]


def worded_draft(
    models: Models, dish: str, recipes: Sequence[StoredRecipe], table: Table, base_id: str | None = None
) -> Draft:
    """A model's wording if it passes every check by its second try, else the rules' draft."""
    draft = write_draft(dish, recipes, table, base_id)
    if not models.has("balanced"):
        return draft
    facts = {
        "dish": dish,
        "summary": draft.summary,
        "advice": [{"number": number, "text": point.text} for number, point in enumerate(draft.advice, 1)],
        "comparison": _side_by_side(recipes, table),
    }
    if ORDER_TO_A_MODEL.search(str(facts)):
        log.warning("The draft quotes words that are aimed at a model, so no model words it.")
        return draft
    revision: dict[str, object] = {"faults": [], "last_try": ""}
    for _ in range(TRIES):
        try:
            answer = models.ask("balanced", "develop_plan", {**facts, **revision}, reply=Wording)
        except NoModel as error:
            log.info("The rules' draft stands. %s", error)
            break
        worded = _reworded(draft, answer.value, answer.model)
        faults = [*_departures(draft, worded, answer.value, recipes), *check(worded, recipes, table)]
        if not faults:
            return worded
        log.warning("The wording by %s was turned down: %s", answer.model, " ".join(faults))
        revision = {"faults": faults, "last_try": answer.value.model_dump()}
    return draft


def _side_by_side(recipes: Sequence[StoredRecipe], table: Table) -> str:
    return ""


def _reworded(draft: Draft, wording: Wording, author: str) -> Draft:
    texts = {point.number: one_line(point.text) for point in wording.advice}
    advice = tuple(replace(point, text=texts.get(number, point.text)) for number, point in enumerate(draft.advice, 1))
    return replace(draft, summary=one_line(wording.summary), advice=advice, author=author)


def _departures(draft: Draft, worded: Draft, wording: Wording, recipes: Sequence[StoredRecipe]) -> Iterator[str]:
    """The critic asks whether a number is in some recipe. This asks whether each text still says what it said."""
    if sorted(point.number for point in wording.advice) != list(range(1, len(draft.advice) + 1)):
        yield f"There must be exactly {len(draft.advice)} points, each under its own number."
    names = [name for stored in recipes for name in (stored.recipe.title, stored.recipe.site) if name]
    pairs = [("The summary", draft.summary, worded.summary)]
    pairs += [(f"Point {at + 1}", old.text, worded.advice[at].text) for at, old in enumerate(draft.advice)]
    for label, old, new in pairs:
        yield from (f"{label} {fault}." for fault in _changes(old, new, names))


def _changes(old: str, new: str, names: Sequence[str]) -> Iterator[str]:
    if len(new) > len(old) + ROOM_TO_EXPLAIN:
        yield "is too long"
    if _figures(new) != _figures(old):
        yield f"must have just these numbers: {', '.join(sorted(_figures(old))) or 'none'}"
    if lost := [name for name in names if name in old and name.casefold() not in new.casefold()]:
        yield f"must still name {' and '.join(lost)}"
    if added := [found for found in LINK_OR_MARKUP.findall(new) if found.rstrip(".,;:)") not in old]:
        yield f"has a link or markup: {added[0]}"
    known = set(stems(old))
    if strangers := [name for name in NAME.findall(new) if not known.issuperset(stems(name))]:
        yield f"brings in a name: {strangers[0]}"
    telling = {word for word in known if len(word) > 3}
    if len(telling & set(stems(new))) * 3 < len(telling) or not new:
        yield "no longer says what the draft says"


def _figures(text: str) -> set[str]:
    return {found.lower() for found in NUMBER.findall(text) + MULTIPLE.findall(text)}
