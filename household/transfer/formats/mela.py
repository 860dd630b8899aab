"""Mela: a .melarecipe is JSON with Markdown in its fields, and a .melarecipes is a zip of those."""

from household.transfer import fields
from household.transfer.archive import Place
from household.transfer.fields import Record
from household.transfer.incoming import Incoming


def recognises(data: Record) -> bool:
    return "title" in data and any(name in data for name in ("ingredients", "instructions", "wantToCook"))


def read(data: Record, _place: Place) -> Incoming:
    recipe = fields.recipe(
        data.get("title"),
        fields.lines(data.get("ingredients")),
        fields.lines(data.get("instructions") or data.get("directions")),
        description=data.get("text"),
        yields=data.get("yield"),
        prep=data.get("prepTime"),
        cook=data.get("cookTime"),
        total=data.get("totalTime"),
        nutrition=data.get("nutrition"),
        source=data.get("link"),
    )
    wish = ["Want to cook"] if fields.is_yes(data.get("wantToCook")) else []
    return Incoming(
        recipe,
        tags=fields.names(data.get("categories"), wish),
        note=fields.paragraphs(data.get("notes"), None if recipe.nutrition else data.get("nutrition")),
        starred=fields.is_yes(data.get("favorite")),
        picture=fields.decoded_picture(next(iter(fields.items(data.get("images"))), "")),
    )
