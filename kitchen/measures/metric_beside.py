"""Metric figures beside the cups, ounces, inches and degrees that a conversion leaves in English text."""

import re
from collections.abc import Iterator

from kitchen.food.lookup import foods_in
from kitchen.measures.amounts import DIGITS, read_number
from kitchen.measures.conversion import round_amount
from kitchen.measures.scaling import Edit, rewrite
from kitchen.measures.step_sizes import sentence_at
from kitchen.measures.temperatures import Temperature, temperatures_in, write_temperature
from kitchen.measures.units import US, write_amount
from kitchen.measures.written import measure_at

NEAR = 30
"""Characters within which a metric figure may be the same amount again."""
FAR = 200
_INCH = r"(?:[- ]?inch(?:es)?\b|-in\b\.?|[\"”″](?:-inch)?)"
_SIZE = rf"(?:{DIGITS}|\b(?:one|two|three)(?=[- ]inch))"
_INCHES = re.compile(
    rf"(?<![\d/.“])(?P<sizes>{_SIZE}(?:{_INCH}?(?:-? ?(?:x|×|by|to|or)[- ]?| ?[-–] ?){_SIZE}){{0,2}}){_INCH}"
    r"(?:-(?:thick|long|wide|deep))?(?![\w-])",
    re.I,
)
_NUMBER = re.compile(r"(?i)(?<![\w/.,-])(?:[\d½¼¾⅓⅔⅛]|(?:one|two|three|four) (?=cup|pound|quart))")
_METRIC = re.compile(r"(?i)\d ?-?(?:k?g|gms?|grams?|ml|l|lit(?:re|er)s?)\b|/lit")
_LENGTH = re.compile(r"(?i)\d ?-?(?:[cm]m\b(?! at this size)|centim)")
_OPEN_QUOTE = re.compile(r'[ (]"[^"]{0,200}$')
_HOLES = re.compile(r"(?i) (?:\w{1,12} )?(?:muffin|cupcake|tin|pan|bundt)")
_FLUID = re.compile(r"(?i)\b(?:jars?|ramekins?|glass\w{0,2}|cups?|quarts?|bottles?|water|mugs?|shots?)\b")
_MEASURED_ENDS = re.compile(r"[.,;:()]| (?:and|to|in|into|on|onto|over|with|for|from) ")
_POURED = re.compile(r"(?i)\b(?:batter|liquid|sauce|soup|dish|pan|jug|jar|bowl|mou?ld|ramekin|capacity)s?\b")


def step_with_metric(text: str, fahrenheit: bool) -> str:
    """In a recipe that is in `fahrenheit`, °C also goes beside degrees that name no scale."""
    edits = [*_lengths(text), *_amounts(text, fluid=False)]
    for heat in temperatures_in(text) if fahrenheit else ():
        if not heat.certain and heat.degrees >= 90:
            celsius = write_temperature(Temperature(heat.degrees, "F", upper=heat.upper), "metric", oven=False)
            edits.append(((heat.place[1], heat.place[1]), f" Fahrenheit ({celsius})"))
    return rewrite(text, edits)


def line_with_metric(text: str, fluid: bool) -> str:
    """A line that has grams or millilitres needs no more. The ounces of a `fluid` may be either kind, so they stay."""
    return rewrite(text, [*_lengths(text), *(() if _METRIC.search(text) else _amounts(text, fluid))])


def _lengths(text: str) -> Iterator[Edit]:
    for found in _INCHES.finditer(text) if re.search(r"(?i)inch|-in\b|[\"”″]", text) else ():
        if _is_given(_LENGTH, text, *found.span()) or _OPEN_QUOTE.search(
            text, max(0, found.start() - FAR), found.start()
        ):
            continue
        sizes = [float(read_number(one)) * 2.54 for one in re.findall(_SIZE, found["sizes"], re.I)]
        joint = " × " if re.search("(?i)x|×|by", found["sizes"]) else " or " if " or " in found["sizes"] else "–"
        said = joint.join(f"{round(size) if size > 4 else round(size, 1):g}" for size in sizes)
        yield _beside(text, found.end(), f"{said} cm")


def _amounts(text: str, fluid: bool) -> Iterator[Edit]:
    """A pint has two sizes, and so has an ounce of what may be poured. They get no figure."""
    reached = 0
    for number in _NUMBER.finditer(text):
        one = measure_at(text, number.start(), language="en") if number.start() >= reached else None
        if not one or not one.unit:
            continue
        reached, unit = one.end, one.amount.unit
        end = one.end - (text[one.end - 1] == "." and not re.match(r" [a-z]|[;,)]", text[one.end : one.end + 2]))
        if unit not in US - {"pint"} or one.unit[1] - one.unit[0] < 2 or _is_given(_METRIC, text, one.start, end):
            continue
        unsure = unit == "oz" and (fluid or _FLUID.search(sentence_at(text, one.start, end)))
        unsure = unsure or (unit == "cup" and not fluid and not _is_poured(text[end : end + 2 * NEAR]))
        if one.amount.quantity and not unsure and not (unit == "cup" and _HOLES.match(text, end)):
            yield _beside(text, end, write_amount(round_amount(one.amount, "metric")))


def _is_poured(after: str) -> bool:
    """The words after a cup name a liquid or a dish. Nobody measures a powder or a leaf in millilitres."""
    words = _MEASURED_ENDS.split(after, maxsplit=1)[0]
    foods = foods_in(words)
    return bool(_POURED.search(words)) or (bool(foods) and all("liquid" in food.tags for food in foods))


def _is_given(metric: re.Pattern[str], text: str, start: int, end: int) -> bool:
    """A metric figure is near, with a bracket or a slash to tie the two together."""
    opened = text.rfind("(", max(0, start - 3 * NEAR), start)
    if opened > text.rfind(")", 0, start) and metric.search(text, max(0, opened - 8), opened):
        return True
    for found in metric.finditer(text, max(0, start - NEAR), end + NEAR):
        between = text[end : found.end()] if found.start() >= end else text[found.end() : start]
        if re.search(r"[(\[/]|^ or ", between) and not re.search(r"\. [A-Z]|[;,] ", between):
            return True
    return False


def _beside(text: str, place: int, metric: str) -> Edit:
    start = max(0, place - FAR)
    in_brackets = text.rfind("(", start, place) > text.rfind(")", start, place)
    return (place, place), f" / {metric}" if in_brackets else f" ({metric})"
