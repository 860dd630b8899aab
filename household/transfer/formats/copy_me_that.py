"""Copy Me That: one HTML page of all recipes, beside a folder of pictures."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from household.transfer import fields
from household.transfer.archive import Place
from household.transfer.incoming import Found, Incoming, attempt

if TYPE_CHECKING:
    from parsel import Selector

RECIPE = re.compile(r"""<div\s+class\s*=\s*["']recipe["']""")
NAME = re.compile(r"""\bid\s*=\s*["']name["']""")


def recognises(text: str, _place: Place) -> bool:
    return bool(RECIPE.search(text) and NAME.search(text))


def read_all(text: str, place: Place) -> Iterator[Found]:
    from parsel import Selector

    # Cut first, so that an unclosed tag in one recipe cannot swallow the next.
    for number, markup in enumerate(RECIPE.split(text)[1:], 1):
        yield attempt(f"Recipe {number}", _read, Selector(text=f"<div{markup}", type="html"), place)


def _read(card: "Selector", place: Place) -> Incoming:
    def texts(css: str) -> list[str]:
        return [line for node in card.css(css) if (line := " ".join(node.xpath("string()").get("").split()))]

    def listed(list_id: str) -> list[str]:
        rows = [(row.attrib.get("class", ""), fields.text(row.get())) for row in card.css(f"#{list_id} > *")]
        return [f"{line.rstrip(':')}:" if "subheader" in kind else line for kind, line in rows if line]

    image = card.css("img.recipeImage::attr(src)").get("")
    recipe = fields.recipe(
        " ".join(texts("#name")),
        listed("recipeIngredients"),
        listed("recipeInstructions"),
        description=texts("#description"),
        yields=" ".join(texts("#recipeYield")),
        source=card.css("#original_link::attr(href)").get(),
        picture=image,
    )
    return Incoming(
        recipe,
        tags=(*texts(".recipeCategory"), *(["Made this"] if texts("#made_this") else [])),
        note=fields.paragraphs(*texts(".recipeNote")),
        rating=fields.stars(" ".join(texts("#ratingValue"))),
        starred=bool(texts("#starred")),
        picture=place.picture(image, unquote(image)),
    )
