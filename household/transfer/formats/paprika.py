"""Paprika: a .paprikarecipe is gzipped JSON, and a .paprikarecipes is a zip of those."""

from household.transfer import fields
from household.transfer.archive import Place
from household.transfer.fields import Record
from household.transfer.incoming import Incoming


def recognises(data: Record) -> bool:
    return "name" in data and ("directions" in data or "uid" in data)


def read(data: Record, _place: Place) -> Incoming:
    recipe = fields.recipe(
        data.get("name"),
        fields.lines(data.get("ingredients")),
        fields.lines(data.get("directions")),
        description=data.get("description"),
        yields=data.get("servings"),
        prep=data.get("prep_time"),
        cook=data.get("cook_time"),
        total=data.get("total_time"),
        nutrition=data.get("nutritional_info"),
        site=data.get("source"),
        source=data.get("source_url"),
        picture=data.get("image_url"),
    )
    # `photo_data` is a thumbnail of the photo that `photo_large` names.
    photos = fields.records(data.get("photos"))
    large = [photo.get("data") for photo in photos if photo.get("filename") == data.get("photo_large")]
    encoded = [*large, data.get("photo_data"), *(photo.get("data") for photo in photos)]
    return Incoming(
        recipe,
        tags=fields.names(data.get("categories")),
        note=fields.paragraphs(data.get("notes"), None if recipe.nutrition else data.get("nutritional_info")),
        rating=fields.stars(data.get("rating")),
        starred=fields.is_yes(data.get("on_favorites")),
        picture=fields.decoded_picture(next(filter(None, encoded), "")),
    )
