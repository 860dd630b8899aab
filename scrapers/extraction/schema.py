"""A schema.org Recipe object, in the many shapes that sites and export files give it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any
from urllib.parse import urljoin, urlsplit

from kitchen.recipe import Recipe
from kitchen.recipe_text.durations import parse_minutes
from kitchen.recipe_text.tidying import split_at_commas, split_run_on, split_sections, tidy_steps
from kitchen.recipe_text.vocabulary import DIRECTIONS, words
from scrapers.extraction.markup import plain, plain_lines, with_bold_headings
from trivet.text import shortened

__all__ = ["NUTRIENTS", "language_code", "parse_minutes", "recipe_from_schema", "web_address"]

MAX_DESCRIPTION = 10_000
MAX_NESTING = 12
MAX_VALUES = 2_000
MAX_KEYWORDS = 30
_INDEX = re.compile("[0-9]{1,9}")
# A site's template prints an empty amount or unit: "0 null salt", "2 undefined eggs".
_EMPTY_FIELDS = re.compile(r"^(?:0 |([\d./]{1,9} ))?(?:(?:null|undefined) ){1,2}(?=\S)")
# The codes of UN/CEFACT Recommendation 20 that a kitchen uses. The last four count pieces.
UNIT_CODES = {
    "MGM": "mg",
    "GRM": "g",
    "DJ": "dag",
    "KGM": "kg",
    "ONZ": "oz",
    "LBR": "lb",
    "MLT": "ml",
    "CMQ": "ml",
    "CLT": "cl",
    "DLT": "dl",
    "LTR": "l",
    "OZA": "fl oz",
    "OZI": "fl oz",
    "G21": "cup",
    "G24": "tbsp",
    "G25": "tsp",
    "PT": "pint",
    "PTL": "pint",
    "PTI": "imperial pint",
    "QT": "quart",
    "QTL": "quart",
    "GLL": "gallon",
    "CMT": "cm",
    "INH": "inch",
    "DZN": "dozen",
    **dict.fromkeys(("C62", "H87", "EA", "NAR"), ""),
}
NUTRIENTS = (
    "calories",
    "fatContent",
    "saturatedFatContent",
    "unsaturatedFatContent",
    "transFatContent",
    "cholesterolContent",
    "carbohydrateContent",
    "sugarContent",
    "fiberContent",
    "proteinContent",
    "sodiumContent",
    "servingSize",
)


def recipe_from_schema(data: Mapping[str, Any], base_url: str = "") -> Recipe:
    """Never raises: a field that is missing or of a useless shape comes out empty, the title included.

    `source_url` is the object's own `url`. Relative addresses are resolved against `base_url`, or else dropped.
    """
    fields = _fields(data)
    ingredients, sections = split_sections(
        _ingredient_lines(_first(fields, "recipeingredient", "recipeingredients", "ingredients"), _Allowance())
    )
    rating, rating_count = _rating(fields.get("aggregaterating"))
    return Recipe(
        title=shortened(_text(_first(fields, "name", "headline")), 300),
        ingredients=ingredients,
        sections=sections,
        directions=tidy_steps(_step_lines(_first(fields, "recipeinstructions", "instructions", "step"), _Allowance())),
        description=shortened(_text(fields.get("description")), MAX_DESCRIPTION),
        yields=_yields(_first(fields, "recipeyield", "yield")),
        prep_minutes=parse_minutes(fields.get("preptime")),
        cook_minutes=parse_minutes(_first(fields, "cooktime", "performtime")),
        total_minutes=parse_minutes(fields.get("totaltime")),
        nutrition=_nutrition(fields.get("nutrition")),
        keywords=_keywords(fields),
        language=language_code(_text(fields.get("inlanguage"))),
        author=", ".join(dict.fromkeys(_names(_first(fields, "author", "creator"))))[:200],
        site=next(_names(fields.get("publisher")), "")[:200],
        source_url=_address(fields.get("url"), base_url),
        picture_url=_address(_first(fields, "image", "thumbnailurl", "photo"), base_url),
        rating=rating,
        rating_count=rating_count,
    )


def web_address(address: str, base_url: str = "") -> str:
    """An absolute http(s) address, or ""."""
    address = address.strip()
    if not address or len(address) > 2000:
        return ""
    try:
        address = urljoin(base_url or "https:", address)
        parts = urlsplit(address)
    except ValueError:
        return ""
    return address.replace(" ", "%20") if parts.scheme in ("http", "https") and parts.hostname else ""


def language_code(tag: str) -> str:
    """ "pt" from "pt-BR"."""
    code = re.split("[-_,; ]", tag.strip().lower())[0]
    return code if re.fullmatch("[a-z]{2}", code) else ""


def _fields(value: object) -> dict[str, Any]:
    """By lower-case name, without a prefix such as "schema:"."""
    if isinstance(value, list) and value:
        value = value[0]
    if not isinstance(value, Mapping):
        return {}
    return {str(key).rpartition("/")[2].rpartition(":")[2].lower(): each for key, each in value.items()}


def _first(fields: Mapping[str, Any], *names: str) -> Any:
    return next((fields[name] for name in names if fields.get(name)), None)


def _each(value: object, depth: int = 0) -> Iterator[object]:
    if isinstance(value, Mapping) and value and all(_INDEX.fullmatch(str(key)) for key in value):
        # PHP writes a list that has lost an item as an object: {"0": "Slice.", "2": "Fry."}.
        value = [value[key] for key in sorted(value, key=int)]
    if not isinstance(value, list | tuple):
        yield value
    elif depth < MAX_NESTING:
        for item in value:
            yield from _each(item, depth + 1)


def _texts(value: object) -> Iterator[str]:
    for item in islice(_each(value), 100):
        if isinstance(item, Mapping):
            item = next(_each(_first(_fields(item), "@value", "name", "text", "value")), None)
        if isinstance(item, str) and (text := plain(item)):
            yield text
        elif isinstance(item, int | float) and not isinstance(item, bool) and abs(item) < 1e12:
            yield f"{item:.10g}"


def _text(value: object) -> str:
    return next(_texts(value), "")


def _names(value: object) -> Iterator[str]:
    return (name for name in _texts(value) if not name.startswith(("http://", "https://")))


class _Allowance:
    """Bounds the work on one field, in which references can repeat a list any number of times."""

    def __init__(self) -> None:
        self._left = MAX_VALUES

    def take(self, value: object, depth: int) -> list[object]:
        items = list(islice(_each(value), self._left)) if depth < MAX_NESTING else []
        self._left -= len(items)
        return items


def _ingredient_lines(value: object, allowance: _Allowance, depth: int = 0) -> Iterator[str]:
    items = with_bold_headings(allowance.take(value, depth))
    for item in items:
        if isinstance(item, str):
            lines = [_EMPTY_FIELDS.sub(r"\1", line) for line in plain_lines(item)]
            # In a list of ingredients a line break is only layout, unless it follows a heading.
            several = any(line.endswith(":") for line in lines[:-1]) or sum(line[0].isnumeric() for line in lines) > 1
            if len(items) == len(lines) == 1 and not depth:
                yield from split_at_commas(lines[0])
            else:
                yield from lines if several or len(items) == 1 else [" ".join(lines)]
        elif fields := _fields(item):
            name = _text(_first(fields, "name", "text", "@value"))
            if members := _first(fields, "itemlistelement", "recipeingredient", "ingredients", "item"):
                yield from [f"{name.rstrip(': ')}:"] if name and next(_each(members), None) is not members else []
                yield from _ingredient_lines(members, allowance, depth + 1)
            else:
                amount = _amount(fields)
                yield name if f"{name} ".startswith(f"{amount} ") else f"{amount} {name}".strip()


def _amount(fields: Mapping[str, Any]) -> str:
    """The number or range of a PropertyValue with its unit. They may be in a QuantitativeValue within it."""
    stated = _first(fields, "value", "amount", "quantity", "requiredquantity", "amountofthisgood")
    fields = {**fields, **_fields(stated)}
    ends = dict.fromkeys(filter(None, (_text(fields.get("minvalue")), _text(fields.get("maxvalue")))))
    single = _text(fields.get("value") if _fields(stated) else stated) or _text(fields.get("@value")) * bool(stated)
    number = "-".join(ends) if len(ends) == 2 else single or "".join(ends)
    code = _text(fields.get("unitcode")).rpartition("/")[2].rpartition(":")[2]
    # A code that is not known stays in the line, since "250 potatoes" would be false.
    unit = _text(_first(fields, "unittext", "unit")) or (UNIT_CODES.get(code.upper(), code) if number else "")
    return f"{number} {unit}".strip()


def _by_position(items: list[object]) -> list[object]:
    """JSON-LD gives a list no order, so steps that each state a position of their own are put in that order."""
    places = [_text(_fields(item).get("position")) for item in items]
    if not all(map(_INDEX.fullmatch, places)) or len(set(map(int, places))) < len(items):
        return items
    return [items[at] for at in sorted(range(len(items)), key=lambda at: int(places[at]))]


def _step_lines(value: object, allowance: _Allowance, depth: int = 0) -> Iterator[str]:
    for item in _by_position(allowance.take(value, depth)):
        if isinstance(item, str):
            yield from split_run_on(plain_lines(item))
        elif fields := _fields(item):
            name = _text(fields.get("name"))
            if members := _first(fields, "itemlistelement", "steps", "step", "item"):
                steps = list(_step_lines(members, allowance, depth + 1))
                if name and steps and not steps[0].startswith(name.rstrip(".…")):
                    yield f"{name.rstrip(': ')}:"
                yield from steps
            else:
                text = _first(fields, "text", "description", "@value", "name")
                yield from _named_step(name, list(_step_lines(text, allowance, depth + 1)))


def _named_step(name: str, lines: list[str]) -> list[str]:
    """A step's name is kept when it is a title ("Make the glaze"), not a number or the text again."""
    title = "".join(tidy_steps([name])).rstrip(".…: ")
    said = words(title)[:8]
    if not lines or not said or said in DIRECTIONS or " ".join(said) in " ".join(words(" ".join(lines)[:400])):
        return lines
    return [f"{title}: {''.join(tidy_steps(lines[:1]))}", *lines[1:]]


def _yields(value: object) -> str:
    """The fullest of ["4", "4 bowls"]. A bare number is servings."""
    written = max(_texts(value), key=lambda text: (not text.isdigit(), bool(re.search(r"\d", text))), default="")[:100]
    if written.partition(" ")[0] == "0":
        return ""
    if re.fullmatch(r"\d+(?: ?[-–] ?\d+)?", written):
        return "1 serving" if written == "1" else f"{written} servings"
    return written


def _nutrition(value: object) -> tuple[tuple[str, str], ...]:
    fields = _fields(value)
    stated = ((name, _text(fields.get(name.lower()))[:100]) for name in NUTRIENTS)
    return tuple((name, text) for name, text in stated if any(map(str.isdigit, text)))


def _keywords(fields: Mapping[str, Any]) -> tuple[str, ...]:
    texts = _texts([fields.get("recipecategory"), fields.get("recipecuisine"), fields.get("keywords")])
    unique: dict[str, str] = {}
    for word in (word.strip() for text in texts for word in re.split("[,;、]", text)):
        if 0 < len(word) <= 60:
            unique.setdefault(word.casefold(), word)
    return tuple(unique.values())[:MAX_KEYWORDS]


def _address(value: object, base_url: str) -> str:
    for item in _each(value):
        if isinstance(item, Mapping):
            item = next(_each(_first(_fields(item), "url", "contenturl", "@id")), None)
        if isinstance(item, str) and not item.startswith("#") and (found := web_address(plain(item), base_url)):
            return found
    return ""


def _number(value: object) -> float:
    found = re.search(r"\d{1,9}(?:[.,]\d{1,9})?", _text(value))
    return float(found[0].replace(",", ".")) if found else 0


def _rating(value: object) -> tuple[float | None, int | None]:
    fields = _fields(value)
    rating, best = _number(fields.get("ratingvalue")), _number(fields.get("bestrating")) or 5
    if not 0 < rating <= best:
        return None, None
    count = _number(re.sub(r"[,. ](?=\d{3}\b)", "", _text(_first(fields, "ratingcount", "reviewcount"))))
    return round(rating * 5 / best, 2), int(count) or None
