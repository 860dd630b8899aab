"""Loosely typed fields of export files. A field of a useless shape reads as empty."""

import base64
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from household.transfer.incoming import check_length
from kitchen.recipe import Recipe, Section
from kitchen.recipe_text.durations import parse_minutes
from kitchen.recipe_text.marks import without_markdown
from kitchen.recipe_text.tidying import split_sections, tidy_steps, with_sections
from kitchen.words import singular
from scrapers.extraction.markup import plain, plain_lines
from scrapers.extraction.schema import NUTRIENTS, web_address

Record = Mapping[str, Any]

MARKDOWN_HEADING = re.compile(r"#{1,6} +(.+)|\*\*([^*\d.!]{1,60})\*\*:?")
NO_VALUE = re.compile(r"#(?:[a-z/0]+[!?]|n/a)|n/a|nan|null|inf", re.IGNORECASE)
"""What spreadsheets and scripts write where they have no figure."""
NUTRIENT_NAMES = {name.removesuffix("Content").lower(): name for name in NUTRIENTS} | {
    "carb": "carbohydrateContent",
    "fibre": "fiberContent",
    "dietaryfiber": "fiberContent",
    "calorie": "calories",
    "energy": "calories",
}
NUTRIENT_UNITS = {"calories": "kcal", "sodiumContent": "mg", "cholesterolContent": "mg", "servingSize": ""}


def raw(value: object) -> str:
    if isinstance(value, str):
        return value
    return (
        f"{value:.10g}" if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e12 else ""
    )


def text(value: object) -> str:
    """One plain line. Of an object, its name."""
    return plain(raw(value.get("name") if isinstance(value, Mapping) else value))


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def records(value: object) -> list[Record]:
    return [item for item in items(value) if isinstance(item, Mapping)]


def record(value: object) -> Record:
    return value if isinstance(value, Mapping) else {}


def lines(value: object) -> list[str]:
    """Without HTML or Markdown. A heading ends in a colon."""
    return [_unmarked(line) for item in items(value) for line in plain_lines(raw(item))]


def _unmarked(line: str) -> str:
    if found := MARKDOWN_HEADING.fullmatch(line):
        return heading((found[1] or found[2]).strip("*# "))[0] if line.strip("*# ") else ""
    return without_markdown(line)


def heading(value: object) -> list[str]:
    """The line for a title, if there is one."""
    return [f"{title.rstrip(': ')}:"] if (title := text(value)) else []


def paragraphs(*values: object) -> str:
    return "\n\n".join(filter(None, ("\n".join(plain_lines(raw(value))) for value in values)))


def names(*values: object) -> tuple[str, ...]:
    """Tags, from lists of names or of objects, or from text with commas."""
    found = [
        name for value in values for name in (re.split("[,;|\n]", value) if isinstance(value, str) else items(value))
    ]
    return tuple(filter(None, map(text, found)))


def number(value: object) -> float:
    found = re.match(r"\d{1,9}(?:[.,]\d{1,9})?", text(value))
    return float(found[0].replace(",", ".")) if found else 0


def stars(value: object) -> int | None:
    return int(number(value) + 0.5) or text(value).count("★") or None


def is_yes(value: object) -> bool:
    return value is True or text(value).lower() in ("1", "true", "yes", "y", "x", "ja", "oui", "wahr", "vrai")


def amount(value: object) -> str:
    """ "1 1/2" for 1.5, and nothing for 0."""
    if not (quantity := number(value)):
        return ""
    whole, part = divmod(Fraction(quantity).limit_denominator(8), 1)
    if whole < 10 and part.denominator in (2, 3, 4, 8) and abs(whole + part - quantity) < 0.005:
        return f"{whole} {part}" if whole else str(part)
    return f"{round(quantity, 3):.10g}"


def named_for(quantity: object, thing: object) -> str:
    """A unit's or a food's name, in the plural for more than one."""
    plural = record(thing).get("plural_name") or record(thing).get("pluralName")
    return (text(plural) if number(quantity) > 1 else "") or text(thing)


def ingredient(quantity: str, unit: str, food: str, note: str = "") -> str:
    start = " ".join(filter(None, (quantity, unit, food)))
    return f"{start}{', ' if food and note and not note.startswith('(') else ' '}{note}".strip()


def servings(value: object) -> str:
    written = re.sub(r"^(\d+)[.,]00?$", r"\1", text(value))
    if re.fullmatch(r"0*(?:[.,]0+)?", written) or NO_VALUE.fullmatch(written):
        return ""
    if re.fullmatch(r"\d+(?:[.,]\d+| ?[-–] ?\d+)?", written):
        return "1 serving" if written == "1" else f"{written} servings"
    return written


def nutrition(value: object) -> tuple[tuple[str, str], ...]:
    """From an object, or from lines such as "Fat: 5 g"."""
    stated = record(value).items() or [line.partition(":")[::2] for line in lines(value)]
    found = {}
    for label, figure in stated:
        key = re.sub("[^a-z]|content|total", "", str(label).lower())
        name, written = NUTRIENT_NAMES.get(key) or NUTRIENT_NAMES.get(singular(key)), text(figure)[:100]
        if name and any(map(str.isdigit, written)):
            unit = NUTRIENT_UNITS.get(name, "g") if re.fullmatch(r"[\d.,]+", written) else ""
            found[name] = f"{written} {unit}".strip()
    return tuple(found.items())


def decoded_picture(value: object) -> bytes:
    try:
        return base64.b64decode(raw(value).rpartition(",")[2] + "==")
    except ValueError:
        return b""


def _sectioned(listed: list[str]) -> tuple[tuple[str, ...], tuple[Section, ...]]:
    """On a web page "2 days ahead:" may be an ingredient; in an export it is a heading."""
    kept, sections = split_sections(listed)
    titles = {section.start: [f"{section.title}:"] for section in sections}
    return with_sections(line for at, each in enumerate(kept) for line in (*titles.get(at, ()), each))


def _minutes(value: object) -> int | None:
    written = text(value)
    is_exponent = re.fullmatch(r"\d(?:\.\d+)?[eE][+-]?\d{1,2}", written)  # A spreadsheet's way with numbers.
    return parse_minutes(f"{float(written):.0f}" if is_exponent else written)


def recipe(title: object, ingredients: Iterable[str], directions: Iterable[str], **said: object) -> Recipe:
    """`said` may have description, yields, prep, cook, total, nutrition, author, site, source and picture."""
    listed, steps = list(ingredients), list(directions)
    check_length(listed, steps)
    kept, sections = _sectioned(listed)
    source, site = text(said.get("source")), text(said.get("site"))
    address = web_address(f"https://{source}" if source.startswith("www.") else source)
    return Recipe(
        title=text(title),
        ingredients=kept,
        sections=sections,
        directions=tidy_steps(steps),
        description=" ".join(lines(said.get("description"))),
        yields=servings(said.get("yields")),
        prep_minutes=_minutes(said.get("prep")),
        cook_minutes=_minutes(said.get("cook")),
        total_minutes=_minutes(said.get("total")),
        nutrition=nutrition(said.get("nutrition")),
        author=text(said.get("author")),
        site=site or ("" if address else source),
        source_url=address,
        picture_url=web_address(text(said.get("picture"))),
    )
