"""schema.org JSON, which is also what Nextcloud Cookbook keeps and what Trivet exports."""

import math
from dataclasses import dataclass

import msgspec

from household.transfer import fields
from household.transfer.archive import Place
from household.transfer.fields import Record
from household.transfer.incoming import Incoming, check_length
from kitchen.recipe import Recipe
from scrapers.extraction.schema import recipe_from_schema
from trivet.errors import BadInput

FORMAT = 1


@dataclass(frozen=True)
class Exported:
    """An export's `trivet` property: the recipe to the letter, and the marks that schema.org has no word for."""

    format: int
    id: str
    recipe: Recipe
    starred: bool = False
    tags: tuple[str, ...] = ()
    note: str = ""
    rating: int | None = None
    added_at: float = 0.0


def recognises(data: Record) -> bool:
    is_recipe = any(fields.raw(kind).rpartition("/")[2].lower() == "recipe" for kind in fields.items(data.get("@type")))
    return is_recipe or "recipeIngredient" in data or "recipeInstructions" in data


def read(data: Record, place: Place) -> Incoming:
    image = fields.raw(next(iter(fields.items(data.get("image"))), ""))
    if image.startswith("data:"):
        picture = fields.decoded_picture(image)
    else:
        picture = place.picture(image, place.stem, *(["full", "image", "thumb"] if place.stem == "recipe" else []))
    if "trivet" in data:
        return _exported(data["trivet"], picture)
    check_length(fields.items(data.get("recipeIngredient")), fields.items(data.get("recipeInstructions")))
    recipe = recipe_from_schema(data)
    tools = ", ".join(fields.names(data.get("tool")))
    return Incoming(
        recipe, recipe.keywords, fields.paragraphs(data.get("notes"), tools and f"Tools: {tools}"), picture=picture
    )


def _exported(data: object, picture: bytes) -> Incoming:
    if fields.number(fields.record(data).get("format")) > FORMAT:
        raise BadInput("It was exported by a newer Trivet. Upgrade this one first.")
    try:
        # Through JSON, which refuses text that could not be stored.
        kept = msgspec.json.decode(msgspec.json.encode(data), type=Exported)
    except (msgspec.MsgspecError, UnicodeError, OverflowError) as error:
        raise BadInput(f"Its `trivet` property is damaged: {error}.") from None
    added_at = kept.added_at if math.isfinite(kept.added_at) else 0.0
    return Incoming(kept.recipe, kept.tags, kept.note, kept.rating, kept.starred, picture, kept.id, added_at)
